"""Cases outside Ohio: their reports, their words and where they file."""

import pytest

from cases.messages import owed
from cases.messages.voice import voice_for
from cases.models import AuditEntry
from tests.cases.ledger.lifecycle.steps import advice, card, day, due, letter, packet_text, shows
from tests.cast import asked, case, click, complete, enrol


def certified(state, starts, ends, **fields):
    return enrol(starts=day(starts), ends=day(ends), home={"state": state}, **fields)


def test_a_pennsylvania_senior_owes_month_12_and_nothing_stops_on_the_estimated_day(morning):
    row = certified("PA", "2026-03-01", "2028-02-29")
    assert (shows(row), due(row)) == ("quiet", ("interim_report", "2027-02-01"))
    morning("2027-01-20")
    assert shows(row) == "signature_missing"
    assert case(row).verdict.next.label == "PA 564 due (estimate)"
    morning("2027-02-10")
    assert (shows(row), due(row)) == ("signature_missing", ("interim_report", "2027-02-28"))
    assert advice(row).startswith("The PA 564 is due in February. Check the form")
    morning("2027-03-01")
    assert "Unless the PA 564 went in, SNAP stopped on Sun Feb 28" in asked(row).question


def test_a_case_that_comes_in_during_its_reports_month_is_not_presumed_to_have_sent_it(morning):
    row = certified("PA", "2026-08-01", "2027-07-31")
    morning("2027-01-08")
    assert shows(row) == "signature_missing"


def test_one_that_comes_in_while_its_report_can_only_just_be_saved_is_asked_about(morning):
    row = certified("AL", "2026-07-01", "2027-06-30", known_since=day("2027-01-20"))
    morning("2027-01-20")
    assert (shows(row), due(row)) == ("interim_missed", ("last_chance", "2027-01-30"))


def test_after_a_known_due_day_the_card_counts_down_to_the_months_end(morning):
    row = certified("NY", "2026-08-01", "2027-07-31")
    morning("2027-01-12")
    assert due(row) == ("interim_report", "2027-01-31")
    assert "was due Sun Jan 10, 2027. Without it, benefits stop after Sun Jan 31" in advice(row)


def test_the_forms_own_day_replaces_the_estimate(morning):
    row = certified("PA", "2026-09-01", "2027-08-31")
    letter(row, "interim", due="2027-02-12")
    assert (due(row), case(row).verdict.next.label) == (
        ("interim_report", "2027-02-12"),
        "PA 564 due",
    )


def test_two_years_recorded_late_still_count_from_their_first_month(morning, dana):
    row = enrol(ends=day("2026-11-30"), home={"state": "PA"})
    click(row, "already_renewed", dana, ends="2028-11-30")
    assert due(row) == ("interim_report", "2027-11-01")


@pytest.mark.parametrize(("state", "report"), [("PA", "2027-02-01"), ("OH", "2027-08-31")])
def test_an_end_corrected_by_a_year_makes_two_years_only_where_they_exist(
    morning, dana, state, report
):
    row = certified(state, "2026-03-01", "2027-02-28")
    click(row, "enter_date", dana, ends="2028-02-29")
    assert due(row) == ("interim_report", report)


def test_a_long_case_that_loses_its_status_reports_wherever_others_do(morning):
    period, lost = ("2025-10-01", "2028-09-30"), day("2026-12-01")
    assert due(certified("WA", *period, lost_status_on=lost)) == ("interim_report", "2027-03-10")
    assert due(certified("TX", *period, lost_status_on=lost, code="TX"))[0] == "file_on_time"


def test_california_is_in_its_own_words_for_people_and_not_for_scripts(morning, dana):
    row = certified("CA", "2026-08-01", "2027-07-31", known_since=day("2026-08-01"))
    health = enrol(program="medicaid", member="Ana")
    morning("2027-01-08")
    assert (card(row).row.title, health.title) == ("CalFresh", "Medi-Cal for Ana")
    assert owed.owed_on([case(row)], voice_for(row.household)).programs == ["CalFresh"]
    assert AuditEntry.objects.filter(action="asked").first().text.startswith("CalFresh: ")
    complete(row)
    morning("2027-01-09")
    assert "CalFresh SAR 7" in packet_text(row)


@pytest.mark.parametrize(
    ("state", "program", "where"),
    [
        ("PA", "snap", "Pennsylvania Department of Human Services, or online at COMPASS, https"),
        ("PA", "liheap", "The agency named on the letter. It may also be taken online at COMPASS"),
        ("CA", "snap", "Franklin County social services"),
        ("PR", "snap", "The agency named on the letter"),
    ],
)
def test_where_to_file_falls_back_to_the_states_agency_and_portal(morning, state, program, where):
    assert case(enrol(program=program, home={"state": state})).where_to_file.startswith(where)
