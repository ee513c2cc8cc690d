"""The one idempotent `apply`, which resumed sessions and answers with no session both call."""

from datetime import datetime

from django.db import transaction

from cases.decisions import members, permissions
from cases.ledger import doubts, effects, offers, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.ledger.entries import Act
from cases.ledger.questions import covers
from cases.messages import asking, call_days, filing, ladder
from cases.models import Decision, Enrollment
from cases.rules.facts import MATTERS
from cases.rules.kinds import CHOICES, MEMBERS


def apply(decision_id: int, now: datetime, note: str = "") -> bool:
    """Returns whether this call was the one that applied it."""
    household = Decision.objects.values_list("enrollment__household", flat=True).get(pk=decision_id)
    with transaction.atomic():
        standing.lock(household)
        cases = {case.enrollment.pk: case for case in standing.household_cases(household, now)}
        answered = Decision.objects.filter(pk=decision_id, state=Decision.State.ANSWERED)
        decision = answered.select_related("user").first()
        if decision is None:
            return False
        rows = [case.enrollment for case in cases.values()]
        case = cases.pop(decision.enrollment_id)
        others = [x for x in cases.values() if members.also_answers(decision, case, x, rows)]
        own = [case, *cases.values()]
        others = [x for x in others if not permissions.leaves_alone(decision, x, own, now)]
        _carry_out(case, decision, now, note)
        for other in others:
            _carry_out(other, _copy(decision, other), now, "")
        _ask_who_moved(decision, case.enrollment, rows, now)
        _reach_out(case, decision, now)
        standing.reassess([household], now, rework=True)
        to_call = call_days.listed().filter(enrollment__household=household)
        if decision.choice not in asking.ASKING and to_call.exists():
            ladder.climb_one(household, now)  # the answer may have made that call needless
    return True


def _ask_who_moved(
    decision: Decision, row: Enrollment, household: list[Enrollment], now: datetime
) -> None:
    """Nobody said, so only that member's case was closed."""
    if decision.choice != "moved_away" or MEMBERS in decision.values:
        return
    rest = [other for other in household if other != row and not other.closed_on]
    if rest and not members.everyone_moved(decision, row, household):
        act = Act(decision.answered_by, now, decision=decision.pk)
        text = f"{row.member or row.household.name} was recorded as having moved away"
        doubts.raise_card(rest[0], doubts.WHO_MOVED, text, act)


def _reach_out(case: Case, decision: Decision, now: datetime) -> None:
    """Only queues: what leaves the office is saved with the answer, and sent after it."""
    if decision.choice in asking.ASKING and not decision.parent_id:
        asking.after_click(decision, now)
    elif decision.choice == "send":
        filing.after_click(decision, case, now)
    elif decision.choice == "noted":
        asking.after_done(decision)


def _copy(decision: Decision, other: Case) -> Decision:
    row, other = other.enrollment, _in_step(decision, other)
    row.decisions.filter(state=Decision.State.OPEN).update(state=Decision.State.SUPERSEDED)
    own = covers(other)
    if decision.choice != "ask_household":
        own |= {k: x for k, x in decision.covers.items() if k in ("gaps", "outstanding", "plain")}
    return Decision.objects.create(
        enrollment=row,
        cycle=row.cycle,
        obligation=other.verdict.obligation_key,
        kind=other.verdict.question.kind if other.verdict.question else Decision.MENU,
        covers=own,
        packet_id=decision.packet_id,
        state=Decision.State.ANSWERED,
        opened_at=decision.opened_at,
        choice=decision.choice,
        values=decision.values,
        answered_at=decision.answered_at,
        answered_by=decision.answered_by,
        user=decision.user,
        parent_id=decision.parent_id or decision.pk,
    )


def _in_step(decision: Decision, other: Case) -> Case:
    """A copy is about the same thing as its click, whatever that member's card shows."""
    kind = decision.obligation.partition(":")[0]
    if decision.choice == "ask_household":
        return other
    if kind not in MATTERS:
        return other.with_verdict(other.verdict.period)
    same = (x for x in other.verdict.each if x.obligation_key.startswith(kind))
    worth = decision.choice in offers.OF_A_CHANGE and offers.worth_reporting(other)
    return other.with_verdict(worth or next(same, other.verdict))


def _carry_out(case: Case, decision: Decision, now: datetime, note: str) -> None:
    detail = effects.store(case, decision, now)
    decision.state = Decision.State.APPLIED
    decision.save(update_fields=["state"])
    log.record(
        case.enrollment,
        "filed" if CHOICES[decision.choice].stores == "filing" else "applied",
        f"{case.enrollment.title}: {decision.done}{detail}",
        actor=Actor(decision.answered_by),
        now=now,
        reason=note,
        decision=decision.pk,
    )
