"""Asking on paper."""

import io
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet
from django.utils import timezone
from pypdf import PdfWriter

from cases.ledger import prepared, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.lib.refusal import Refusal
from cases.messages import bad_numbers, bilingual_letters, call_days, chases, composing, contacts
from cases.messages.owed import owed_on
from cases.messages.voice import voice_for
from cases.models import Chase, Contact, Household, Role
from cases.packets.letters import Letter, render_letter

IN_TIME = call_days.NEAR + call_days.NEAREST  # to work, and for a call if it does not
APART = timedelta(days=14)
AT_ONCE = 50


def _unwritten(actor: Actor, today: date) -> QuerySet[Chase]:
    """Requests that no message can carry, where a letter may save a call or is the only way."""
    lately = Q(on__gte=OuterRef("started_on")) | Q(on__gt=today - APART)
    mailed = call_days.letters_to().filter(lately)
    # The call about a nearer deadline will cover the rest.
    nearer = call_days.listed().filter(
        enrollment__household=OuterRef("enrollment__household"),
        enrollment__act_by__lt=today + IN_TIME,
    )
    waiting = Chase.objects.visible_to(actor) & call_days.listed()
    return waiting.filter(
        ~Exists(nearer) | ~bad_numbers.can_call("enrollment__household"),
        ~Exists(mailed),
        no_route=True,
        interview_on=None,
        enrollment__on_hold=False,
        enrollment__household__address__gt="",
    )


def to_write(actor: Actor, today: date) -> list[int]:
    """The ids of the households to write to, nearest deadline first."""
    return prepared.rows(_to_write, actor, today)


def _to_write(actor: Actor, today: date) -> QuerySet[Chase, int]:
    homes = _unwritten(actor, today).values("enrollment__household")
    dated = homes.annotate(due=Min("enrollment__act_by"))
    ordered = dated.order_by(F("due").asc(nulls_last=True), "enrollment__household")
    return ordered.values_list("enrollment__household", flat=True)


def mark_mailed(household_ids: Iterable[int], *, actor: Actor, now: datetime) -> list[Contact]:
    """Only letters that were printed, and that nobody has marked yet."""
    actor.require(Role.CASEWORKER)
    printed, mailed = _unwritten(actor, timezone.localdate(now)).filter(printed=True), []
    for household in Household.objects.visible_to(actor).filter(pk__in=household_ids):
        with transaction.atomic():
            standing.lock(household.pk)
            if printed.filter(enrollment__household=household).exists():
                mailed.append(contacts.log_contact(household, "mailed", actor=actor, now=now))
    return mailed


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
            chases.live().filter(enrollment__household=household).update(printed=True)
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
