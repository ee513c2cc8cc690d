"""Raising a card for something outside the rules, such as a reply."""

from datetime import datetime

from django.db import transaction

from cases.ledger import standing
from cases.models import Enrollment, Nudge


def nudge(row: Enrollment, kind: str, text: str, now: datetime) -> None:
    """Raises this enrollment's card until a person marks it done."""
    with transaction.atomic():
        standing.lock(row.household_id)
        row.refresh_from_db(fields=["cycle"])
        Nudge.objects.create(enrollment=row, cycle=row.cycle, kind=kind, text=text)
        standing.reassess([row.household_id], now)
