from cases.rules.advice import why_coming_up
from tests.cases.ledger.lifecycle.steps import (
    advice,
    day,
    due,
    letter,
    packet_text,
    returns_on,
    shows,
)
from tests.cast import case, click, complete, enrol, paper


def heap(ends="2027-04-30", **fields):
    return enrol(program="liheap", ends=ends and day(ends), **fields)


def test_it_is_coming_up_all_season_and_lapses_at_the_close(morning):
    row = heap()
    assert (row.lane, row.coming_up) == ("quiet", True)
    assert "apply by Fri Apr 30" in why_coming_up(case(row).facts)
    morning("2027-05-01")
    assert shows(row) == "lapsed"
    assert "next season opens Fri Oct 1, 2027" in advice(row)


def test_next_season_comes_up_on_its_opening_day(morning):
    row = heap("2028-04-30")
    assert (row.coming_up, row.recheck_on) == (False, day("2027-10-01"))


def test_an_end_date_in_may_is_worked_by_the_safer_close_in_april(morning):
    may, august = heap("2027-05-31", code="MAY"), heap("2027-08-31", code="AUG")
    assert due(may) == ("season_closes", "2027-04-30")
    assert due(august) == ("coverage_ends", "2027-08-31")


def test_a_shut_off_stays_on_the_board_until_someone_says_it_is_settled(morning, dana):
    row = complete(heap())
    letter(row, "shutoff", due="2027-01-14")
    assert "Winter Crisis application" in packet_text(row)
    click(row, "filed", dana)
    assert (due(row), returns_on(row)) == (("shutoff", "2027-01-14"), "2027-01-13")
    morning("2027-01-13")
    assert shows(row) == "shutoff_pending"
    click(row, "shutoff_settled", dana)
    assert shows(row) == "quiet"


def test_filing_the_yearly_application_does_not_answer_a_shut_off(morning, dana):
    row = complete(heap())
    letter(row, due="2027-01-12")
    letter(row, "shutoff", due="2027-01-25")
    assert "Also owed: the Winter Crisis application, by Mon Jan 25" in advice(row)
    click(row, "filed", dana)
    assert (shows(row), due(row)) == ("signature_missing", ("shutoff", "2027-01-25"))
    click(row, "renewed", dana, ends="2028-04-30")
    assert (shows(row), due(row)) == ("signature_missing", ("shutoff", "2027-01-25"))


def test_a_shut_off_does_not_wait_for_an_end_date(morning):
    row = complete(heap(None))
    letter(row, "shutoff", due="2027-01-14")
    assert shows(row) == "file_packet"


def test_pipp_reverification_resets_its_date_a_year_on(morning, dana):
    row = heap("2028-04-30", pipp_reverify_on=day("2027-01-15"))
    morning("2027-01-08")
    assert (shows(row), due(row)) == ("income_missing", ("pipp_reverify", "2027-01-15"))
    paper(row.household, "pay_stub", rework=True)
    assert shows(row) == "file_packet"
    click(row, "filed", dana)
    assert (shows(row), row.pipp_reverify_on) == ("waiting", day("2028-01-08"))
