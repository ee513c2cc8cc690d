"""A note on a household, which may say that it was reached."""

from datetime import date, datetime

from django.db import transaction
from django.utils import timezone

from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.messages import contacts
from cases.models import Household, Role

LONGEST_NOTE = 5000


def check(text: str) -> None:
    if len(text.strip()) > LONGEST_NOTE:
        raise Refusal(f"A note can be at most {LONGEST_NOTE:,} characters.")


def add_note(
    household: Household, text: str, *, reached: bool, actor: Actor, now: datetime
) -> None:
    actor.require(Role.VOLUNTEER)
    text = text.replace("\x00", "").strip()
    if not text:
        raise Refusal("Type the note first.")
    check(text)
    contact: dict[str, date] = {"last_contact": timezone.localdate(now)} if reached else {}
    with transaction.atomic():
        Household.objects.filter(pk=household.pk).update(last_note=text, **contact)
        log.record(household, "note", text, actor=actor, now=now, reached=reached)
        if reached:
            contacts.heard_from(household, "Spoke to them", now)
