import pytest
from django.utils import timezone

from cases.models import Decision, Income
from cases.office import board
from cases.rules.deadlines import next_end
from tests.cases.ledger.lifecycle.steps import advice, card, day, due, letter, packet_text, shows
from tests.cast import asked, case, click, complete, enrol, paper


def member(name="", ends="2027-01-31", **fields):
    return enrol(program="medicaid", member=name, ends=day(ends), **fields)


def test_members_on_one_letter_share_a_card_and_a_packet_but_not_an_outcome(morning, dana):
    ana, ben, later = member("Ana"), member("Ben"), member("Cal", "2027-06-30")
    letter(ana, due="2027-01-20")
    assert Decision.objects.filter(state="open").count() == 1
    assert (card(ana).members, shows(later)) == ([ben], "quiet")
    paper(ana.household, "pay_stub")
    paper(ana.household, "signed_form", rework=True)
    assert shows(ana) == "file_packet"
    assert "Ben" in packet_text(ana)
    click(ana, "filed", dana)
    assert ben.filings.get().packet == ana.filings.get().packet
    click(ana, "renewed", dana, ends="2028-01-31")
    click(ben, "denied", dana)
    assert (shows(ana), shows(ben)) == ("quiet", "denied")


def test_one_click_can_renew_everyone_on_the_card(morning, dana):
    ana, ben = member("Ana"), member("Ben")
    letter(ana, due="2027-01-20")
    click(ana, "already_renewed", dana, ends="2028-01-31", everyone="yes")
    assert (shows(ana), shows(ben)) == ("quiet", "quiet")


def test_with_no_letter_or_papers_it_first_asks_whether_it_renewed_by_itself(morning, dana):
    row = member()
    morning("2027-01-19")
    assert shows(row) == "ex_parte"
    click(row, "needs_form", dana)
    assert shows(row) == "signature_missing"


def test_papers_from_last_years_renewal_do_not_stop_that_question(morning, dana):
    row = complete(member())
    morning("2027-01-19")
    click(row, "already_renewed", dana, ends="2028-01-31")
    morning("2028-01-20")
    assert shows(row) == "ex_parte"


def test_coverage_that_ended_is_reconsidered_for_ninety_days(morning):
    row = member()
    morning("2027-05-01")
    assert (shows(row), due(row)) == ("dropped", ("last_chance", "2027-05-01"))
    morning("2027-05-02")
    assert shows(row) == "lapsed"


def test_a_termination_for_no_form_leads_to_reconsideration_not_a_new_application(morning, dana):
    row = member()
    morning("2027-02-03")
    letter(row, "denial", dated="2027-01-20")
    assert "by Sat May 1, 2027 restores it" in asked(row).question
    click(row, "rescue", dana)
    assert shows(row) == "signature_missing"


def test_work_hours_are_owed_only_at_a_renewal_begun_in_2027(morning):
    before = member(code="A", expansion_adult=True)
    after = member(code="B", expansion_adult=True)
    child = member(code="C")
    letter(before, dated="2026-12-28")
    letter(after, dated="2027-01-04")
    letter(child, dated="2027-01-04")
    owing = ["work_proof_missing" in case(row).verdict.gap_kinds for row in (before, after, child)]
    assert owing == [False, True, False]


def test_enough_income_stands_in_for_work_hours(morning):
    row = member(expansion_adult=True)
    Income.objects.create(household=row.household, monthly=580)
    letter(row, asks=("address",))
    assert case(row).verdict.obligation.needs == ("income", "address")


def test_an_exemption_closes_the_gap_and_renewals_come_every_six_months(morning, dana):
    row = member(expansion_adult=True)
    complete(row)
    letter(row)
    assert shows(row) == "work_proof_missing"
    click(row, "exempt", dana, reason="Cares for a child under 14")
    assert shows(row) == "file_packet"
    assert "every 6 months" in advice(row)
    rules, today = case(row).facts.pack, timezone.localdate()
    assert next_end("medicaid", row.ends, today, rules, True) == day("2027-07-31")
    assert next_end("medicaid", row.ends, today, rules, False) == day("2028-01-31")


def test_a_work_notice_in_mid_year_gives_thirty_days_from_receipt(morning):
    row = member(ends="2027-09-30", expansion_adult=True)
    morning("2027-03-03")
    letter(row, "work", dated="2027-03-01")
    assert (shows(row), due(row)) == ("work_proof_missing", ("proofs_due", "2027-04-04"))


def test_a_letter_can_call_for_an_interview_that_the_rules_do_not(morning, dana):
    row = member()
    letter(row, due="2027-01-20")
    click(row, "filed_themselves", dana)
    letter(row, "interview")
    morning("2027-01-15")
    assert shows(row) == "interview_unscheduled"


@pytest.mark.parametrize(
    ("dates", "says"),
    [
        ({}, "due date is not on record"),
        ({"dated": "2026-12-20", "due": "2027-01-04"}, "were due Mon Jan 4, 2027"),
    ],
)
def test_proofs_that_are_overdue_or_undated_come_first(morning, dana, dates, says):
    soon, asked_of = enrol("SOON"), member(ends="2027-09-30")
    letter(asked_of, "proofs", asks=("income",), **dates)
    assert list(board.enrollments(dana)) == [asked_of, soon]
    assert says in advice(asked_of)
