"""A filing waits for its outcome, and no wait outlasts a loss."""

import pytest
from django.utils import timezone

from cases.decisions.undoing import undo
from cases.ledger import nudges
from cases.models import Filing
from tests.cases.ledger.lifecycle.steps import (
    advice,
    card,
    day,
    due,
    filed,
    letter,
    returns_on,
    shows,
)
from tests.cast import asked, click, complete, enrol, paper, run_night

pytestmark = pytest.mark.usefixtures("morning")


def report_due_this_month():
    return enrol(starts=day("2026-08-01"), ends=day("2027-07-31"))


@pytest.mark.parametrize("on", ["2027-03-10", "2028-03-10"])
def test_an_interview_after_the_end_does_not_sleep_through_it(morning, dana, on):
    row = filed(dana)
    click(row, "interview_scheduled", dana, interview_on=on)
    assert "is after SNAP ends on Sun Jan 31" in advice(row)
    for back in ("2027-01-28", "2027-02-01", "2027-03-01"):
        assert (shows(row), returns_on(row)) == ("waiting", back)
        morning(back)
        assert shows(row) == "interview_ahead"
        click(row, "keep_waiting", dana)


def test_an_appeal_returns_before_the_end_and_the_household_can_apply_again(morning, dana):
    row = filed(dana)
    for choice in ("denied", "request_hearing", "filed"):
        click(row, choice, dana)
    morning("2027-01-19")
    click(row, "keep_waiting", dana)
    assert (returns_on(row), "reapply" in card(row).menu) == ("2027-01-28", True)
    morning("2027-01-28")
    assert "reapply" in asked(row).choices
    click(row, "reapply", dana)
    assert shows(row) == "signature_missing"
    assert "appeal of the denial" in advice(row) and "hearing_won" in card(row).menu


def test_a_call_back_returns_the_day_after_benefits_stop(morning, dana):
    row = enrol()
    letter(row, "denial", dated="2026-12-01")
    morning("2027-01-28")
    click(row, "call_back", dana, until="2027-02-20")
    assert returns_on(row) == "2027-02-01"


def test_medicaid_that_goes_on_until_it_is_decided_returns_only_to_be_followed_up(morning, dana):
    row = enrol(program="medicaid")
    letter(row, due="2027-01-15")
    morning("2027-01-26")
    click(row, "filed_themselves", dana)
    assert returns_on(row) == "2027-02-07"


def test_a_rescued_report_waits_and_then_asks_whether_snap_was_restored(morning, dana):
    row = report_due_this_month()
    morning("2027-02-10")
    click(row, "rescue", dana)
    complete(row)
    morning("2027-02-10")
    click(row, "filed", dana)
    assert (shows(row), due(row)) == ("waiting", ("last_chance", "2027-03-02"))
    morning("2027-02-17")
    assert asked(row).question.endswith("Has it been restored?")
    click(row, "restored", dana)
    assert shows(row) == "quiet"


@pytest.mark.parametrize(("replied", "then"), [(False, "quiet"), (True, "report_pending")])
def test_a_timely_report_settles_itself_unless_something_was_heard(morning, dana, replied, then):
    row = report_due_this_month()
    morning("2027-01-20")
    click(row, "filed_themselves", dana)
    if replied:
        nudges.nudge(row, "household_replied", "No money on the card", timezone.now())
        click(row, "noted", dana)
    assert (shows(row), returns_on(row)) == ("waiting", "2027-02-19")
    morning("2027-02-19")
    assert shows(row) == then


def test_proofs_that_never_come_stop_snap_and_then_need_a_new_application(morning, dana):
    row = filed(dana)
    morning("2027-01-11")
    letter(row, "proofs", asks=("shelter_cost",), due="2027-01-21")
    morning("2027-02-01")
    assert "SNAP stopped on Sun Jan 31, 2027" in asked(row).question
    morning("2027-03-03")
    assert "SNAP stopped" in asked(row).question and asked(row).question.endswith("Apply again?")


def filed_with_proofs_to_follow(row, dana):
    paper(row.household, "signed_form", program=row.program)
    run_night()
    for choice in ("file_now", "filed"):
        click(row, choice, dana)


@pytest.mark.parametrize("program", ["liheap", "medicaid"])
def test_a_filing_that_does_not_expire_is_lost_only_on_the_agencys_date(morning, dana, program):
    row = enrol(program=program, ends=day("2027-01-19"))
    filed_with_proofs_to_follow(row, dana)
    morning("2027-01-25")
    assert shows(row) == "income_missing"
    letter(row, "proofs", asks=("income",), due="2027-02-04")
    morning("2027-02-04")
    assert shows(row) == "income_missing"
    morning("2027-02-05")
    assert "stopped on Thu Feb 4, 2027" in asked(row).question


def test_a_late_snap_form_keeps_the_agencys_30_days_for_its_proofs(morning, dana):
    row = enrol()
    morning("2027-02-25")
    click(row, "rescue", dana)
    filed_with_proofs_to_follow(row, dana)
    morning("2027-03-08")
    assert shows(row) == "income_missing"
    morning("2027-03-30")
    assert shows(row) == "lapsed"


def test_an_interview_that_is_never_made_up_ends_in_a_new_application(morning, dana):
    row = filed(dana)
    click(row, "interview_missed", dana)
    morning("2027-03-03")
    assert shows(row) == "lapsed"


def test_a_filing_that_never_arrived_is_owed_again_for_everyone_in_it(dana):
    ana, ben = (enrol(program="medicaid", member=name) for name in ("Ana", "Ben"))
    letter(complete(ana), due="2027-01-20")
    click(ana, "filed", dana)
    lost = click(ben, "never_arrived", dana)
    assert (shows(ana), due(ben)) == ("file_packet", ("file_on_time", "2027-01-20"))
    assert not Filing.objects.exists()
    undo(lost.pk, actor=dana, now=timezone.now())
    assert (shows(ana), shows(ben), Filing.objects.count()) == ("waiting", "waiting", 2)


def test_waiting_on_a_report_does_not_outlast_the_renewal(dana):
    row = enrol(program="liheap", pipp_reverify_on=day("2027-01-12"))
    click(row, "filed_themselves", dana)
    assert (shows(row), returns_on(row)) == ("waiting", "2027-01-28")
