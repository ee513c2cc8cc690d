"""A letter or paper that is sent again adds nothing, even once the office has corrected it."""

import hashlib
from datetime import datetime
from typing import Any

from django.db import transaction

from cases.ledger import entries, standing
from cases.ledger.actors import Actor
from cases.ledger.entries import Act
from cases.models import Household
from cases.rules import fold


def digest(said: object, file: bytes = b"") -> str:
    return hashlib.sha256(ascii(said).encode() + file).hexdigest()


def earlier(household: Household, posted: str) -> dict[str, Any] | None:
    """What was kept about the first."""
    seen = household.ledger.filter(kind=fold.SEEN, data__posted=posted)
    return seen.values_list("data", flat=True).first()


@transaction.atomic
def keep(household: Household, posted: str, *, actor: Actor, now: datetime, **data: Any) -> None:
    standing.lock(household.pk)
    act = Act(actor.name, now, fold.DESK)
    entries.write(act.entry(household, fold.SEEN, posted=posted, **data))
