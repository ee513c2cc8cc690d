"""The one idempotent `apply`, which resumed sessions and answers with no session both call."""

from datetime import datetime

from django.db import transaction

from cases.decisions.values import EVERYONE
from cases.ledger import effects, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.ledger.questions import covers
from cases.messages import asking, filing
from cases.models import Decision
from cases.rules.kinds import CHOICES, KINDS

OWN_OUTCOME = (
    *("renewed", "already_renewed", "denied", "close", "exempt", "enter_date"),
    *("hearing_won", "hearing_lost"),
)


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
        case = cases.pop(decision.enrollment_id)
        others = [other for other in cases.values() if _also(decision, other)]
        _carry_out(case, decision, now, note)
        for other in others:
            _carry_out(other, _copy(decision, other), now, "")
        _reach_out(case, decision, now)
        standing.reassess([household], now, rework=True)
    return True


def _reach_out(case: Case, decision: Decision, now: datetime) -> None:
    """Only queues: what leaves the office is saved with the answer, and sent after it."""
    if decision.choice in asking.ASKING:
        asking.after_click(decision, now)
    elif decision.choice == "send":
        filing.after_click(decision, case, now)
    elif decision.choice == "noted":
        asking.after_done(decision)


def _also(decision: Decision, other: Case) -> bool:
    """Whether this click answers for another of the household's enrollments too."""
    row, live, verdict = other.enrollment, other.live, other.verdict
    if row.closed_on or (live and live.state == Decision.State.ANSWERED):
        return False
    if decision.choice == "moved_away":
        return True
    if row.lead_id == decision.enrollment_id:
        return decision.choice not in OWN_OUTCOME or EVERYONE in decision.values
    owes = verdict.question is not None and KINDS[verdict.question.kind].household_owes
    return decision.choice == "ask_household" and owes and verdict.wait is None


def _copy(decision: Decision, other: Case) -> Decision:
    row = other.enrollment
    row.decisions.filter(state=Decision.State.OPEN).update(state=Decision.State.SUPERSEDED)
    own = covers(other)
    if decision.choice != "ask_household":
        own |= {key: decision.covers[key] for key in ("gaps", "outstanding")}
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
        parent=decision,
    )


def _carry_out(case: Case, decision: Decision, now: datetime, note: str) -> None:
    detail = effects.store(case, decision, now)
    decision.state = Decision.State.APPLIED
    decision.save(update_fields=["state", "before"])
    log.record(
        case.enrollment,
        "filed" if CHOICES[decision.choice].stores == "filing" else "applied",
        f"{case.enrollment.title}: {decision.done}{detail}",
        actor=Actor(decision.answered_by),
        now=now,
        reason=note,
        decision=decision.pk,
    )
