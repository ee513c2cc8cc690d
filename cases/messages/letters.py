"""Asking on paper."""

import io
from collections.abc import Iterable
from datetime import datetime

from pypdf import PdfWriter

from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.messages import composing
from cases.messages.owed import owed_by
from cases.models import Household, Role
from cases.packets.letters import render_letter


def print_letters(households: Iterable[Household], *, actor: Actor, now: datetime) -> bytes:
    """One PDF. Printing reaches nobody: a person says when a letter is mailed."""
    actor.require(Role.CASEWORKER)
    writer = PdfWriter()
    for household in households:
        owed = owed_by(household, now)
        if owed.items or owed.interviews:
            writer.append(io.BytesIO(render_letter(composing.letter(household, owed, now))))
            log.record(household, "viewed", "Opened a letter to them", actor=actor, now=now)
    if not writer.pages:
        raise Refusal("There is nothing to ask for, so there is no letter to print.")
    out = io.BytesIO()
    writer.write(out)
    return out.getvalue()
