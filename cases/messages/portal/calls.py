"""Bringing a household's page to its caseworker's attention."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from cases.ledger import nudges, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.values import tidy
from cases.messages import calls
from cases.messages.contacts import heard_from
from cases.messages.portal import limits
from cases.models import Enrollment, Household, Link
from cases.models.households import AT_RISK, RANK

HOUSEHOLD = Actor("The household")
LONGEST_NOTE = 300
LONGEST_TITLE = 200


def ask_for_call(link: Link, note: str, now: datetime) -> bool:
    """False once the day's requests are used up."""
    note = tidy(note)[:LONGEST_NOTE]
    text = "They asked for a call" + (f": “{note}”" if note else "")
    with transaction.atomic():
        standing.lock(link.household_id)
        if not limits.allow(link, "call", now):
            return False
        heard_from(link.household, "Asked for a call", now)
        log.record(link.household, "household_page", text, actor=HOUSEHOLD, now=now)
        calls.ask_for_call(link.household, text, now)
    return True


def tell_once(household: Household, kind: str, text: str, now: datetime) -> None:
    """Two taps raise one card. Call with the household locked."""
    cases = standing.household_cases(household.pk, now)
    if not any(x.text == text for case in cases for x in case.facts.open_nudges):
        tell_caseworker(household, kind, text, now)


def tell_caseworker(
    household: Household, kind: str, text: str, now: datetime, row: Enrollment | None = None
) -> None:
    """Raises that enrollment's card, or else the household's most urgent one. With none, a task."""
    cards = household.enrollments.filter(closed_on=None, lead=None).order_by(*RANK)
    row = row or cards.filter(lane__in=AT_RISK).first() or cards.first()
    with transaction.atomic():
        standing.lock(household.pk)
        log.record(household, "household_page", text, actor=HOUSEHOLD, now=now)
        if row:
            nudges.nudge(row, kind, text, now, from_household=True)
        else:
            today = timezone.localdate(now)
            title = Truncator(f"From their page: {text}").chars(LONGEST_TITLE)
            new = {"site": household.site, "caseworker": household.caseworker}
            days = {"planned_on": today, "first_on": today}
            household.tasks.get_or_create(title=title, done_on=None, defaults=new | days)
