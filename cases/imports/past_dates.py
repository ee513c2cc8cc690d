"""What was already overdue when a case came in: most often, only the spreadsheet was behind."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from cases.decisions import menu
from cases.ledger import standing
from cases.ledger.actors import Actor
from cases.lib.refusal import Refusal
from cases.lib.values import parse_date
from cases.models import Enrollment
from cases.models.households import AT_RISK
from cases.rules.periods import is_next_cycle


def to_check(actor: Actor) -> QuerySet[Enrollment]:
    """Past end dates that nobody has answered for, and interim reports nobody has asked about."""
    at_risk = Enrollment.objects.visible_to(actor).filter(lane__in=AT_RISK)
    return at_risk.filter(Q(came_overdue=True) | Q(unchecked=True))


def correct(enrollment_id: int, typed: str, *, actor: Actor, now: datetime) -> None:
    """The table asks for the date of a renewal. A move too small for one only corrects it."""
    ends, today = parse_date(typed), timezone.localdate(now)
    with transaction.atomic():
        row = _still_listed(enrollment_id, actor)
        renewed = ends > today and is_next_cycle(row.ends, ends, today)
        choice = "already_renewed" if renewed else "enter_date"
        menu.act(row.pk, choice, {"ends": ends.isoformat()}, actor=actor, now=now)


def answer(enrollment_id: int, choice: str, *, actor: Actor, now: datetime) -> None:
    with transaction.atomic():
        menu.act(_still_listed(enrollment_id, actor).pk, choice, actor=actor, now=now)


def _still_listed(enrollment_id: int, actor: Actor) -> Enrollment:
    """A table left open must not close a case that a colleague has since renewed."""
    listed = to_check(actor).filter(pk=enrollment_id)
    standing.lock(*listed.values_list("household", flat=True))
    if (row := listed.first()) is None:
        raise Refusal("Someone has already dealt with this case.")
    return row
