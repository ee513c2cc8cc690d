import pytest

from cases.papers.reading.reader import read
from tests.cases.papers.reading.papers import pay_stub, pdf

HEAD = "Earnings Statement\nPay date: 03/19/2027\nPay period: 03/01/2027 - 03/14/2027\n\n"


def stub(text):
    return read(text.encode(), "stub.txt")


@pytest.mark.parametrize("seed", range(120))
def test_it_reads_a_stub_in_any_layout(seed):
    data, expected = pay_stub(seed)
    assert read(data, "stub.pdf").plain() == expected


@pytest.mark.parametrize(
    ("table", "gross"),
    [
        ("Gross Pay    $ 1 452 43    23 526 80\nNet Pay    $ 1 100 10", "1452.43"),
        ("Gross pay this period: $912.00    Gross pay YTD: $5,472.00", "912.00"),
        ("YTD Gross: 5,472.00    Current Gross: 912.00", "912.00"),
        ("Gross Pay YTD: $5,472.00\nNet pay: $800.00", None),
        ("              YTD\nGross Pay     5,472.00", None),
        ("Year to date totals\nGross Pay     5,472.00\nNet Pay     4,100.00", None),
        ("Gross    912.00    5,472.00\nNet pay    800.00    4,800.00", "912.00"),
        ("Gross    80.00    912.00    5,472.00\nNet pay    800.00", "912.00"),
        ("Gross    80.00    912.00\nNet pay    800.00", "912.00"),
        ("Gross Pay  912.00\nGross Pay  930.00", None),
        ("Salario bruto: $912.00\nPago neto: $800.00", "912.00"),
        ("Gross Pay ........ 912.00\nNet Pay .......... 800.00", "912.00"),
        (
            "           Hours    Current    YTD\nRegular    40.00     600.00    1,200.00\n"
            "Holiday     8.00     120.00      120.00\nTotal      48.00     720.00    1,320.00\n"
            "\nNet Pay: $640.00",
            "720.00",
        ),
        (
            "YTD         YTD         Current     Current\n"
            "Gross       Net Pay     Gross       Net Pay\n"
            "5,472.00    4,800.00    912.00      800.00",
            "912.00",
        ),
        (
            "           Hours    Rate     Amount\nKitchen    30.00    15.00    450.00\n"
            "Counter    10.00    16.00    160.00\nTotal                        610.00\n"
            "\nNet Pay: $540.00",
            "610.00",
        ),
    ],
)
def test_the_gross_is_the_periods_or_blank(table, gross):
    assert stub(HEAD + table).plain().get("gross") == gross


@pytest.mark.parametrize(
    ("period", "printed", "frequency"),
    [
        ("02/16/2027 - 02/28/2027", "", "semimonthly"),
        ("Feb 1 - 28, 2027", "", "monthly"),
        ("Feb 15 - Feb 28, 2027", "", "biweekly"),
        ("02/15/2027-02/28/2027", "", "biweekly"),
        ("02/06/2027 - 02/20/2027", "Pay frequency: Semi-Monthly", "semimonthly"),
        ("02/06/2027 - 02/20/2027", "", None),
        ("02/01/2027 - 02/15/2027", "Pay frequency: Bi-Weekly", None),
    ],
)
def test_the_frequency_must_fit_the_period(period, printed, frequency):
    text = f"Pay stub\nPay date: 03/01/2027\nPay period: {period}\n{printed}\nGross pay: $900.00"
    assert stub(text).plain().get("frequency") == frequency


def test_a_file_of_several_stubs_gives_each_and_says_so(monkeypatch):
    monkeypatch.setattr("cases.papers.reading.reader.ocr_installed", lambda: False)
    pages = [
        [
            (40, 40, "Pay stub from Juniper Freight of Dayton"),
            (40, 60, f"Pay date: {day}"),
            (40, 80, f"Gross pay: {gross}"),
        ]
        for day, gross in (("03/05/2027", "500.00"), ("03/12/2027", "620.00"))
    ]
    reading = read(pdf(*pages), "stubs.pdf")
    assert reading.plain() == {"kind": "pay_stub", "pay_date": "2027-03-05", "gross": "500.00"}
    assert [more["gross"].value for more in reading.further] == ["620.00"]
    assert [warning.code for warning in reading.warnings] == ["several_stubs"]
