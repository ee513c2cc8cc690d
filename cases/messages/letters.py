"""Asking on paper."""

import io
from collections.abc import Iterable
from datetime import datetime

from pypdf import PdfWriter

from cases.ledger import standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.lib.refusal import Refusal
from cases.messages import bilingual_letters, composing
from cases.messages.owed import owed_on
from cases.messages.voice import voice_for
from cases.models import Household, Role
from cases.packets.letters import Letter, render_letter


def print_letters(households: Iterable[Household], *, actor: Actor, now: datetime) -> bytes:
    """One PDF. Printing reaches nobody: a person says when a letter is mailed."""
    actor.require(Role.CASEWORKER)
    writer = PdfWriter()
    for household in households:
        cases = standing.household_cases(household.pk, now)
        owed = owed_on(cases, voice_for(household))
        if owed.items or owed.interviews:
            writer.append(io.BytesIO(render_letter(_letter(household, cases, now))))
            log.record(household, "viewed", "Opened a letter to them", actor=actor, now=now)
    if not writer.pages:
        raise Refusal("There is nothing to ask for, so there is no letter to print.")
    out = io.BytesIO()
    writer.write(out)
    return out.getvalue()


def _letter(household: Household, cases: list[Case], now: datetime) -> Letter:
    return bilingual_letters.letter(
        household.site_id,
        voice_for(household),
        lambda x: composing.letter(household, owed_on(cases, x), now),
    )
