from tests.cases.ledger.lifecycle.steps import filed, returns_on, shows
from tests.cast import click, complete, enrol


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
    morning("2027-01-15")
    click(row, "call_back", dana, until="2027-01-19")
    morning("2027-01-19")
    click(row, "keep_waiting", dana)
    assert (shows(row), returns_on(row)) == ("waiting", "2027-01-26")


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
