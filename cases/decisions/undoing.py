"""Taking an answer back, with any message that it queued."""

from datetime import datetime

from django.db import transaction

from cases.decisions import permissions
from cases.decisions.together import CLICK
from cases.ledger import standing
from cases.ledger.actors import Actor
from cases.ledger.retracting import retract_answer
from cases.messages import asking, contacts
from cases.models import Decision
from cases.models.decisions import GIVEN


@transaction.atomic
def undo(decision_id: int, *, actor: Actor, now: datetime) -> Decision:
    for followed in permissions.asked_after(decision_id, actor):
        asking.take_back(retract_answer(followed, actor=actor, now=now), now)
    click = retract_answer(decision_id, actor=actor, now=now)
    asking.take_back(click, now)
    contacts.unbook(click)
    return click


@transaction.atomic
def undo_click(decision_id: int, *, actor: Actor, now: datetime) -> Decision:
    """With all that `answer_household` answered beside it. If one cannot be undone, none is."""
    named = Decision.objects.visible_to(actor).filter(pk=decision_id)
    standing.lock(*named.values_list("enrollment__household", flat=True))
    click = undo(decision_id, actor=actor, now=now)
    if first := click.covers.get(CLICK):
        theirs = Decision.objects.filter(enrollment__household=click.enrollment.household_id)
        for other in theirs.filter(state__in=GIVEN, parent=None, covers__click=first):
            undo(other.pk, actor=actor, now=now)
    return click
