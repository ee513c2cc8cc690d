import pytest

from caseboard.pages import buttons
from cases.office.reports import outcomes
from cases.office.reports.tables import Scope
from cases.rules.advice import why_coming_up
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
    assert [x.kind for x in case(may).verdict.dates_that_matter] == ["season_closes"]
    assert due(august) == ("coverage_ends", "2027-08-31")


def test_its_benefit_is_a_seasons_on_the_card_and_in_the_form_that_renews_it(morning, dana):
    row = filed(dana, program="liheap", ends=day("2027-01-15"), monthly_benefit=450)
    assert (card(row).row.title, card(row).at_stake) == ("HEAP", "$450 a season")
    [renewed] = [x for side in buttons.lay_out(card(row)) for x in side if x.choice == "renewed"]
    assert renewed.values[1].label == "Benefit for the season, if it changed"


def test_a_renewed_season_is_counted_once(morning, dana):
    click(heap("2027-01-15", monthly_benefit=450), "already_renewed", dana, ends="2028-01-15")
    table = outcomes.kept(Scope(dana, day("2027-01-01"), day("2027-01-31")))
    assert table.headline == "$450 in 1 renewal"
    assert table.rows[0][1:] == ("LIHEAP", 1, 0, 0, 450)


@pytest.mark.parametrize(
    ("state", "ends", "act_by", "says"),
    [
        ("OH", "2027-02-28", "2027-02-26", "The season is open: apply by Fri Feb 26, 2027"),
        ("OH", "2027-05-31", "2027-04-30", "The season is open: apply by Fri Apr 30, 2027"),
        ("PA", "2027-04-30", "2027-04-09", "The season is open: apply by Fri Apr 9, 2027 (out of"),
        ("CA", "2027-02-15", "2027-02-12", "It is time to apply again."),
        ("VA", "2027-03-31", "2027-03-31", "The next season opens Thu Oct 14, 2027"),
    ],
)
def test_a_card_gives_one_deadline(morning, state, ends, act_by, says):
    row = heap(ends, home={"state": state})
    assert (row.coming_up, str(row.act_by)) == (True, act_by)
    assert card(row).why_coming_up.startswith(says)


def test_an_end_in_mid_season_names_the_close_only_once_it_has_passed(morning):
    row = heap("2027-01-15")
    assert "Apr 30" not in advice(row)
    morning("2027-01-16")
    assert "The season is open until Fri Apr 30" in advice(row)


def test_virginias_one_month_to_apply_is_raised_for_a_winter_end_date(morning):
    row = heap("2028-03-31", home={"state": "VA"})
    morning("2027-11-01")
    assert (shows(row), due(row)) == ("signature_missing", ("season_closes", "2027-11-14"))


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
