import pytest

from cases.lib.refusal import Refusal
from tests.cases.ledger.lifecycle.steps import advice, day, due, letter, packet_text, shows
from tests.cast import asked, case, click, complete, enrol, paper


def twelve_months(starts="2026-08-01", ends="2027-07-31", **fields):
    return enrol(starts=day(starts), ends=day(ends), **fields)


def test_a_report_is_raised_filed_and_its_form_does_not_sign_the_renewal(morning, dana):
    row = twelve_months()
    morning("2027-01-16")
    assert (shows(row), due(row)) == ("quiet", ("interim_report", "2027-01-31"))
    morning("2027-01-17")
    assert shows(row) == "signature_missing"
    complete(row)
    morning("2027-01-19")
    assert "SNAP interim report" in packet_text(row)
    click(row, "filed", dana)
    morning("2027-02-17")
    assert shows(row) == "waiting"
    morning("2027-02-18")
    assert (shows(row), due(row)) == ("quiet", ("file_on_time", "2027-07-15"))
    morning("2027-07-03")
    assert "from an earlier filing" in asked(row).question


def test_a_missed_report_can_be_rescued_for_thirty_days(morning):
    row = twelve_months()
    morning("2027-02-10")
    assert (shows(row), due(row)) == ("interim_missed", ("last_chance", "2027-03-02"))
    assert "February pays $279 of $412" in advice(row)
    morning("2027-03-03")
    assert shows(row) == "interim_lapsed"


def test_a_new_application_starts_its_own_count_of_months(morning, dana):
    row = twelve_months()
    morning("2027-03-08")
    click(row, "reapply", dana)
    click(row, "filed_themselves", dana)
    morning("2027-03-25")
    click(row, "renewed", dana, ends="2028-02-29")
    assert due(row) == ("interim_report", "2027-08-31")


def test_an_old_report_is_presumed_made_and_a_recent_one_waits_to_be_checked(morning):
    old = twelve_months("2026-06-01", "2027-05-31", code="OLD")
    recent = twelve_months("2026-07-01", "2027-06-30", code="RECENT")
    morning("2027-01-08")
    assert (shows(old), old.unchecked) == ("quiet", False)
    assert (shows(recent), recent.unchecked) == ("waiting", True)
    morning("2027-01-15")
    assert shows(recent) == "interim_missed"


def test_a_36_month_case_owes_reports_only_after_it_loses_its_status(morning):
    kept = twelve_months("2025-08-01", "2028-07-31", code="KEPT")
    lost = twelve_months("2025-08-01", "2028-07-31", code="LOST", lost_status_on=day("2026-11-02"))
    assert due(kept) == ("file_on_time", "2028-07-15")
    assert due(lost) == ("interim_report", "2027-01-31")


def test_a_report_asked_for_by_letter_still_stops_benefits(morning):
    row = twelve_months()
    letter(row, "interim", due="2027-01-15")
    assert (shows(row), due(row)) == ("signature_missing", ("interim_report", "2027-01-15"))
    morning("2027-02-01")
    assert shows(row) == "interim_missed"


def test_a_reminder_handed_in_after_the_report_went_in_does_not_reopen_it(morning, dana):
    row = twelve_months()
    morning("2027-01-20")
    click(row, "filed_themselves", dana)
    letter(row, "interim", dated="2027-01-16", due="2027-01-31")
    morning("2027-02-19")
    assert shows(row) == "quiet"


def test_filing_a_report_does_not_answer_a_request_for_proofs(morning, dana):
    row = twelve_months()
    letter(row, "interim", due="2027-01-15")
    letter(row, "proofs", asks=("address",), due="2027-01-20")
    assert "Also owed: the proofs, by Wed Jan 20" in advice(row)
    click(row, "filed_themselves", dana)
    assert (shows(row), due(row)) == ("proof_missing", ("proofs_due", "2027-01-20"))


def test_californias_report_is_due_on_the_fifth_and_cannot_be_signed_early(morning, dana):
    row = twelve_months("2026-09-01", "2027-08-31", home={"state": "CA"})
    morning("2027-01-26")
    paper(row.household, "signed_form", 0, rework=True)
    assert (shows(row), due(row)) == ("signature_missing", ("interim_report", "2027-02-05"))
    assert "too early to count" in asked(row).question
    assert "confirm with the agency" in case(row).verdict.next.source
    with pytest.raises(Refusal, match="before Mon Feb 1"):
        click(row, "filed_themselves", dana)
    morning("2027-02-02")
    click(row, "filed_themselves", dana)
    assert shows(row) == "waiting"


def test_a_letter_taken_for_the_renewal_in_mid_year_does_not_hide_the_report(morning):
    row = twelve_months()
    letter(row, asks=("income",), due="2027-02-05")
    morning("2027-01-19")
    assert due(row) == ("interim_report", "2027-01-31")


def test_a_form_filed_in_mid_year_does_not_hide_the_report(morning, dana):
    row = twelve_months()
    letter(row, asks=("income",))
    click(row, "filed_themselves", dana)
    morning("2027-01-19")
    assert (shows(row), due(row)) == ("signature_missing", ("interim_report", "2027-01-31"))


def test_a_form_filed_in_mid_year_does_not_stand_for_the_renewal(morning, dana):
    row = enrol(ends=day("2027-07-31"))
    letter(row, asks=("income",))
    click(row, "filed_themselves", dana)
    click(row, "interview_done", dana)
    assert shows(row) == "waiting"
    morning("2027-07-06")
    assert (shows(row), due(row)) == ("signature_missing", ("file_on_time", "2027-07-15"))
    click(row, "filed_themselves", dana)
    assert (shows(row), due(row)) == ("waiting", ("coverage_ends", "2027-07-31"))
