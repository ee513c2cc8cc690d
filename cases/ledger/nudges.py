"""Raising a card for something outside the rules, such as a reply."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from cases.ledger import entries, retracting, standing
from cases.models import Enrollment, Nudge


def nudge(
    row: Enrollment,
    kind: str,
    text: str,
    now: datetime,
    *,
    from_household: bool = False,
    filing: int | None = None,
) -> None:
    """Raises this enrollment's card until a person marks it done.

    `filing` is the answer whose packet may not have arrived.
    """
    with transaction.atomic():
        standing.lock(row.household_id)
        row.refresh_from_db(fields=["cycle"])
        row.nudges.create(
            cycle=row.cycle,
            kind=kind,
            text=text,
            raised_on=timezone.localdate(now),
            from_household=from_household,
            filing_id=filing,
        )
        standing.reassess([row.household_id], now)


def withdraw(raised: QuerySet[Nudge], household_id: int, now: datetime) -> None:
    """Cards that the desk no longer has a reason for. Call with the household locked."""
    if retracting.rows(raised, entries.by_the_desk(now)):
        standing.reassess([household_id], now, rework=True)
