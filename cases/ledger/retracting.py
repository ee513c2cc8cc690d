"""Taking an answer back, by an audited reversal."""

from datetime import datetime

from django.db import transaction

from cases.ledger import effects, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.models import Decision, Role

GIVEN = (Decision.State.ANSWERED, Decision.State.APPLIED)


def retract_answer(decision_id: int, *, actor: Actor, now: datetime) -> Decision:
    actor.require(Role.CASEWORKER)
    found = Decision.objects.visible_to(actor).filter(pk=decision_id).first()
    if found is None:
        raise Refusal(f"There is no decision {decision_id}.")
    household = found.enrollment.household_id
    with transaction.atomic():
        standing.lock(household)
        click = Decision.objects.get(pk=found.parent_id or found.pk)
        answers = [click, *click.copies.all()]
        for decision in answers:
            _check(decision)
        for decision in answers:
            row = decision.enrollment
            row.decisions.filter(state=Decision.State.OPEN).update(state=Decision.State.SUPERSEDED)
            effects.restore(decision)
            decision.state = Decision.State.UNDONE
            decision.save(update_fields=["state"])
            text = f"{row.title}: undid “{decision.done}”"
            log.record(row, "undone", text, actor=actor, now=now, decision=decision.pk)
        standing.reassess([household], now, rework=True)
    return click


def _check(decision: Decision) -> None:
    if decision.state not in GIVEN:
        raise Refusal("There is nothing to undo: that answer no longer stands.")
    if decision.left_office:
        raise Refusal("That cannot be undone: a message about it has already left the office.")
    later = decision.enrollment.decisions.filter(state__in=GIVEN, pk__gt=decision.pk).last()
    if later:
        raise Refusal(f"First undo the later answer for {later.enrollment.title}: {later.done}.")
