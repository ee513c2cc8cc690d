"""Automatic asking: one standing permission for every routine question, and the early start."""

import logging
from datetime import date, datetime

from django.db import transaction
from django.db.models import QuerySet

from cases.decisions import only_answer, permissions
from cases.ledger import prepared, standing
from cases.ledger.actors import CASEBOARD, Actor
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.lib.refusal import Refusal
from cases.messages import switch
from cases.models import Decision, EarlyStart, Permission, Role, Site
from cases.models.households import RANK

AT_ONCE = 100  # open questions that the click answers. The night does the rest.
logger = logging.getLogger(__name__)


def is_on(site: Site) -> bool:
    return bool(switch.in_force(site.pk))


def is_to_offer(site: Site) -> bool:
    """Until someone chooses, and again if it lapses with the person who turned it on."""
    held = prepared.rows(switch.given, site.pk)
    return not any(map(switch.still_holds, held)) if held else not site.asking_chosen


def turn_on(site: Site, *, actor: Actor, now: datetime) -> int:
    """Returns how many open questions it answered. Turning it on again only answers those."""
    with transaction.atomic():
        _choose(site, actor)
        if actor.user is None:
            raise Refusal("Automatic asking is in a person's name: sign in to turn it on.")
        if not is_on(site):
            _withdraw(site, actor, now)
            site.permissions.create(
                kind=Permission.EVERY,
                choice=only_answer.ASK,
                user=actor.user,
                granted_by=actor.name,
                granted_at=now,
            )
            log.record(None, "granted", "Turned on automatic asking", actor=actor, now=now)
        EarlyStart.objects.get_or_create(site=site)
    return _answer(_open([site.pk])[:AT_ONCE], now, None)


def turn_off(site: Site, *, actor: Actor, now: datetime) -> None:
    """Also the answer No to the offer. Households that were asked still get their reminders."""
    with transaction.atomic():
        _choose(site, actor)
        if _withdraw(site, actor, now):
            EarlyStart.objects.filter(site=site).delete()
            log.record(None, "revoked", "Turned off automatic asking", actor=actor, now=now)


def _choose(site: Site, actor: Actor) -> None:
    """Its write also makes two who choose at once take turns."""
    actor.require(Role.SUPERVISOR, at=site.pk)
    site.asking_chosen = True
    site.save(update_fields=["asking_chosen"])


def _withdraw(site: Site, actor: Actor, now: datetime) -> int:
    return switch.given(site.pk).update(revoked_at=now, revoked_by=actor.name)


def ask_tonight(now: datetime, night: int | None = None) -> None:
    """For the questions that no agent opens: those that came back, or had to wait their turn."""
    _answer(_open([permission.site_id for permission in switch.in_force()]), now, night)


def _open(sites: list[int]) -> QuerySet[Decision, int]:
    found = Decision.objects.filter(
        state=Decision.State.OPEN,
        kind__in=(*only_answer.QUESTIONS, *only_answer.OUTCOMES),
        enrollment__household__site__in=sites,
    )
    ranked = found.order_by(*(f"enrollment__{key}" for key in RANK))
    return ranked.values_list("enrollment__household", flat=True)


def _answer(households: QuerySet[Decision, int], now: datetime, night: int | None) -> int:
    answered = 0
    for household in dict.fromkeys(households):
        try:
            with transaction.atomic():
                answered += _answer_for(household, now, night)
        except Exception:
            logger.exception("Household %s could not be asked. The others go on.", household)
    return answered


def _answer_for(household: int, now: datetime, night: int | None) -> int:
    standing.lock(household)
    cases = standing.household_cases(household, now)
    standing.store(cases, now)
    answered = 0
    for case in cases:
        if not (live := case.live) or live.state != Decision.State.OPEN:
            continue
        if until := only_answer.awaited_until(case):
            answered += _wait_for_them(case, live, until, now, night)
        else:
            answered += permissions.use(
                case, live, actor=CASEBOARD, now=now, night=night, household=cases
            )
    standing.store(cases, now)
    return answered


def _wait_for_them(
    case: Case, decision: Decision, until: date, now: datetime, night: int | None
) -> bool:
    """They have just been asked this very question, so it comes back only if they do not say."""
    held = switch.in_force(case.enrollment.household.site_id)
    for permission in held:
        permissions.answer_with(permission, case, decision, actor=CASEBOARD, now=now, night=night)
        decision.values["until"] = until.isoformat()
        decision.save(update_fields=["values"])
    return bool(held)
