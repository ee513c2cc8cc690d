"""A night: reassess, queue the changed at-risk cases most urgent first, and report."""

from collections import Counter
from datetime import date, datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from cases.decisions import automatic, permissions
from cases.ledger import alarms, casefile, catching_up, prepared
from cases.ledger.actors import CASEBOARD, Actor
from cases.ledger.audit import log
from cases.lib.batches import batched
from cases.messages import ladder
from cases.models import AuditEntry, Enrollment, Lane, Role, Site
from cases.models.households import AT_RISK, RANK
from nightdesk import giving_way, hosting
from nightdesk.models import Job, Night

OVERDUE = timedelta(hours=26)


def running() -> Night | None:
    return prepared.first(_newest, True)


def last_finished() -> Night | None:
    return prepared.first(_newest, None)


def _newest(active: bool | None) -> QuerySet[Night]:
    return Night.objects.filter(active=active).order_by("-pk")[:1]


def start(*, actor: Actor, now: datetime, scheduled_for: date | None = None) -> Night:
    """Returns the night that is already running, if there is one."""
    actor.require(Role.CASEWORKER)
    try:
        with transaction.atomic():
            night = Night.objects.create(
                started_at=now,
                started_by=actor.name,
                scheduled_for=scheduled_for,
                model=hosting.at_night(),
            )
            log.record(None, "night", "Started a night", actor=actor, now=now, night=night.pk)
    except IntegrityError:
        return Night.objects.latest("pk")
    return night


def start_if_due(now: datetime) -> Night | None:
    """By the office's date and hour, so a sleeping laptop or a clock change loses no night."""
    due = _office_night(now)
    last = Night.objects.last()
    if last and last.active:
        return None
    if due <= _office_night(last.started_at if last else Site.first().created_at):
        return None
    return start(actor=CASEBOARD, now=now, scheduled_for=due)


def _office_night(moment: datetime) -> date:
    """The date of the latest scheduled night that was due by this moment."""
    local = timezone.localtime(moment)
    return local.date() - timedelta(days=local.hour < settings.CASEBOARD_NIGHT_HOUR)


def _to_work() -> QuerySet[Enrollment]:
    return Enrollment.objects.filter(lane=Lane.NOT_WORKED, lead=None).order_by(*RANK)


def _at_rest(working: int) -> dict[str, int]:
    at_risk = Enrollment.objects.filter(lane__in=AT_RISK).count()
    quiet = Enrollment.objects.filter(lane=Lane.QUIET).count()
    return {"unchanged": max(0, at_risk - working), "quiet": quiet}


def plan(night: Night, now: datetime) -> list[int]:
    """Returns the night's unfinished jobs, in rank order. Safe to repeat."""
    catching_up.catch_up(now, giving_way.give_way)
    if not night.planned:
        _watch(night, now)
        ladder.check_in(now)
        automatic.ask_tonight(now, night.pk)
    with transaction.atomic():
        if not Night.objects.filter(pk=night.pk, active=True).update(planned=True):
            return []
        ids = _to_work().values_list("pk", flat=True)
        # Rework that no worker has begun is this night's work too.
        Job.objects.filter(night=None, state=Job.State.QUEUED, enrollment__in=ids).update(
            night=night
        )
        jobs = [Job(enrollment_id=pk, night=night, queued_at=now) for pk in ids]
        Job.objects.bulk_create(jobs, ignore_conflicts=True, batch_size=500)
        Night.objects.filter(pk=night.pk).update(**_at_rest(night.jobs.count()))
    finish_if_done(night.pk, now)
    return list(night.jobs.filter(finished_at=None).values_list("pk", flat=True))


def _watch(night: Night, now: datetime) -> None:
    """Over the cases written to since the last night began, and those falling due."""
    last = Night.objects.filter(pk__lt=night.pk).last()
    began = last and AuditEntry.objects.filter(night=last.pk).order_by("pk").first()
    alarms.watch(alarms.written_to_or_due(began.pk if began else 0, timezone.localdate(now)), now)


def finish_if_done(night_id: int, now: datetime) -> None:
    if Job.objects.filter(night=night_id, finished_at=None).exists():
        return
    with transaction.atomic():
        unfinished = Night.objects.filter(pk=night_id, active=True, planned=True)
        if not unfinished.update(active=None, finished_at=now):
            return
        counts = report(Night.objects.get(pk=night_id))
        text = f"The night ended: {counts['worked']} worked, {counts['failed']} failed"
        log.record(None, "night", text, actor=CASEBOARD, now=now, night=night_id, report=counts)
    from nightdesk import digest  # which reads this module's report

    digest.queue_digests(now)


def _counts(outcomes: Counter[str], rest: dict[str, int], seconds: float) -> dict[str, Any]:
    """A question that a standing permission answered was escalated, but nobody was asked."""
    named = {
        "drafted": outcomes["drafted"],
        "escalated": outcomes["escalated"] + outcomes["handled"],
        "failed": outcomes["failed"],
    }
    return {
        "worked": sum(named.values()),
        **named,
        **rest,
        "asked": outcomes["escalated"],
        "handled": outcomes["handled"],
        "seconds": round(seconds, 3),
    }


def report(night: Night) -> dict[str, Any]:
    groups = list(
        night.jobs.order_by()
        .values("outcome")
        .annotate(
            n=Count("pk"),
            calls=Sum("model_calls"),
            used=Sum("tokens"),
            fell_back=Count("pk", filter=~Q(fallback="")),
        )
    )
    return {
        **_counts(
            Counter({group["outcome"]: group["n"] for group in groups}),
            {"unchanged": night.unchanged, "quiet": night.quiet},
            ((night.finished_at or timezone.now()) - night.started_at).total_seconds(),
        ),
        "model": night.model,
        "model_calls": sum(group["calls"] for group in groups),
        "tokens": int(sum(group["used"] for group in groups)),
        "fell_back": sum(group["fell_back"] for group in groups),
        "gave_up": night.gave_up,
    }


def provider_notice(night: Night, jobs: QuerySet[Job] | None = None) -> str:
    """For the board and the digest. Empty if the provider gave no trouble.

    `jobs` narrows its count to those of the night that the reader may see.
    """
    if not (night.gave_up or night.provider_problem):
        return ""
    trouble = f"{night.gave_up or night.provider_problem}."
    if night.gave_up:
        trouble += " The night stopped using it."
    if count := (night.jobs if jobs is None else jobs).exclude(fallback="").count():
        cases = "1 case" if count == 1 else f"{count:,} cases"
        return f"{trouble} The local model worked {cases} instead, by the same rules."
    return f"{trouble} Any case that was not worked is under Needs you."


def dry_run(now: datetime, *, briefly: bool = False) -> dict[str, Any]:
    """What a night would do, by the rules alone. No model is called and nothing is kept.

    `briefly` is for a page, which must not hold the database while every case is checked.
    """
    with transaction.atomic():
        (catching_up.catch_up_briefly if briefly else catching_up.catch_up)(now)
        cases = [
            {
                "enrollment": case.enrollment.pk,
                "household_id": case.enrollment.household.code,
                "program": case.enrollment.program,
                "kind": question.kind,
                "question": question.text,
                "permission": x.granted_by if (x := permissions.covering(case, now)) else "",
            }
            for batch in batched(_to_work().values_list("pk", flat=True))
            for case in casefile.load(_to_work().filter(pk__in=batch), timezone.localdate(now))
            if (question := case.verdict.question)
        ]
        rest = _at_rest(len(cases))
        transaction.set_rollback(True)
    outcomes = Counter(_foreseen(case) for case in cases)
    return {
        **_counts(outcomes, rest, (timezone.now() - now).total_seconds()),
        "model": hosting.at_night(),
        "model_calls": 0,
        "tokens": 0,
        "fell_back": 0,
        "gave_up": "",
        "cases": cases,
    }


def _foreseen(case: dict[str, Any]) -> str:
    if case["kind"] == "file_packet":
        return "drafted"
    return "handled" if case["permission"] else "escalated"
