import pytest
from django.utils import timezone

from cases.decisions.answering import answer
from cases.decisions.undoing import undo
from cases.ledger import edits, nudges
from cases.lib.refusal import Refusal
from cases.models import AuditEntry
from tests.cases.ledger.lifecycle.steps import day, due, filed, letter, shows
from tests.cast import asked, click, complete, enrol


def test_next_years_date_entered_on_a_filed_case_asks_whether_it_was_renewed(morning, dana):
    row = filed(dana)
    entered = click(row, "enter_date", dana, ends="2028-01-31")
    assert shows(row) == "renewal_unconfirmed"
    confirmed = click(row, "confirm_renewal", dana)
    assert (shows(row), due(row)) == ("quiet", ("interim_report", "2027-07-31"))
    for answered in (confirmed, entered):
        undo(answered.pk, actor=dana, now=timezone.now())
    assert (shows(row), row.renewals.count()) == ("waiting", 0)


def test_an_approval_ends_the_wait_for_a_new_application_in_mid_year(morning, dana):
    row = enrol(ends=day("2027-09-30"))
    letter(row, "denial")
    click(row, "reapply", dana)
    click(row, "filed_themselves", dana)
    morning("2027-01-25")
    letter(row, "approval", ends="2027-12-31")
    assert (shows(row), due(row)) == ("quiet", ("interim_report", "2027-06-30"))


def test_an_approval_ends_the_wait_of_a_case_that_had_no_date(morning, dana):
    row = enrol(ends=None)
    click(row, "filed_themselves", dana)
    letter(row, "approval", ends="2027-06-30")
    assert (shows(row), due(row)) == ("quiet", ("file_on_time", "2027-06-15"))


def test_last_cycles_letter_does_not_move_the_date_back(morning, dana):
    row = filed(dana)
    click(row, "renewed", dana, ends="2028-01-31")
    with pytest.raises(Refusal, match="has since been renewed"):
        letter(row, dated="2026-12-15", due="2027-01-15", ends="2027-01-31")
    assert (shows(row), due(row)) == ("quiet", ("interim_report", "2027-07-31"))


def test_an_answer_overtaken_by_a_renewal_does_not_block_the_next_one(morning, dana):
    row = enrol()
    morning("2027-01-08")
    answer(asked(row).pk, "ask_household", actor=dana, now=timezone.now())
    row.ends = day("2028-01-31")
    edits.save(row, ["ends"], actor=dana, now=timezone.now(), why="renewal")
    nudges.nudge(row, "household_replied", "Thank you", timezone.now())
    assert shows(row) == "household_replied"
    assert AuditEntry.objects.filter(action="refused").count() == 1


def test_a_shut_off_that_is_not_settled_outlives_an_approval(morning, dana):
    row = complete(enrol(program="liheap", ends=day("2027-04-30")))
    letter(row, "shutoff", due="2027-01-14")
    click(row, "filed", dana)
    click(row, "already_renewed", dana, ends="2028-04-30")
    assert due(row) == ("shutoff", "2027-01-14")
