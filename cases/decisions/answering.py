"""A click: records one answer, and leaves applying it to the worker that holds the session."""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from cases.decisions.values import ask_if_unusual, clean
from cases.ledger import changes, questions, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.lib.refusal import Refusal
from cases.models import Decision, Enrollment, Role
from cases.rules.facts import FILING_CHOICES
from cases.rules.kinds import CHOICES, SURE


class Outdated(Refusal):
    """The card is no longer the one that the person saw: show them the fresh one."""


def answer(
    decision_id: int,
    choice: str,
    values: Mapping[str, str] | None = None,
    *,
    actor: Actor,
    now: datetime,
    reason: str = "",
    ask: bool = False,
) -> Decision:
    """With `ask`, an unusual date raises `Unsure`. Without, it is saved and becomes a card."""
    actor.require(Role.CASEWORKER)
    visible = Decision.objects.visible_to(actor).select_related("enrollment")
    found = visible.filter(pk=decision_id).first()
    if found is None:
        raise Refusal(f"There is no decision {decision_id}.")
    household = found.enrollment.household_id
    with transaction.atomic():
        standing.lock(household)
        cases = standing.household_cases(household, now)
        questions.carry_over(cases)
        case = next(case for case in cases if case.enrollment.pk == found.enrollment_id)
        if live := still_asked(case, decision_id, choice):
            record(case, live, choice, values or {}, actor, now, reason, ask=ask)
        standing.store(cases, now, rework=live is None)
    if live:
        return live
    raise outdated(visible.get(pk=decision_id))


def still_asked(case: Case, decision_id: int, choice: str) -> Decision | None:
    """The decision, if it is open and the case is as it was when it was asked."""
    live = case.live
    asked = (decision_id, Decision.State.OPEN, case.verdict.fingerprint)
    if live is None or (live.pk, live.state, live.fingerprint) != asked:
        return None
    if choice not in live.choices:
        raise Refusal(f"{choice} is not a choice here. Choose {' or '.join(live.choices)}.")
    return live


def record(
    case: Case,
    decision: Decision,
    choice: str,
    typed: Mapping[str, str],
    actor: Actor,
    now: datetime,
    reason: str = "",
    *,
    ask: bool = False,
) -> None:
    """Call with the household locked. The UPDATE's condition makes one of two clicks win."""
    check_who_may(choice, actor)
    values = clean(case, choice, typed)
    if ask:
        ask_if_unusual(case, choice, values, typed.get(SURE, ""))
    fields = {
        "state": Decision.State.ANSWERED,
        "choice": choice,
        "values": values,
        "answered_at": now,
        "answered_by": actor.name,
        "user": actor.user,
        "covers": _narrowed(decision, choice),
    }
    if not Decision.objects.filter(pk=decision.pk, state=Decision.State.OPEN).update(**fields):
        raise outdated(Decision.objects.get(pk=decision.pk))
    for name, value in fields.items():
        setattr(decision, name, value)
    log.record(
        case.enrollment,
        "answered",
        f"{case.enrollment.title}: chose “{CHOICES[choice].label}”",
        actor=actor,
        now=now,
        reason=reason or decision.question,
        decision=decision.pk,
        choice=choice,
        values=decision.values,
    )


def check_who_may(choice: str, actor: Actor) -> None:
    if choice in FILING_CHOICES:
        actor.require_person("Filing, or saying that something was filed,")


def _narrowed(decision: Decision, choice: str) -> dict[str, object]:
    """Only asking covers every gap, and only a packet can leave proofs outstanding."""
    covers = dict(decision.covers)
    if choice not in ("ask_household", "filed", "send"):
        covers |= {"gaps": covers["asked"], "outstanding": []}
    if decision.packet and decision.packet.plain:
        covers["plain"] = True
    return covers


def outdated(decision: Decision) -> Outdated:
    if decision.state in (Decision.State.ANSWERED, Decision.State.APPLIED):
        at = timezone.localtime(decision.answered_at)
        label = CHOICES[decision.choice].label
        when = f"{at:%b %d at %I:%M %p}"
        return Outdated(f"{decision.answered_by} already answered this with “{label}” on {when}.")
    return changed(decision.enrollment, "since that question")


def changed(row: Enrollment, since: str) -> Outdated:
    return Outdated(f"Not saved: this case has changed {since}. {changes.latest(row)}".strip())
