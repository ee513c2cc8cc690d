"""Ways of saying and laying out a thing that are easy to misread."""

import pytest

from cases.papers.reading.reader import DATE_KEYS, read
from tests.cases.papers.reading.papers import notice


def text(body):
    return read(body.encode(), "paper.txt").plain()


@pytest.mark.parametrize(
    ("body", "key"),
    [
        ("Date              What happens\nMarch 15, 2027    Last day to renew", "due_date"),
        ("Your interview\n\nDay               Time\nMarch 15, 2027    9:30 AM", "interview_date"),
        ("We cannot continue your coverage past March 15, 2027.", "coverage_ends"),
        ("You are covered from April 1, 2026 to March 15, 2027.", "coverage_ends"),
        ("Service will be disconnected on or after March 15, 2027.", "due_date"),
    ],
)
def test_a_date_takes_its_meaning_from_what_stands_near_it(body, key):
    found = notice(body).plain()
    assert [name for name in found if found[name] == "2027-03-15"] == [key]


def test_a_letters_own_date_is_never_also_its_interview():
    missed = text("SNAP notice of missed interview\nDate: 02/11/2027\nCase number: 6120077")
    assert (missed["notice_date"], missed.get("interview_date")) == ("2027-02-11", None)
    unclear = text("Your SNAP interview\nDate: 02/11/2027\nCase number: 6120077")
    assert not {"notice_date", "interview_date"} & unclear.keys()


@pytest.mark.parametrize(
    ("body", "proofs"),
    [
        ("Envíenos lo siguiente:\n\nTalones de pago", ["income"]),
        ("These must be furnished:\n(1) Lease\n(2) Wage stubs", ["income", "shelter_cost"]),
        ("We asked you to send proof of income, and did not get it.", None),
        ("Proof of income would be most welcome.", None),
    ],
)
def test_proofs_are_listed_or_left_blank_but_not_guessed_to_be_none(body, proofs):
    assert notice(body).plain().get("proofs") == proofs


def test_a_raise_gives_the_new_amount():
    body = "We will increase your monthly payment from $994.00 to $1,021.00 in January."
    assert text(f"Social Security Administration\n\n{body}")["amount"] == "1021.00"


def test_a_year_to_date_section_is_not_this_pay():
    rows = "Gross pay     {}\nNet pay       {}\n"
    stub = "Pay stub\n" + rows.format("900.00", "800.00")
    stub += "\nYear to date\n" + rows.format("1,800.00", "1,600.00")
    assert text(stub)["gross"] == "900.00"


@pytest.mark.parametrize(
    ("body", "purpose"),
    [
        ("Your case is approved through March 31. It is time to recertify.", "renewal"),
        ("Send the renewal form. Our offices are closed on Monday.", "renewal"),
        ("We denied your recertification.", "denial"),
        ("Your Medicaid coverage has ended. You did not renew it.", "denial"),
        ("Your SNAP Recertification Interview", "interview"),
        ("Your approval period is ending", "renewal"),
        ("You are approved only until March 31. Reapply by March 15.", "renewal"),
        ("Your recertification is approved. We will mail a renewal form in August.", "approval"),
        ("Your application cannot be approved.", "denial"),
        ("( ) APPROVED\n(X) DENIED", "denial"),
        ("The roads were closed that week, and your renewal form is late.", "renewal"),
        ("Thank you for your renewal form. I still need your lease.", "proofs"),
    ],
)
def test_words_said_in_passing_do_not_decide_what_a_letter_is(body, purpose):
    assert notice(body).notice_kind == purpose


@pytest.mark.parametrize(
    ("body", "found"),
    [
        ("Your interview has been moved from March 9, 2027 to March 16, 2027.", "interview_date"),
        (
            "We moved your interview from March 9, 2027 at 10 am to March 16, 2027.",
            "interview_date",
        ),
        ("Your interview on March 9, 2027 was rescheduled for March 16, 2027.", "interview_date"),
        ("The deadline was extended from March 9, 2027 to March 16, 2027.", "due_date"),
        ("Original due date: March 9, 2027\nNew due date: March 16, 2027", "due_date"),
        ("Next deposit due March 9, 2027\nYou have through March 16, 2027 to reply.", "due_date"),
        ("Return the form by March 16, 2027 or we cancel your benefits.", "due_date"),
        ("Without it, March 16, 2027 will be your final day of coverage.", "coverage_ends"),
        ("Your interview on March 9, 2027 at 10:00 am has been cancelled.", None),
        ("Our benefits lobby is closed on March 9, 2027.", None),
    ],
)
def test_a_date_that_was_called_off_or_is_not_the_households_is_passed_over(body, found):
    values = notice(body).plain()
    days = {key: values[key] for key in DATE_KEYS if key in values and key != "notice_date"}
    assert days == ({found: "2027-03-16"} if found else {})


def test_a_column_of_last_periods_figures_is_not_this_pay():
    table = (
        "Pay statement\n\n"
        "            Previous      Latest\n"
        "Pay date    06/04/2027    06/18/2027\n"
        "Gross pay   $1,170.08     $1,318.40\n"
        "Net pay     $998.88       $1,119.65\n"
    )
    found = read(table.encode(), "stub.txt").plain()
    assert (found["pay_date"], found["gross"]) == ("2027-06-18", "1318.40")


def test_a_list_whose_bullets_are_not_text_keeps_its_items_apart():
    body = (
        "Please send us all of the following papers as soon as you can:\n"
        "Pay stubs for the last 30 days\nRent receipt or lease"
    )
    assert notice(body).plain()["proofs"] == ["income", "shelter_cost"]
