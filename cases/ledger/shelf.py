"""The bulk list: items past their last remedy, and doubts that have no deadline."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from cases.ledger import entries, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.entries import Act
from cases.lib.refusal import Refusal
from cases.models import Enrollment, Entry, Role
from cases.rules import fold


def listed(actor: Actor) -> QuerySet[Enrollment]:
    return Enrollment.objects.visible_to(actor).filter(shelved=True)


def clear(entry_id: int, *, put_back: bool, actor: Actor, now: datetime) -> None:
    """Takes one line off the list. With `put_back`, what it names is open again."""
    actor.require(Role.CASEWORKER)
    entry = Entry.objects.visible_to(actor).filter(pk=entry_id, kind=fold.SHELVED).first()
    if entry is None or (row := entry.enrollment) is None:
        raise Refusal("That line is no longer on the list.")
    with transaction.atomic():
        standing.lock(row.household_id)
        if entry not in entries.record_of(row).open(fold.SHELVED):
            raise Refusal(f"Someone has already dealt with {row}.")
        act, lines = Act(actor.name, now), ". ".join(entry.data["lines"])
        kind = fold.RETRACTED if put_back and entry.names else fold.SETTLED
        flag = {"flag": f"{row.flag}\n{lines}".strip()} if put_back and not entry.names else {}
        entries.write(act.entry(row, kind, flag, {"entries": [entry.pk]}))
        text = f"{row.title}: {'put back on the board' if put_back else 'nothing more to do'}"
        log.record(row, "edited", text, actor=actor, now=now, reason=lines)
        standing.reassess([row.household_id], now, rework=True)
