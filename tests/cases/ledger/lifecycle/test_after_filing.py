from django.utils import timezone

from cases.decisions.undoing import undo
from cases.ledger import nudges
from cases.models import AuditEntry, Renewal
from tests.cases.ledger.lifecycle.steps import (
    advice,
    card,
    day,
    due,
    filed,
    letter,
    packet_text,
    returns_on,
    shows,
)
from tests.cast import asked, case, click, complete, enrol


def test_a_timely_filing_returns_only_after_the_agencys_own_deadline(morning, dana):
    row = filed(dana)
    click(row, "interview_done", dana)
    assert returns_on(row) == "2027-02-01"
    morning("2027-02-01")
    assert "was to decide by Sun Jan 31, 2027, so call it" in asked(row).question


def test_a_late_filing_gives_the_agency_thirty_days_whatever_came_before(morning, dana):
    row = enrol(starts=day("2026-08-01"), ends=day("2027-07-31"))
    for today in ("2027-01-20", "2027-07-20"):
        morning(today)
        click(row, "filed_themselves", dana)
    morning("2027-08-02")
    click(row, "interview_done", dana)
    assert (due(row), returns_on(row)) == (("agency_decision", "2027-08-19"), "2027-08-20")


def test_approval_rolls_into_the_next_cycle_and_can_be_undone(morning, dana):
    row = filed(dana)
    approval = click(row, "renewed", dana, ends="2028-01-31", monthly_benefit="$450")
    assert (row.starts, row.monthly_benefit, row.cycle) == (day("2027-02-01"), 450, 2)
    assert (shows(row), due(row)) == ("quiet", ("interim_report", "2027-07-31"))
    assert Renewal.objects.get().on_time is True
    undo(approval.pk, actor=dana, now=timezone.now())
    assert (shows(row), Renewal.objects.count()) == ("waiting", 0)


def test_an_unread_reply_outlives_an_approval(morning, dana):
    row = filed(dana)
    nudges.nudge(row, "household_replied", "We are moving", timezone.now())
    click(row, "renewed", dana, ends="2028-01-31")
    assert shows(row) == "household_replied"


def test_a_denial_shows_both_hearing_dates_and_drafts_the_request(morning, dana):
    row = filed(dana)
    click(row, "denied", dana, mailed="2027-01-06", reason="Over the income limit")
    assert (shows(row), due(row)) == ("denied", ("keep_benefits", "2027-01-21"))
    assert "until Tue Apr 6, 2027, or by Thu Jan 21, 2027" in asked(row).question
    click(row, "request_hearing", dana)
    assert "Over the income limit" in packet_text(row)
    click(row, "filed", dana)
    morning("2027-01-15")
    assert shows(row) == "hearing_pending"
    click(row, "keep_waiting", dana)
    morning("2027-02-14")
    click(row, "hearing_lost", dana)
    assert shows(row) == "denial_final"
    click(row, "close", dana)
    assert Renewal.objects.get().outcome == "denied"
    steps = AuditEntry.objects.filter(action__in=["applied", "filed"])
    assert steps.count() == 7


def test_the_time_to_appeal_runs_out(morning, dana):
    row = filed(dana)
    letter(row, "denial", dated="2027-01-06")
    morning("2027-01-22")
    assert due(row) == ("request_hearing", "2027-04-06")
    morning("2027-04-07")
    assert shows(row) == "denial_final"


def appealed_in_mid_year(actor):
    row = enrol(ends=day("2027-04-30"))
    letter(row, "denial")
    click(row, "request_hearing", actor)
    click(row, "filed", actor)
    return row


def test_winning_a_hearing_in_mid_year_keeps_the_end_date(morning, dana):
    row = appealed_in_mid_year(dana)
    click(row, "hearing_won", dana)
    assert (shows(row), due(row)) == ("quiet", ("file_on_time", "2027-04-15"))


def test_a_pending_hearing_does_not_hide_the_renewal(morning, dana):
    row = appealed_in_mid_year(dana)
    morning("2027-04-05")
    assert (shows(row), due(row)) == ("signature_missing", ("file_on_time", "2027-04-15"))
    complete(row)
    morning("2027-04-06")
    assert "Hearing request" not in packet_text(row)


def test_the_denial_letter_handed_in_after_the_appeal_does_not_ask_again(morning, dana):
    row = filed(dana)
    click(row, "denied", dana)
    click(row, "request_hearing", dana)
    click(row, "filed", dana)
    letter(row, "denial", dated="2027-01-06")
    assert shows(row) == "waiting"


def test_a_denial_for_a_missed_interview_is_undone_by_holding_it(morning, dana):
    row = filed(dana)
    letter(row, "missed_interview")
    morning("2027-02-03")
    letter(row, "denial")
    assert shows(row) == "denied_fixable"
    click(row, "rescue", dana)
    assert (shows(row), case(row).verdict.denial) == ("interview_missed", None)
    assert "A hearing can be asked for until" in advice(row)
    assert "request_hearing" in card(row).menu


def test_a_pending_hearing_does_not_hide_a_later_request_for_proofs(morning, dana):
    row = appealed_in_mid_year(dana)
    morning("2027-01-12")
    letter(row, "proofs", asks=("address",))
    assert (shows(row), due(row)) == ("proof_missing", ("proofs_due", "2027-01-22"))
