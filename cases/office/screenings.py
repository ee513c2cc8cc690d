"""Keeping that a household was screened: who by, when, and a word for each program."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from cases.ledger import entries, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.entries import Act
from cases.models import Household, Role
from cases.office import new_applications
from cases.rules import fold
from cases.rules.names import PROGRAMS

MAY_QUALIFY, UNLIKELY = "may_qualify", "unlikely"


@transaction.atomic
def record(household: Household, *, actor: Actor, now: datetime) -> dict[str, str]:
    """Returns what was found. A program that they have, or too little is known for, is left out."""
    actor.require(Role.VOLUNTEER, at=household.site_id)
    standing.lock(household.pk)
    household, today = Household.objects.get(pk=household.pk), timezone.localdate(now)
    judged = [x for x in new_applications.options(household, today) if x.judged and not x.held]
    found = {x.program: UNLIKELY for x in judged}
    found |= {x.program: MAY_QUALIFY for x in judged if x.likely}
    last = household.ledger.filter(kind=fold.SCREENED, at__date=today).last()
    if found and not (last and found.items() <= last.data["found"].items()):
        entries.write(Act(actor.name, now).entry(household, fold.SCREENED, found=found))
        text = f"Screened for {', '.join(PROGRAMS[program] for program in found)}"
        log.record(household, "screened", text, actor=actor, now=now)
        standing.reassess([household.pk], now)
    return found
