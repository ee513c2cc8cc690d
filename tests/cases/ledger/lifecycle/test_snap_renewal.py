from datetime import UTC, datetime

import pytest
from django.utils import timezone

from cases.decisions.answering import Outdated
from cases.ledger import standing
from cases.models import Renewal
from cases.papers.letters import remove_notice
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
from tests.cast import asked, click, complete, enrol, lane, paper


def test_a_case_is_coming_up_from_the_letters_day_and_stays_out_of_the_model(morning, dana):
    row = enrol(ends=day("2027-02-28"))
    morning("2027-01-13")
    assert "ask_about_letter" not in card(row).menu
    morning("2027-01-14")
    click(row, "ask_about_letter", dana)
    assert (row.lane, row.coming_up, asked(row)) == ("quiet", True, None)
    with pytest.raises(Outdated):
        click(row, "ask_about_letter", dana)


def test_a_household_can_file_before_its_case_is_at_risk(morning, dana):
    row = enrol(ends=day("2027-02-28"))
    morning("2027-01-20")
    click(row, "filed_themselves", dana)
    assert (shows(row), row.coming_up) == ("waiting", False)
    assert due(row) == ("coverage_ends", "2027-02-28")


def test_at_nine_in_the_evening_today_is_still_ohios_date(morning, time_machine):
    row = enrol(ends=day("2027-01-31"))
    time_machine.move_to(datetime(2027, 2, 1, 2, tzinfo=UTC).timestamp())
    assert (lane(row), due(row)) == ("not_worked", ("coverage_ends", "2027-01-31"))
    time_machine.move_to(datetime(2027, 2, 1, 5, tzinfo=UTC).timestamp())
    assert due(row) == ("last_chance", "2027-03-02")


def test_an_interview_goes_from_unscheduled_through_missed_to_done(morning, dana):
    row = filed(dana)
    assert "should hold the interview by Thu Jan 21" in advice(row)
    assert returns_on(row) == "2027-01-21"
    click(row, "interview_scheduled", dana, interview_on="2027-01-19")
    assert (shows(row), due(row)) == ("waiting", ("interview", "2027-01-19"))
    morning("2027-01-20")
    assert shows(row) == "interview_held"
    click(row, "interview_missed", dana)
    assert shows(row) == "interview_missed"
    letter(row, "interview", interview_on="2027-01-26")
    assert (shows(row), returns_on(row)) == ("waiting", "2027-01-27")
    morning("2027-01-26")
    click(row, "interview_done", dana)
    assert shows(row) == "waiting"


def test_the_agencys_letter_about_a_missed_interview_raises_the_case(morning, dana):
    row = filed(dana)
    morning("2027-01-14")
    letter(row, "missed_interview", interview_on="2027-01-12")
    assert shows(row) == "interview_missed"
    morning("2027-02-08")
    assert "If finished today, February pays $309 of $412" in advice(row)


def test_an_appointment_letter_handed_in_after_the_interview_changes_nothing(morning, dana):
    row = filed(dana)
    morning("2027-01-14")
    click(row, "interview_done", dana)
    letter(row, "interview", dated="2027-01-09", interview_on="2027-01-13")
    assert shows(row) == "waiting"


def test_proofs_asked_for_after_filing_get_ten_days_and_their_own_packet(morning, dana):
    row = filed(dana)
    morning("2027-01-11")
    letter(row, "proofs", asks=("shelter_cost",))
    assert (shows(row), due(row)) == ("proof_missing", ("proofs_due", "2027-01-21"))
    paper(row.household, "shelter_cost", rework=True)
    assert shows(row) == "file_packet"
    assert len(asked(row).packet.documents) == 1
    click(row, "filed", dana)
    assert (shows(row), row.filings.count()) == ("waiting", 2)


def test_an_old_unrelated_paper_does_not_answer_a_request_that_names_nothing(morning, dana):
    row = filed(dana)
    paper(row.household, "other")
    morning("2027-01-11")
    letter(row, "proofs")
    assert shows(row) == "proof_missing"
    paper(row.household, "other", rework=True)
    assert shows(row) == "file_packet"


def test_a_request_for_papers_already_sent_says_so(morning, dana):
    row = filed(dana)
    morning("2027-01-11")
    letter(row, "proofs", asks=("income",))
    assert "may have these papers already" in advice(row)


def test_filing_to_hold_the_date_leaves_the_proof_owed(morning, dana):
    row = enrol()
    paper(row.household, "signed_form")
    morning("2027-01-08")
    click(row, "file_now", dana)
    assert "Outstanding, to follow: proof of income" in packet_text(row)
    click(row, "filed", dana)
    assert shows(row) == "waiting"
    morning("2027-01-15")
    assert shows(row) == "income_missing"


def test_a_promised_proof_is_ready_to_file_the_moment_it_comes(morning, dana):
    row = enrol()
    paper(row.household, "signed_form")
    morning("2027-01-08")
    click(row, "file_now", dana)
    click(row, "filed", dana)
    paper(row.household, "pay_stub", rework=True)
    assert shows(row) == "file_packet"


def test_late_filing_shows_the_loss_and_is_recorded_as_late(morning, dana):
    row = complete(enrol())
    morning("2027-02-08")
    assert shows(row) == "dropped"
    assert "February pays $309 of $412. Each day's delay costs about $15" in advice(row)
    click(row, "rescue", dana)
    click(row, "filed", dana)
    click(row, "renewed", dana, ends="2028-01-31")
    assert Renewal.objects.get().on_time is False


def test_the_daily_loss_is_an_upper_bound_when_the_benefit_is_unknown(morning):
    row = enrol(monthly_benefit=None)
    morning("2027-02-08")
    assert "costs up to $29" in advice(row)


def test_after_the_last_chance_only_a_new_application_is_offered(morning, dana):
    row = enrol()
    morning("2027-03-03")
    assert (shows(row), due(row)) == ("lapsed", None)
    click(row, "reapply", dana)
    complete(row)
    morning("2027-03-04")
    assert "SNAP new application" in packet_text(row)
    click(row, "filed", dana)
    assert due(row) == ("agency_decision", "2027-04-03")


def test_the_same_menu_choice_serves_the_report_and_then_the_renewal(morning, dana):
    row = enrol(starts=day("2026-08-01"), ends=day("2027-07-31"))
    for today in ("2027-01-20", "2027-07-06"):
        morning(today)
        complete(row)
        click(row, "filed_themselves", dana)
    assert row.filings.count() == 2


def test_a_letter_read_by_machine_raises_a_case_but_never_delays_it(morning):
    far, near = enrol("FAR", ends=day("2027-06-30")), enrol("NEAR")
    for row in (far, near):
        row.notices.create(cycle=1, dated=day("2027-01-04"), due=day("2027-01-22"), confirmed=False)
    standing.reassess([far.household_id, near.household_id], timezone.now(), rework=True)
    assert (shows(far), due(far)) == ("letter_unchecked", ("letter_unchecked", "2027-01-22"))
    assert due(near) == ("file_on_time", "2027-01-15")


def test_every_page_of_a_form_that_came_as_photos_is_in_the_packet(morning):
    row = enrol()
    paper(row.household, "signed_form", 9)
    pages = [paper(row.household, kind).pk for kind in ("signed_form", "signed_form", "pay_stub")]
    morning("2027-01-08")
    assert asked(row).packet.documents == pages


def test_an_interview_letter_with_no_date_does_not_leave_the_case_quiet(morning, dana):
    row = enrol(ends=day("2027-02-28"))
    letter(row, "interview")
    assert shows(row) == "interview_unscheduled"
    click(row, "interview_done", dana)
    assert shows(row) == "quiet"


@pytest.mark.parametrize("ends", ["2028-01-31", "2027-01-31"])
def test_removing_a_letter_takes_back_the_end_date_that_it_set(morning, dana, ends):
    row = enrol()
    letter(row, ends=ends)
    remove_notice(row.notices.get(), actor=dana, now=timezone.now())
    assert (shows(row), due(row)) == ("signature_missing", ("file_on_time", "2027-01-15"))


def test_an_interview_that_we_never_heard_of_can_be_missed(morning, dana):
    row = filed(dana)
    click(row, "interview_missed", dana)
    assert shows(row) == "interview_missed"


def test_a_card_says_that_the_day_to_file_on_time_has_passed(morning):
    row = enrol()
    morning("2027-01-19")
    assert "Fri Jan 15, 2027, has passed" in advice(row)
