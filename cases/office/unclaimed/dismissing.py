"""Putting a tip away, and bringing it back."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from cases.ledger import entries, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.entries import Act
from cases.lib.refusal import Refusal
from cases.models import Household, Role
from cases.office.unclaimed import screening


def dismiss(
    household: Household,
    key: str,
    *,
    actor: Actor,
    now: datetime,
    back: bool = False,
    seen: str | None = None,
) -> None:
    """`seen` is the text that the person had in front of them."""
    actor.require(Role.CASEWORKER, at=household.site_id)
    today = timezone.localdate(now)
    with transaction.atomic():
        standing.lock(household.pk)
        rosters = screening.load(Household.objects.filter(pk=household.pk))
        tip = next((x for x in screening.tips(rosters, today) if x.key == key), None)
        if tip is None:
            raise Refusal("That no longer applies: the household's record has changed.")
        if tip.dismissed != back:
            return
        if not back and seen not in (None, tip.text):
            raise Refusal(f"Not dismissed, as it has changed. It now says: {tip.text}")
        others = {x: day for x, day in tip.household.dismissed_tips.items() if x != key}
        claims = {"dismissed_tips": others if back else others | {key: today}}
        entries.state(household, claims, Act(actor.name, now))
        text = f"{'Brought back' if back else 'Dismissed'} the advice “{tip.text}”"
        log.record(household, "advice", text, actor=actor, now=now)
        screening.screen([household.pk], now)
