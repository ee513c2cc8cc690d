"""A plain release of information, for a household to sign."""

from datetime import datetime

from django.utils.translation import gettext, gettext_noop

from cases.ledger.actors import Actor
from cases.ledger.audit import looks
from cases.ledger.casefile import Case
from cases.lib import bilingual
from cases.packets import plain_forms
from cases.packets.form_heading import filer

WORDS = (
    gettext_noop("Release of information"),
    gettext_noop(
        "I allow the agency to talk with %(office)s about my household's %(program)s case, and "
        "to give it copies of notices, the dates that are due, what is missing and why a "
        "decision was made. This is so that it can help us get and keep our benefits."
    ),
    gettext_noop("This does not let it sign for me, or use my benefits or my benefit card."),
    gettext_noop(
        "This lasts one year from the day that I sign. I can end it sooner by telling the agency "
        "or the office in writing. I do not have to sign, and my benefits do not depend on it. "
        "The agency may also need its own form."
    ),
)


def hand_out(case: Case, *, actor: Actor, now: datetime) -> bytes:
    who = filer(case)
    names = {"office": who.office_name, "program": who.program_label}

    def in_both(text: str) -> str:
        return bilingual.both(who.language, lambda: gettext(text) % names, "\n")

    title, *paragraphs = map(in_both, WORDS)
    data = plain_forms.request(who, title, paragraphs)
    looks.record(case.enrollment, "Opened the prefilled release", actor=actor, now=now)
    return data
