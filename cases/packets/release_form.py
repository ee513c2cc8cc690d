"""A plain release of information, for a household to sign."""

from datetime import datetime

from cases.ledger.actors import Actor
from cases.ledger.audit import looks
from cases.ledger.casefile import Case
from cases.packets import plain_forms
from cases.packets.form_heading import filer
from cases.rules.words import say


def hand_out(case: Case, *, actor: Actor, now: datetime) -> bytes:
    who = filer(case)
    paragraphs = [
        say(
            "I allow the agency to talk with {office} about my household's {program} case, and "
            "to give it copies of notices, the dates that are due, what is missing and why a "
            "decision was made. This is so that it can help us get and keep our benefits.",
            office=who.office_name,
            program=who.program_label,
        ),
        say("This does not let it sign for me, or use my benefits or my benefit card."),
        say(
            "This lasts one year from the day that I sign. I can end it sooner by telling the "
            "agency or the office in writing. I do not have to sign, and my benefits do not "
            "depend on it. The agency may also need its own form."
        ),
    ]
    data = plain_forms.request(who, say("Release of information"), paragraphs)
    looks.record(case.enrollment, "Opened the prefilled release", actor=actor, now=now)
    return data
