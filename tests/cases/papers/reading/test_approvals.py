import pytest

from tests.cases.papers.reading.papers import notice

KEYS = ("coverage_starts", "coverage_ends", "likely_coverage_ends", "benefit")


def granted(body):
    values = notice(f"Your application is approved.\n\n{body}").plain()
    return tuple(values.get(key) for key in KEYS)


@pytest.mark.parametrize(
    ("body", "values"),
    [
        (
            "You are certified from 03/01/2027 through 02/29/2028. You will get $298 each month.",
            ("2027-03-01", "2028-02-29", None, "298.00"),
        ),
        ("You are certified through February 2028.", (None, None, "2028-02-29", None)),
        (
            "03/04/27 - 03/31/27     $221.00\n04/01/27 - 02/29/28     $246.00",
            ("2027-03-04", "2028-02-29", None, "246.00"),
        ),
        (
            "Eligibility goes back to February 11. I have certified you through January 31.",
            ("2027-02-11", "2028-01-31", None, None),
        ),
        (
            "You will get $205 for March. After that you will get $412.",
            (None, None, None, "412.00"),
        ),
        (
            "On an income of $1,200 a month, you will get $412 a month.",
            (None, None, None, "412.00"),
        ),
        ("We will pay $412.00 to your heating company.", (None, None, None, "412.00")),
        ("Your first, partial deposit is $205.", (None, None, None, None)),
    ],
)
def test_an_approval_gives_its_period_and_amount(body, values):
    assert granted(body) == values


def test_no_other_letter_gives_a_start_or_an_amount():
    body = "Time to renew\n\nYou are certified from 04/01/2026 to 03/31/2027. You get $298 a month."
    assert not {"coverage_starts", "benefit"} & notice(body).values.keys()
