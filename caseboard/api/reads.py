"""Putting a token's reading on record: once a day for each list or household, as it may poll."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from cases.imports.exporting import whose
from cases.ledger.actors import Actor
from cases.ledger.audit import log, looks
from cases.models import AuditEntry, Household, Site


def _today(actor: Actor, now: datetime) -> QuerySet[AuditEntry]:
    midnight = timezone.localtime(now).replace(hour=0, minute=0, second=0, microsecond=0)
    return AuditEntry.objects.filter(actor=actor.name[:300], at__gte=midnight)


def of_a_list(name: str, actor: Actor, site: Site | None) -> None:
    now, text = timezone.now(), f"Read the {name} of {whose(actor, site)} through the web API."
    if not _today(actor, now).filter(chain=log.OFFICE, payload__text=text).exists():
        looks.record(None, text, actor=actor, now=now)


def of_a_household(household: Household, actor: Actor) -> None:
    """Not if its timeline shows this token today already."""
    now = timezone.now()
    if not _today(actor, now).filter(chain__household=household).exists():
        looks.record(household, "Read this household through the web API", actor=actor, now=now)
