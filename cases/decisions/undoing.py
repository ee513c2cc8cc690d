"""Taking an answer back, with any message that it queued."""

from datetime import datetime

from django.db import transaction

from cases.ledger.actors import Actor
from cases.ledger.retracting import retract_answer
from cases.messages import asking, contacts
from cases.models import Decision


@transaction.atomic
def undo(decision_id: int, *, actor: Actor, now: datetime) -> Decision:
    click = retract_answer(decision_id, actor=actor, now=now)
    asking.take_back(click, now)
    contacts.unbook(click)
    return click
