"""Answers that nobody asked for: the card's menu, and news about a waiting case."""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from cases.decisions import answering
from cases.decisions.applying import OWN_OUTCOME, apply
from cases.ledger import standing
from cases.ledger.actors import Actor
from cases.ledger.casefile import Case
from cases.ledger.questions import covers
from cases.lib.refusal import Refusal
from cases.models import Decision, Enrollment, Role
from cases.rules import agency
from cases.rules.kinds import AGENCY_KINDS
from cases.rules.obligations import form_filing, renewal_form

ALWAYS = ("enter_date", "moved_away", "close")


def offered(case: Case) -> list[str]:
    """In the order that they are shown."""
    verdict, wait = case.verdict, case.verdict.wait
    if case.enrollment.closed_on or (case.live and case.live.state == Decision.State.ANSWERED):
        return []
    filed = form_filing(case.facts) is not None
    asks_agency = verdict.question is not None and verdict.question.kind in AGENCY_KINDS
    denial = agency.denial(case.facts)
    denied = denial is not None and denial.stands
    appealed = denial is not None and denial.appealed
    interview = "none" if denied else verdict.interview.state
    # An interview belongs to the renewal, not to an interim report or a flag in mid-year.
    renewing = filed or verdict.obligation_key.startswith("form") or interview != "unscheduled"
    when = {
        "ask_about_letter": verdict.coming_up,
        "renewed": filed,
        "denied": verdict.at_risk and not denied,
        "request_hearing": denial is not None
        and denial.state == "rescuing"
        and case.today <= denial.deadlines[-1].legal_date,
        "hearing_won": appealed,
        "hearing_lost": appealed,
        "shutoff_settled": bool(agency.pending_shutoff(case.facts)),
        "interview_scheduled": renewing and interview not in ("none", "done"),
        "interview_done": (filed and interview == "unscheduled")
        or interview in ("scheduled", "missed"),
        "interview_missed": (filed and interview == "unscheduled") or interview == "scheduled",
        "resume": wait is not None and wait.on in ("household", "hold", "check"),
        "call_back": verdict.at_risk and not (asks_agency and wait),
        "already_renewed": not filed,
        "filed_themselves": verdict.obligation is not None or verdict.coming_up,
        "filed": older_packet(case) is not None,
        "reapply": denied and not appealed,
    }
    return [*(choice for choice, possible in when.items() if possible), *ALWAYS]


def older_packet(case: Case) -> Decision | None:
    """A packet that someone may have taken to the agency before the case changed."""
    if case.verdict.obligation is None or (case.live and case.live.packet_id):
        return None
    return (
        case.last_packet
        if case.last_packet and case.last_packet.obligation == case.verdict.obligation_key
        else None
    )


def _repeats(case: Case, choice: str, values: Mapping[str, str]) -> bool:
    """A double click, or a colleague's. The same news on another day or letter is new."""
    last = case.last_answer
    return (
        last is not None
        and last.choice == choice
        and values.items() <= last.values.items()
        and timezone.localdate(last.answered_at) == case.today
        and last.covers.get("letters") == covers(case)["letters"]
    )


def _obligation(case: Case, choice: str) -> str:
    """A household can file weeks before its case is at risk."""
    early = choice == "filed_themselves" and case.verdict.obligation is None
    form = renewal_form(case.facts) if early else None
    return form.key if form else case.verdict.obligation_key


def act(
    enrollment_id: int,
    choice: str,
    values: Mapping[str, str] | None = None,
    *,
    actor: Actor,
    now: datetime,
) -> Decision:
    actor.require(Role.CASEWORKER)
    row = Enrollment.objects.visible_to(actor).filter(pk=enrollment_id).first()
    if row is None:
        raise Refusal(f"There is no enrollment {enrollment_id}.")
    with transaction.atomic():
        standing.lock(row.household_id)
        cases = {c.enrollment.pk: c for c in standing.household_cases(row.household_id, now)}
        case = cases[row.pk]
        if case.enrollment.lead_id and choice not in OWN_OUTCOME:
            case = cases[case.enrollment.lead_id]
        last = case.last_answer
        if choice not in offered(case) or _repeats(case, choice, values or {}):
            who = f" {last.answered_by} last chose: {last.done}." if last else ""
            raise answering.Outdated(f"Not saved: that is not a choice for this case now.{who}")
        row = case.enrollment
        row.decisions.filter(state=Decision.State.OPEN).update(state=Decision.State.SUPERSEDED)
        older = older_packet(case) if choice == "filed" else None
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
        answering.record(case, decision, choice, values or {}, actor, now)
        apply(decision.pk, now)
    decision.refresh_from_db()
    return decision
