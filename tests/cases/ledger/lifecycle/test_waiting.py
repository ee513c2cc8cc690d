from datetime import timedelta

import pytest

from cases.ledger import faces
from tests.cases.ledger.lifecycle.steps import day, filed, returns_on, shows
from tests.cast import case, click, complete, enrol


def test_a_packet_can_be_held_a_second_time(morning, dana):
    row = complete(enrol())
    morning("2027-01-04")
    click(row, "hold", dana)
    morning("2027-01-11")
    assert shows(row) == "hold_over"
    click(row, "hold", dana)
    assert (shows(row), returns_on(row)) == ("waiting", "2027-01-14")


def test_a_call_back_that_is_over_does_not_undo_keep_waiting(morning, dana):
    row = filed(dana)
    morning("2027-01-21")
    click(row, "call_back", dana, until="2027-01-25")
    morning("2027-01-25")
    click(row, "keep_waiting", dana)
    assert (shows(row), returns_on(row)) == ("waiting", "2027-01-28")


def test_nobody_is_asked_whether_the_agency_has_decided_before_its_day(morning, dana):
    row = filed(dana, program="medicaid", ends=day("2027-01-19"))
    assert returns_on(row) == "2027-01-20"


def test_a_late_form_of_their_own_still_returns_before_the_loss(morning, dana):
    row = enrol()
    morning("2027-01-19")
    click(row, "filed_themselves", dana)
    assert returns_on(row) == "2027-01-28"


def test_a_second_missed_interview_is_asked_about_afresh(morning, dana):
    row = filed(dana)
    click(row, "interview_scheduled", dana, interview_on="2027-01-11")
    morning("2027-01-12")
    click(row, "interview_missed", dana)
    click(row, "ask_household", dana)
    click(row, "interview_scheduled", dana, interview_on="2027-01-13")
    morning("2027-01-14")
    click(row, "interview_missed", dana)
    assert shows(row) == "interview_missed"


@pytest.mark.parametrize(
    ("program", "ends", "later"),
    [("snap", "2026-01-31", "2027-02-03"), ("liheap", "2027-11-10", "2027-10-02")],
)
def test_time_alone_leaves_no_stored_line_out_of_date(morning, program, ends, later):
    row = enrol(program=program, ends=day(ends))
    assert row.face == faces.of(case(row))
    morning(str(day(later) - timedelta(4)))
    morning(later)
    assert case(row).enrollment.face == faces.of(case(row))
