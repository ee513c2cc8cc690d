"""Which cases fall due when. It reads the stored verdicts, so catch up first."""

from datetime import date, timedelta

from django.db.models import Case, DateField, F, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce, Greatest

from cases.ledger.actors import Actor
from cases.models import Caseworker, Enrollment, Lane
from cases.models.households import AT_RISK, RANK
from cases.office import board

WATCH = timedelta(days=30)


def caseload(actor: Actor, worker: Caseworker | None, today: date) -> QuerySet[Enrollment]:
    """One row for each card, with those of anyone whom the worker is covering for."""
    rows = board.enrollments(actor, caseworker=worker.pk if worker else None, today=today)
    return rows.filter(lead=None).exclude(lane=Lane.CLOSED)


def due_by(rows: QuerySet[Enrollment], last: date) -> QuerySet[Enrollment]:
    """Everything with a deadline by then, and every at-risk case whatever its dates."""
    soon = rows.filter(Q(act_by__lte=last) | Q(lane__in=AT_RISK))
    return soon.order_by(F("act_by").asc(nulls_last=True), *RANK)


def with_work_day(rows: QuerySet[Enrollment], today: date) -> QuerySet[Enrollment]:
    """Adds `work_on`: the follow-up date of a waiting case, or the day to act by if sooner.

    What is overdue or has no date falls on today, and so does a question with no near deadline.
    """
    now = Value(today, DateField())
    return rows.annotate(
        work_on=Case(
            When(~Q(lane__in=[Lane.QUIET, Lane.WAITING]), act_by__gt=today + WATCH, then=now),
            When(act_by__gte=today, follow_up__gt=F("act_by"), then=F("act_by")),
            default=Greatest(Coalesce("follow_up", "act_by", now), now),
        )
    )


def without_start_date(rows: QuerySet[Enrollment]) -> int:
    """SNAP cases whose interim report, if they owe one, cannot be worked out."""
    return rows.filter(program="snap", starts=None).exclude(ends=None).count()
