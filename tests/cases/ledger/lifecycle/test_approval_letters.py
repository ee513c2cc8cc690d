from decimal import Decimal

import pytest
from django.utils import timezone

from cases.ledger.actors import Actor
from cases.ledger.doubts import Unsure
from cases.lib.refusal import Refusal
from cases.models import User
from cases.papers.letter_details import NoticeDetails
from cases.papers.letters import add_notice, remove_notice
from tests.cases.ledger.lifecycle.steps import day, due, filed, letter, shows
from tests.cast import asked, click, enrol

PERIOD = {"starts": "2027-02-03", "ends": "2028-01-31"}
BEFORE = ("2026-02-01", "2027-01-31", 412)
AFTER = ("2027-02-03", "2028-01-31", 455)


@pytest.fixture
def row(morning, dana):
    return filed(dana, starts=day("2026-02-01"))


@pytest.fixture
def vic(db):
    return Actor.of(User.objects.create_user("vic", role="volunteer"))


def approve(row, **changes):
    says = {"benefit": Decimal(455), **PERIOD, **changes}
    letter(row, "approval", **{key: value for key, value in says.items() if value})


def held(row):
    row.refresh_from_db()
    return str(row.starts), str(row.ends), row.monthly_benefit


def remove(row, dana):
    remove_notice(row.notices.get(kind="approval"), actor=dana, now=timezone.now())


def test_it_is_the_renewals_outcome_until_it_is_removed(row, morning, dana):
    morning("2027-01-29")
    assert shows(row) == "interview_unscheduled"
    approve(row)
    assert (shows(row), held(row)) == ("quiet", AFTER)
    assert row.renewals.values_list("outcome", "monthly_benefit").get() == ("renewed", 455)
    remove(row, dana)
    assert (shows(row), held(row), row.renewals.count()) == ("interview_unscheduled", BEFORE, 0)


def test_a_second_copy_adds_only_what_the_first_lacked(row, dana):
    letter(row, "approval", ends=PERIOD["ends"])
    approve(row)
    entries = row.ledger.count()
    approve(row)
    assert (held(row), row.renewals.count(), row.ledger.count()) == (AFTER, 1, entries)
    assert row.renewals.get().monthly_benefit == 455
    remove(row, dana)
    assert held(row) == BEFORE


@pytest.mark.parametrize("dated", ["2027-01-04", "2027-01-05"])
def test_an_older_letter_does_not_bring_back_an_older_amount(row, dated):
    approve(row, dated="2027-01-04")
    approve(row, dated="2027-01-08", benefit=Decimal(300))
    approve(row, dated=dated)
    assert held(row)[2] == 300


@pytest.mark.parametrize(("choice", "left"), [("confirm_renewal", AFTER), ("keep_date", BEFORE)])
def test_a_volunteers_word_changes_nothing_until_a_caseworker_agrees(row, dana, vic, choice, left):
    approve(row, by=vic)
    assert held(row) == BEFORE and "$455" in asked(row).question
    click(row, choice, dana)
    assert held(row) == left


def test_a_volunteers_corrected_amount_is_the_one_confirmed(row, dana, vic):
    approve(row, by=vic, benefit=Decimal(4550))
    stale = asked(row)
    approve(row, by=vic, starts=None)
    entries = row.ledger.count()
    approve(row, by=vic)
    assert row.ledger.count() == entries and asked(row).fingerprint != stale.fingerprint
    click(row, "confirm_renewal", dana)
    assert (shows(row), held(row)) == ("quiet", AFTER)


@pytest.mark.parametrize(("choice", "left"), [("confirm_renewal", 455), ("keep_date", 4550)])
def test_a_volunteers_late_correction_is_asked_about_by_itself(row, dana, vic, choice, left):
    approve(row, by=vic, benefit=Decimal(4550))
    click(row, "confirm_renewal", dana)
    approve(row, by=vic, benefit=Decimal(45))
    approve(row, by=vic)
    assert held(row)[2] == 4550
    click(row, choice, dana)
    assert (shows(row), held(row)) == ("quiet", (*AFTER[:2], left))
    assert row.renewals.get().monthly_benefit == left
    assert row.notices.filter(kind="approval").exists()


def test_a_caseworkers_copy_answers_for_a_volunteers(row, dana, vic):
    letter(row, "approval", ends=PERIOD["ends"], dated="2027-01-07")
    approve(row, by=vic, benefit=Decimal(4550))
    approve(row)
    assert (shows(row), held(row)) == ("quiet", AFTER)


def test_taking_back_a_second_copys_slip_keeps_the_renewal(row, dana):
    letter(row, "approval", ends=PERIOD["ends"])
    approve(row, starts="2026-02-01")
    assert shows(row) == "unusual"
    click(row, "take_back", dana)
    assert held(row) == ("2027-02-01", "2028-01-31", 412)
    assert row.renewals.get().monthly_benefit == 412


@pytest.mark.parametrize(("dated", "worth"), [("2027-01-20", 455), ("2027-04-20", 412)])
def test_the_approvals_amount_is_the_renewals_but_a_later_change_is_not(
    row, morning, dana, dated, worth
):
    click(row, "renewed", dana, ends=PERIOD["ends"])
    morning(dated)
    approve(row)
    assert (held(row)[2], row.renewals.get().monthly_benefit) == (455, worth)
    remove(row, dana)
    assert row.renewals.get().monthly_benefit == 412


@pytest.mark.parametrize(
    ("program", "starts", "queried"),
    [
        ("snap", "2026-10-01", True),
        ("snap", "2026-09-30", False),
        ("snap", "2026-08-31", False),
        ("medicaid", "2026-10-01", False),
    ],
)
def test_a_start_is_queried_if_it_puts_off_the_report(morning, program, starts, queried):
    row = enrol(program=program, starts=day("2026-09-01"), ends=day("2027-08-31"))
    letter(row, "approval", starts=starts, ends="2027-08-31")
    assert (shows(row) == "unusual") == queried


def test_last_years_start_is_queried(row, dana):
    slip = NoticeDetails(
        "snap", day("2027-01-08"), "approval", starts=day("2026-02-01"), ends=day("2028-01-31")
    )
    with pytest.raises(Unsure, match="first covered day"):
        add_notice(row.household, slip, actor=dana, now=timezone.now(), ask=True)
    assert held(row) == BEFORE
    approve(row, starts="2026-02-01")
    assert shows(row) == "unusual"
    click(row, "take_back", dana)
    assert held(row) == BEFORE


def test_the_day_of_a_change_does_not_hide_the_interim_report_unasked(morning, dana):
    row = enrol(starts=day("2026-09-01"), ends=day("2027-08-31"))
    owed = due(row)
    approve(row, starts="2027-02-01", ends="2027-08-31")
    assert shows(row) == "unusual"
    click(row, "take_back", dana)
    assert owed[0] == "interim_report" and due(row) == owed


@pytest.mark.parametrize(
    ("kind", "says", "why"),
    [
        ("approval", {"starts": "2027-02-01"}, "needs the new last covered day"),
        ("approval", {"starts": "2027-02-01", "ends": "2027-01-31"}, "after the last"),
        ("approval", {"starts": "2007-02-01", "ends": "2028-01-31"}, "years before"),
        ("renewal", {"benefit": Decimal(455)}, "Only an approval"),
    ],
)
def test_what_cannot_be_right_is_refused(morning, kind, says, why):
    with pytest.raises(Refusal, match=why):
        letter(enrol(), kind, **says)


def test_medicaid_gives_each_named_member_the_period_and_no_amount(morning, dana):
    ana, luz, leo = (
        enrol(program="medicaid", member=name, monthly_benefit=None)
        for name in ("Ana", "Luz", "Leo")
    )
    with pytest.raises(Refusal, match="no amount"):
        approve(ana)
    approve(ana, benefit=None, members=("Ana", "Luz"))
    assert held(ana) == held(luz) == (*AFTER[:2], None)
    assert held(leo)[1] == BEFORE[1]
    remove(ana, dana)
    assert held(ana) == held(luz) == held(leo)
