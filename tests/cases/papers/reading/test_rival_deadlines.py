"""Prose in which more than one day looks like the household's deadline."""

from datetime import date

import pytest

from cases.papers.mailroom.queue import first_deadline
from tests.cases.papers.reading.papers import notice

ASKED = "Please return the form by March 25, 2027."


@pytest.mark.parametrize(
    "aside",
    [
        "Throw away the first agreement, which was to be returned by March 15, 2027.",
        "Please recycle the blue form, which was due March 15, 2027.",
        "Do not use the old packet, which said to reply by March 15, 2027.",
        "The printed form shows a due date of March 15, 2027.",
        "You need not worry about sending it by March 15, 2027.",
        "Most people send theirs in by March 15, 2027.",
        "The earlier letter has you replying by March 15, 2027.",
        "I have copied your daughter, who plans to call by March 15, 2027.",
        "Forms that arrive by March 15, 2027 are usually handled the same week.",
    ],
)
def test_a_day_that_nothing_settles_is_left_blank_and_still_raises_the_case(aside):
    reading = notice(f"{aside} {ASKED}")
    assert "due_date" not in reading.values
    assert "deadline_unsure" in [caution.code for caution in reading.warnings]
    assert first_deadline(reading) == date(2027, 3, 15)


@pytest.mark.parametrize(
    "aside",
    [
        "You are ahead of the public, who cannot apply until March 15, 2027.",
        "The portal will not open until March 15, 2027.",
        "Other households must apply by March 15, 2027.",
        "We expect your oil dealer to have the money by March 15, 2027.",
    ],
)
def test_an_opening_day_or_someone_elses_is_no_rival(aside):
    assert notice(f"{aside} {ASKED}").plain()["due_date"] == "2027-03-25"


@pytest.mark.parametrize(
    "task",
    [
        "I need your pay stubs by March 15, 2027.",
        "You do not have to send the stubs until March 15, 2027.",
        "If you can have it back on my desk by March 15, 2027, there will be no gap.",
        "We cannot pay you unless the stubs are here before March 15, 2027.",
        "We expect you to have the stubs here by March 15, 2027.",
        "We expect your stubs to get here by March 15, 2027.",
        "We cannot approve you without your stubs before March 15, 2027.",
    ],
)
def test_the_case_is_never_raised_later_than_the_first_of_two_tasks(task):
    reading = notice(f"{task} {ASKED}")
    assert reading.plain().get("due_date") in ("2027-03-15", None)
    assert first_deadline(reading) == date(2027, 3, 15)


def test_a_letter_with_nothing_to_do_has_no_sure_deadline():
    reading = notice("The dealer gets paid by March 15, 2027. There is nothing else for you to do.")
    assert "due_date" not in reading.values


def test_hours_between_which_a_worker_calls_are_no_deadline():
    call = "A worker will call you between 8:00 AM and 10:00 AM on March 15, 2027."
    assert notice(f"Your interview is by phone. {call}").plain()["interview_date"] == "2027-03-15"


@pytest.mark.parametrize(
    ("body", "purpose"),
    [
        ("Your benefit for this winter comes to $638.", "approval"),
        (
            "You earn more than the plan allows. If your hours ever drop, please apply again.",
            "denial",
        ),
        (f"Thank you for calling about your renewal. Sign the enclosed form. {ASKED}", "renewal"),
    ],
)
def test_a_courtesy_does_not_hide_the_purpose(body, purpose):
    assert notice(body).notice_kind == purpose
