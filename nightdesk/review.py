"""A night as one person may see it. A night serves every site; a person often has one."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum

from cases.ledger.actors import Actor
from cases.lib.batches import batched
from cases.models import AuditEntry, Enrollment, Site
from nightdesk import nights
from nightdesk.models import Job, Night

# Named as in `nights.report`.
_TALLY = {
    "cases": Count("pk"),
    "done": Count("finished_at"),
    "worked": Count("pk", filter=~Q(outcome="")),
    "drafted": Count("pk", filter=Q(outcome="drafted")),
    "escalated": Count("pk", filter=Q(outcome__in=("escalated", "handled"))),
    "asked": Count("pk", filter=Q(outcome="escalated")),
    "handled": Count("pk", filter=Q(outcome="handled")),
    "failed": Count("pk", filter=Q(outcome="failed")),
    "fell_back": Count("pk", filter=~Q(fallback="")),
    "calls": Sum("model_calls", default=0),
    "used": Sum("tokens", default=0),
}
_RENAMED = {"calls": "model_calls", "used": "tokens"}


def sees_everything(actor: Actor) -> bool:
    return actor.all_sites or not Site.objects.exclude(pk=actor.site.pk).exists()


def _named(counts: dict[str, Any]) -> dict[str, int]:
    return {_RENAMED.get(name, name): int(counts.get(name, 0)) for name in _TALLY}


def tally(jobs: QuerySet[Job]) -> dict[str, int]:
    return _named(jobs.aggregate(**_TALLY))


def jobs_of(night: Night, actor: Actor) -> QuerySet[Job]:
    return Job.objects.visible_to(actor).filter(night=night)


def tallies(shown: Iterable[Night], actor: Actor) -> list[tuple[Night, dict[str, int]]]:
    shown = list(shown)
    groups = Job.objects.visible_to(actor).filter(night__in=shown).order_by().values("night")
    found = {group["night"]: dict(group) for group in groups.annotate(**_TALLY)}
    return [(night, _named(found.get(night.pk, {}))) for night in shown]


def report(night: Night, actor: Actor) -> dict[str, Any]:
    """The counts of cases at rest are kept for all sites together, so one site gets none."""
    whole = nights.report(night)
    shared = {name: whole[name] for name in ("model", "seconds", "gave_up")}
    return {
        "night": night.pk,
        "started_at": night.started_at,
        "finished_at": night.finished_at,
        **(whole if sees_everything(actor) else shared),
        **tally(jobs_of(night, actor)),
    }


def steps(night: Night, jobs: Iterable[Job]) -> dict[int | None, list[AuditEntry]]:
    """Each of these cases' tool calls so far, by enrollment."""
    entries = AuditEntry.objects.filter(
        night=night.pk,
        chain__household__in={job.enrollment.household_id for job in jobs},
        enrollment__isnull=False,
    )
    found = defaultdict(list)
    for entry in entries.order_by("pk"):
        found[entry.enrollment].append(entry)
    return found


def dry_run(actor: Actor, now: datetime) -> list[dict[str, Any]]:
    """The cases that a night would work, in its order."""
    cases = nights.dry_run(now, briefly=True)["cases"]
    own = {
        pk
        for batch in batched(case["enrollment"] for case in cases)
        for pk in Enrollment.objects.visible_to(actor)
        .filter(pk__in=batch)
        .values_list("pk", flat=True)
    }
    return [case for case in cases if case["enrollment"] in own]
