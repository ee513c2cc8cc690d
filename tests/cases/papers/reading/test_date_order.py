"""Dates that no label names, and dates that only look like the household's."""

import pytest

from cases.papers.reading.reader import read
from tests.cases.papers.reading.papers import notice
from tests.cases.papers.reading.test_letter_dates import DUE, ENDS, INTERVIEW, days

RENEW = "It is time to renew. "


@pytest.mark.parametrize(
    ("body", "found"),
    [
        (f"{RENEW}The date that matters for you is March 15.", {DUE: "03-15"}),
        (f"{RENEW}March 31 marks the end of your certification.", {ENDS: "03-31"}),
        ("You need an interview. Be near your phone on March 12.", {INTERVIEW: "03-12"}),
    ],
)
def test_the_one_day_left_that_fits_is_taken_with_a_caution(body, found):
    reading = notice(body)
    assert days(reading) == found
    assert [caution.code for caution in reading.warnings].count("by_elimination") == 1


@pytest.mark.parametrize(
    "body",
    [
        "Give us the form by March 15.",
        "Timely filing period: 03/01/2027 - 03/15/2027",
        "It is due to this office on March 15.",
        "The March 9 deadline is now March 15.",
        "I'd ask you to complete the application no later than March 15.",
        "\n\nFecha de vencimiento: 15 de marzo de 2027",
        "Your ten days run out on March 15.",
        "Forms received after March 15 may cause a break in benefits.",
        "Send it by March 15. I will be away from March 5 until March 9, but we are open.",
        "Send it by March 15. Do keep your dental appointment on March 9.",
        "Ordinarily it would be due March 9. I have extended that to March 15.",
        "I said March 9 when we spoke, but let's make it March 15.",
        "The due date on the form, March 9, is wrong. The right one is March 15.",
        "Send it by March 15. We try to finish all cases by the 26th.",
    ],
)
def test_it_tells_the_deadline_from_the_days_around_it(body):
    assert days(notice(RENEW + body)) == {DUE: "03-15"}


@pytest.mark.parametrize(
    "body",
    [
        f"{RENEW}Your application must be processed by April 2.",
        f"{RENEW}I am supposed to finish your application by April 2.",
        f"{RENEW}I would like to have this settled by April 2.",
        f"{RENEW}If you have not heard from us by April 2, call.",
        f"{RENEW}Our 30 days are up on April 2.",
        f"{RENEW}Reply within 10 days of this notice. It must all be complete by April 2.",
        "You are approved. The grant goes to your supplier, who should have it by March 15.",
        "You are approved. You can ask for a hearing. The last day to ask is June 1.",
        "Your application is denied. You have until June 1 to ask a judge to look at it.",
        "We asked for your hours by March 15. You can set that letter aside.",
    ],
)
def test_a_day_that_is_not_the_households_is_no_deadline(body):
    assert days(notice(body)) == {}


def test_the_first_day_without_benefits_agrees_with_the_last_day_with_them():
    body = "Benefits paid through: 03/31/2027\nFirst day ineligible: 04/01/2027"
    assert days(notice(body)) == {ENDS: "03-31"}


def test_a_greeting_is_no_part_of_the_first_sentence():
    body = "Dear Ms. Ruiz,\n\nEffective April 1, 2027, your household is no longer eligible."
    assert days(notice(body)) == {ENDS: "03-31"}


def test_the_period_that_a_renewal_would_give_is_not_the_one_that_ends():
    body = f"{RENEW}Your SNAP ends March 31. You will then be covered until March 31, 2028."
    assert notice(body).plain()[ENDS] == "2027-03-31"


def test_a_rules_number_is_no_date():
    assert days(notice(f"{RENEW}Return it as required by 5101:4-4-27.")) == {}


def test_a_date_with_an_hour_under_it_is_not_the_letters_own():
    text = (
        "Human Services\n03/02/2027     Case number: 4410927\n\nAna Ruiz\n9 Elm St\nAlder OH\n\n"
        "SNAP appointment notice\nAn interview has been scheduled.\nDate: 03/12/2027\nTime: 9:15 AM"
    )
    found = read(text.encode(), "notice.txt").plain()
    assert (found["notice_date"], found[INTERVIEW]) == ("2027-03-02", "2027-03-12")
