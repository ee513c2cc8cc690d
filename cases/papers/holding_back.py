"""Keeping a proof of a cost out of packets, unless the agency asks for it."""

from datetime import datetime

from django.db import transaction

from cases.ledger import standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.models import Document, Role
from cases.rules.names import COST_PROOFS


def hold_back(document: Document, held: bool, *, actor: Actor, now: datetime) -> None:
    actor.require(Role.CASEWORKER)
    if document.household is None or (held and document.kind not in COST_PROOFS):
        raise Refusal("Only a household's proof of a cost can be held back.")
    with transaction.atomic():
        standing.lock(document.household.pk)
        if Document.objects.filter(pk=document.pk, held_back=not held).update(held_back=held):
            text = f"Held back {document}" if held else f"Stopped holding back {document}"
            log.record(
                document.household, "document", text, actor=actor, now=now, document=document.pk
            )
            standing.reassess([document.household.pk], now, rework=True)
    document.held_back = held
