"""Answers that nobody asked for: the card's menu, and news about a waiting case."""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from cases.decisions import answering
from cases.decisions.applying import apply
from cases.decisions.members import OWN_OUTCOME, picked
from cases.ledger import standing
from cases.ledger.actors import Actor
from cases.ledger.casefile import Case
from cases.ledger.offers import ALWAYS as ALWAYS
from cases.ledger.offers import OF_A_CHANGE, owes_the_form, speaking_to, worth_reporting
from cases.ledger.offers import offered as offered
from cases.ledger.offers import older_packet as older_packet
from cases.ledger.questions import covers
from cases.lib.refusal import Refusal
from cases.models import Decision, Enrollment, Role
from cases.rules.kinds import CHOICES, MEMBERS, PORTAL
from cases.rules.obligations import renewal_form


def _repeats(case: Case, choice: str, values: Mapping[str, str]) -> bool:
    """A command given twice. The same news on another day or letter is new."""
    last = case.last_answer
    return (
        last is not None
        and last.choice == choice
        and CHOICES[choice].stores != "closure"  # it has been reopened since
        and values.items() <= last.values.items()
        and timezone.localdate(last.answered_at) == case.today
        and last.covers.get("letters") == covers(case)["letters"]
        and choice not in OF_A_CHANGE
    )


def _obligation(case: Case, choice: str) -> str:
    """A household can file weeks before its case is at risk."""
    early = choice == "filed_themselves" and case.verdict.obligation is None
    form = renewal_form(case.facts) if early else None
    return form.key if form else case.verdict.obligation_key


def _subject(row: Enrollment, choice: str, values: Mapping[str, str]) -> int:
    """An outcome is saved on the card that was pressed, or on those that were ticked."""
    if choice not in OWN_OUTCOME:
        return row.lead_id or row.pk
    chosen = picked(row, values.get(MEMBERS, ""))
    return chosen[0] if chosen and row.pk not in chosen else row.pk


def press(
    decision_id: int,
    choice: str,
    values: Mapping[str, str],
    *,
    actor: Actor,
    now: datetime,
    card: int | None = None,
    seen: str | None = None,
) -> Decision:
    """A question's button, on this enrollment's card. Members on one letter share the question."""
    with transaction.atomic():
        visible = Decision.objects.visible_to(actor).filter(pk=decision_id)
        standing.lock(*visible.values_list("enrollment__household", flat=True))
        asked = visible.filter(state=Decision.State.OPEN).first()
        if asked and choice in OWN_OUTCOME and choice in asked.choices:
            row = Enrollment.objects.get(pk=card or asked.enrollment_id)
            if _subject(row, choice, values) != asked.enrollment_id:
                return act(row.pk, choice, values, actor=actor, now=now, seen=seen)
    return answering.answer(decision_id, choice, values, actor=actor, now=now, ask=seen is not None)


def act(
    enrollment_id: int,
    choice: str,
    values: Mapping[str, str] | None = None,
    *,
    actor: Actor,
    now: datetime,
    seen: str | None = None,
) -> Decision:
    """`seen` is the version of the case on the person's page. Only a page is asked to confirm."""
    actor.require(Role.CASEWORKER)
    row = Enrollment.objects.visible_to(actor).filter(pk=enrollment_id).first()
    if row is None:
        raise Refusal(f"There is no enrollment {enrollment_id}.")
    with transaction.atomic():
        standing.lock(row.household_id)
        cases = {c.enrollment.pk: c for c in standing.household_cases(row.household_id, now)}
        case = cases[row.pk]
        if seen is not None and seen != case.version:
            raise answering.changed(row, "since you opened it")
        case = cases[_subject(case.enrollment, choice, values or {})]
        last, question = case.last_answer, case.verdict.question
        # A member who shares a card has its buttons too.
        shared = question.choices if question and case.enrollment.lead_id else ()
        busy = case.live is not None and case.live.state == Decision.State.ANSWERED
        if choice in OF_A_CHANGE and not busy and worth_reporting(case):
            shared = OF_A_CHANGE
        if typed_in := PORTAL in (values or {}) and owes_the_form(case):
            shared = ("filed",)
        like = "call_back" if choice == "book_visit" else choice  # a visit is a hold with a date
        if like not in (*offered(case), *shared) or (
            seen is None and _repeats(case, choice, values or {})
        ):
            who = f" {last.answered_by} last chose: {last.done}." if last else ""
            raise answering.Outdated(f"Not saved: that is not a choice for this case now.{who}")
        case = speaking_to(case, like)
        older = older_packet(case) if choice == "filed" and not typed_in else None
        return give(case, choice, values or {}, actor, now, older=older, ask=seen is not None)


def give(
    case: Case,
    choice: str,
    values: Mapping[str, str],
    actor: Actor,
    now: datetime,
    *,
    older: Decision | None = None,
    ask: bool = False,
) -> Decision:
    """Records and applies a choice that the case can take. Call with the household locked."""
    row = case.enrollment
    row.decisions.filter(state=Decision.State.OPEN).update(state=Decision.State.SUPERSEDED)
    decision = Decision.objects.create(
        enrollment=row,
        cycle=row.cycle,
        obligation=_obligation(case, choice),
        kind=Decision.MENU,
        choices=[choice],
        covers=older.covers if older else covers(case),
        packet_id=older.packet_id if older else None,
        opened_at=now,
    )
    answering.record(case, decision, choice, values, actor, now, ask=ask)
    apply(decision.pk, now)
    decision.refresh_from_db()
    return decision
