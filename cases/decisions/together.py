"""Answering several like cards at once. Each is still its own click, checked and undone alone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction
from django.db.models import Count, QuerySet

from cases.decisions import answering
from cases.decisions.answering import Outdated, answer
from cases.decisions.members import OWN_OUTCOME
from cases.ledger import prepared, questions, standing
from cases.ledger.actors import Actor
from cases.lib.refusal import Refusal
from cases.models import Decision, Lane, Role
from cases.models.households import RANK
from cases.rules.kinds import CHOICES, EVERYONE, KINDS

MOST = 100
CLICK = "click"  # in `covers`: the first decision of those that one click answered
_FOR_EVERY_CASE = ("acceptance", "refusal", "income")  # these write to the household itself


@dataclass
class Result:
    answered: int = 0
    changed: list[Decision] = field(default_factory=list)  # since the person saw them: left alone


def choices(kind: str) -> list[str]:
    """Those that change no record and need nothing typed: the rest want a look at each case."""
    offered = KINDS[kind].choices if kind in KINDS and kind != "file_packet" else ()
    return [name for name in offered if not (CHOICES[name].stores or CHOICES[name].values)]


def _open(actor: Actor) -> QuerySet[Decision]:
    return Decision.objects.visible_to(actor).filter(
        state=Decision.State.OPEN, enrollment__lane=Lane.NEEDS_YOU
    )


def groups(actor: Actor) -> dict[str, int]:
    """The kinds that have several open cards, largest first."""
    counts = prepared.rows(_kinds, actor)
    return {kind: count for kind, count, _ in counts if count > 1 and choices(kind)}


def across_households(actor: Actor) -> int:
    """How many cases share a question with another household. Its own card asks one only once."""
    counts = prepared.rows(_kinds, actor)
    return sum(count for kind, count, homes in counts if homes > 1 and choices(kind))


def _kinds(actor: Actor) -> QuerySet[Decision, tuple[str, int, int]]:
    asked = _open(actor).exclude(kind="call_household")  # each call has its own outcome
    homes = Count("enrollment__household", distinct=True)
    return asked.values_list("kind").annotate(n=Count("pk"), homes=homes).order_by("-n", "kind")


def like(kind: str, actor: Actor) -> QuerySet[Decision]:
    found = _open(actor).filter(kind=kind).select_related("enrollment__household")
    return found.order_by(*(f"enrollment__{key}" for key in RANK))


def answer_all(
    decision_ids: Iterable[int], kind: str, choice: str, *, actor: Actor, now: datetime
) -> Result:
    actor.require(Role.CASEWORKER)
    ids = set(decision_ids)
    if not 1 <= len(ids) <= MOST:
        raise Refusal(f"Tick at least one card, and at most {MOST}.")
    if choice not in choices(kind):
        raise Refusal("That answer is given one card at a time, on the board.")
    visible = Decision.objects.visible_to(actor).select_related("enrollment__household")
    decisions = list(visible.filter(pk__in=ids, kind=kind))
    if len(decisions) < len(ids):
        raise Refusal("Nothing was saved: those cards do not all ask this question. Look again.")
    # Asking a household covers all that it owes, so a second card would ask it twice.
    once_a_household = choice == "ask_household" and KINDS[kind].household_owes
    result, asked = Result(), set()
    for decision in decisions:
        household = decision.enrollment.household_id
        try:
            if not (once_a_household and household in asked):
                answer(decision.pk, choice, actor=actor, now=now)
        except Outdated:
            result.changed.append(decision)
        else:
            result.answered += 1
            asked.add(household)
    return result


def answer_household(
    decision_ids: Iterable[int],
    choice: str,
    values: Mapping[str, str] | None = None,
    *,
    actor: Actor,
    now: datetime,
    ask: bool = False,
) -> list[Decision]:
    """One click on a question that several of a household's cases ask. All are saved, or none."""
    actor.require(Role.CASEWORKER)
    ids, typed = set(decision_ids), dict(values or {})
    typed |= {EVERYONE: "yes"} if choice in OWN_OUTCOME else {}  # who shares each one's line
    visible = Decision.objects.visible_to(actor).select_related("enrollment")
    found = list(visible.filter(pk__in=ids))
    households = {decision.enrollment.household_id for decision in found}
    if len(found) < len(ids) or len(households) != 1:
        raise Refusal("Nothing was saved: those questions are not one household's. Look again.")
    with transaction.atomic():
        standing.lock(household := households.pop())
        cases = standing.household_cases(household, now)
        questions.carry_over(cases)
        by_id = {case.enrollment.pk: case for case in cases}
        asked = [answering.still_asked(by_id[x.enrollment_id], x.pk, choice) for x in found]
        stale = [x.pk for x, live in zip(found, asked, strict=True) if live is None]
        given = [] if stale else [live for live in asked if live]
        if given and CHOICES[choice].stores in _FOR_EVERY_CASE:
            del given[1:]
        for live in given:
            live.covers[CLICK] = given[0].pk
            # Only a click's first answer asks the household, for itself and its copies.
            if choice == "ask_household" and live is not given[0]:
                live.parent = given[0]
                live.save(update_fields=["parent"])
            answering.record(by_id[live.enrollment_id], live, choice, typed, actor, now, ask=ask)
        standing.store(cases, now, rework=bool(stale))
    if stale:
        raise answering.outdated(visible.get(pk=stale[0]))
    return given
