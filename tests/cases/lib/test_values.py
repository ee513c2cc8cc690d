from datetime import date
from decimal import Decimal

import pytest

from cases.lib import values
from cases.lib.dates import read_date
from cases.lib.refusal import Refusal


@pytest.mark.parametrize(
    "text",
    [
        *("1/31/27", "01/31/2027", "1-31-27", "1.31.2027", "2027-01-31", "2027/1/31", "20270131"),
        *("Jan 31, 2027", "January 31st 2027", "31-Jan-27", "31JAN2027", "Sun, Jan. 31, 2027"),
        *("46418", "46418.0", "1/31/2027 12:00:00 AM", "2027-01-31T23:30:00-05:00", "01312027"),
        *("31 de enero de 2027", "2027-01-31 00:00:00", " 1/31/2027\xa0"),
    ],
)
def test_it_reads_a_date_however_it_is_spelled(text):
    assert values.parse_date(text) == date(2027, 1, 31)


@pytest.mark.parametrize("text", ["Jan 2027", "2027-01", "202701", "1/2027", "Jan-27", "Jan '27"])
def test_a_month_stands_as_its_last_day(text):
    assert read_date(text) == (date(2027, 1, 31), True, False)


@pytest.mark.parametrize(
    "text",
    [
        "2/30/2027",
        "1/31",
        "Jan 27",
        "27-Jan",
        "1/31/207",
        "12/31/9999",
        "2027",
        "soon",
        "12345",
        "",
    ],
)
def test_it_never_guesses_a_date(text):
    with pytest.raises(Refusal, match="1/31/2027"):
        values.parse_date(text)


@pytest.mark.parametrize(
    "text", ["$1,234.50", "1234.5", " $ 1,234.50 ", "1.234,50", "1 234,50", "USD 1234.499"]
)
def test_it_reads_money(text):
    assert values.parse_money(text) == Decimal("1234.50")


@pytest.mark.parametrize("text", ["-5", "(5.00)", "1.234", "12,34,5", "NaN", "1e9", "9" * 40, ""])
def test_it_refuses_doubtful_money(text):
    with pytest.raises(Refusal):
        values.parse_money(text)


@pytest.mark.parametrize(
    ("text", "monthly"), [("$300/wk", "1300"), ("1200 per month", "1200"), ("24,000/yr", "2000")]
)
def test_an_amount_for_another_period_becomes_monthly(text, monthly):
    assert values.parse_monthly(text) == Decimal(monthly)


@pytest.mark.parametrize(
    "text",
    ["(614) 555-0101", "614.555.0101", "1-614-555-0101", "+1 614 555 0101", "cell 614/555-0101 x2"],
)
def test_it_reads_a_phone(text):
    assert values.parse_phone(text) == "+16145550101"


@pytest.mark.parametrize("text", ["555-0101", "6.14556E+09", "disconnected", "614555010"])
def test_it_refuses_part_of_a_phone(text):
    with pytest.raises(Refusal):
        values.parse_phone(text)


@pytest.mark.parametrize(
    ("text", "program"),
    [
        *((text, "snap") for text in ("Food Stamps", "FS", "ebt", "CalFresh", "SNAP (EBT)")),
        *((text, "medicaid") for text in ("MA", "Medi-Cal", "MEDICAID")),
        *((text, "liheap") for text in ("heap ", "LI-HEAP")),
    ],
)
def test_it_knows_programs_by_their_other_names(text, program):
    assert values.parse_program(text) == program


@pytest.mark.parametrize("text", ["WIC", "Medicare", "Summer EBT", "SNPA", "no SNAP", ""])
def test_it_never_guesses_a_program(text):
    with pytest.raises(Refusal, match="not a program"):
        values.parse_program(text)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Vega, Rosa", ("Rosa", "Vega")),
        ("Rosa Maria Vega", ("Rosa Maria", "Vega")),
        ("Ana de la Cruz", ("Ana", "de la Cruz")),
        ("Earl Pruitt, Jr.", ("Earl", "Pruitt Jr.")),
        ("Pruitt, Earl, Jr.", ("Earl", "Pruitt Jr.")),
        ("Hodan", ("", "Hodan")),
    ],
)
def test_it_splits_one_name_column(text, parts):
    assert values.split_name(text) == parts
