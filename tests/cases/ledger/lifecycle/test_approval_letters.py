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


def approve(row, **changes):
    letter(row, "approval", **{"benefit": Decimal(455), **PERIOD, **changes})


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
    remove(row, dana)
    assert held(row) == BEFORE


@pytest.mark.parametrize("dated", ["2027-01-04", "2027-01-05"])
def test_an_older_letter_does_not_bring_back_an_older_amount(row, dated):
    approve(row, dated="2027-01-04")
    approve(row, dated="2027-01-08", benefit=Decimal(300))
    approve(row, dated=dated)
    assert held(row)[2] == 300


@pytest.mark.parametrize(("choice", "left"), [("confirm_renewal", AFTER), ("keep_date", BEFORE)])
def test_a_volunteers_word_changes_nothing_until_a_caseworker_agrees(row, dana, choice, left):
    approve(row, by=Actor.of(User.objects.create_user("vic", role="volunteer")))
    assert held(row) == BEFORE and "$455" in asked(row).question
    click(row, choice, dana)
    assert held(row) == left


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
