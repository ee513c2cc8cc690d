"""Time away: a colleague gets the cards and the morning message until a set day."""

from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from cases.ledger import caseworkers
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.models import Caseworker, Role, User
from cases.rules.days import spell

LONGEST = timedelta(days=366)


def is_away(worker: Caseworker, today: date) -> bool:
    return worker.away_until is not None and worker.away_until >= today


@transaction.atomic
def go_away(
    worker: Caseworker, until: date, cover: Caseworker | User, *, actor: Actor, now: datetime
) -> None:
    """An account that has no cases becomes a caseworker by covering."""
    actor.require(Role.CASEWORKER, at=worker.site_id)
    today = timezone.localdate(now)
    if not today <= until <= today + LONGEST:
        raise Refusal("The last day away must be from today to a year from now.")
    if isinstance(cover, User):
        if not Actor.of(cover).may(Role.CASEWORKER):
            raise Refusal(f"{cover} cannot work cases. Choose a caseworker who is here.")
        cover = caseworkers.start_for(cover)
    if cover == worker or cover.site_id != worker.site_id:
        raise Refusal("Choose a colleague at the same pantry.")
    if is_away(cover, today) or (cover.user and not cover.user.is_active):
        raise Refusal(f"{cover} is away too, or has left. Choose someone who is here.")
    Caseworker.objects.filter(pk=worker.pk).update(away_until=until, covered_by=cover)
    # Otherwise the cases of someone whom they were covering for would be nobody's.
    worker.covers.filter(away_until__gte=today).update(covered_by=cover)
    text = f"{worker} is away until {spell(until)}, and {cover} covers"
    log.record(None, "settings", text, actor=actor, now=now)


def come_back(worker: Caseworker, *, actor: Actor, now: datetime) -> None:
    actor.require(Role.CASEWORKER, at=worker.site_id)
    with transaction.atomic():
        Caseworker.objects.filter(pk=worker.pk).update(away_until=None, covered_by=None)
        log.record(None, "settings", f"{worker} is back", actor=actor, now=now)


def set_capacity(worker: Caseworker, cases_a_day: int, *, actor: Actor) -> None:
    actor.require(Role.CASEWORKER, at=worker.site_id)
    Caseworker.objects.filter(pk=worker.pk).update(daily_capacity=cases_a_day)
