from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from cases.ledger.actors import Actor
from cases.ledger.audit.verify import chain_damage
from cases.models import AuditEntry, Decision, Enrollment, Packet, Site
from nightdesk import nights, queueing
from nightdesk.models import Job, Night
from tests.cast import asked, complete, enrol, lane, paper, run_night
from tests.nightdesk.scripted import READ, escalate

COUNTS = ("worked", "drafted", "escalated", "failed", "unchanged", "quiet", "model_calls")


def counts(report):
    return [report[name] for name in COUNTS]


def test_a_night_drafts_asks_and_leaves_the_quiet_alone():
    ready, unsigned = complete(enrol("A")), enrol("B")
    quiet = enrol("C", ends=date(2027, 6, 30))

    assert counts(run_night()) == [2, 1, 1, 0, 0, 1, 5]

    assert [lane(row) for row in (ready, unsigned, quiet)] == ["ready", "needs_you", "quiet"]
    assert asked(ready).session.arguments == {"packet_hash": asked(ready).packet.sha256}
    assert list(chain_damage()) == []


def test_quiet_and_unchanged_cases_reach_no_model(script, time_machine):
    row = enrol("A")
    enrol("B", ends=date(2027, 6, 30))
    seen = script(READ, [escalate()])
    run_night()
    first = asked(row)
    assert len(seen) == 2

    time_machine.shift(timedelta(days=1))

    assert counts(run_night()) == [0, 0, 0, 0, 1, 1, 0]
    assert (len(seen), asked(row)) == (2, first)


def test_a_changed_case_is_worked_again():
    row = enrol()
    run_night()
    paper(row.household, "signed_form")
    assert lane(row) == "not_worked"
    assert run_night()["worked"] == 1
    assert asked(row).kind == "income_missing"


def test_the_most_urgent_case_goes_first():
    for code, day in [("late", 19), ("soon", 11), ("middle", 14)]:
        enrol(code, "liheap", date(2027, 1, day))
    run_night()
    order = Decision.objects.values_list("enrollment__household__code", flat=True)
    assert list(order) == ["soon", "middle", "late"]


def test_rework_that_was_already_queued_counts_in_the_night():
    row = enrol()
    paper(row.household, "signed_form", rework=True)
    queueing.wake([row.pk])
    assert counts(run_night())[:5] == [1, 0, 1, 0, 0]


def test_a_dry_run_foretells_the_night_and_writes_nothing(now):
    complete(enrol("A")), enrol("B")
    before = AuditEntry.objects.count(), list(Enrollment.objects.values())

    foretold = nights.dry_run(now)

    assert (AuditEntry.objects.count(), list(Enrollment.objects.values())) == before
    assert not any(model.objects.exists() for model in (Night, Job, Decision, Packet))
    report = run_night()
    assert counts(foretold)[:6] == counts(report)[:6]
    assert set(foretold) == {*report, "cases"}


def test_only_one_night_runs_at_a_time(now, dana):
    assert nights.start(actor=dana, now=now) == nights.start(actor=Actor.operator(), now=now)


@pytest.mark.parametrize("hour", [1, 2])
@pytest.mark.parametrize("saturday", [date(2027, 3, 13), date(2027, 11, 6)])
def test_the_clocks_change_and_there_is_one_night(saturday, hour, settings, time_machine):
    settings.CASEBOARD_NIGHT_HOUR = hour
    noon = datetime(saturday.year, saturday.month, saturday.day, 17, tzinfo=UTC)
    Site.objects.create(created_at=noon)
    for half_hours in range(48):
        time_machine.move_to(noon + half_hours * timedelta(minutes=30))
        queueing.sweep(timezone.now())
    assert [night.scheduled_for for night in Night.objects.all()] == [saturday + timedelta(1)]


def test_a_laptop_that_slept_for_days_runs_one_night_when_it_wakes(time_machine):
    run_night(), Site.first()
    time_machine.shift(timedelta(days=3))
    for _ in range(3):
        queueing.sweep(timezone.now())
    assert Night.objects.exclude(scheduled_for=None).count() == 1


def test_a_night_that_died_before_it_was_planned_is_taken_up(now, dana):
    enrol()
    night = nights.start(actor=dana, now=now)
    queueing.sweep(now)
    assert night.jobs.count() == 1
