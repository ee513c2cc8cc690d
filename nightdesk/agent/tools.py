"""The six tools. Each is bound to its own case and takes no household id.

They answer from the rules, and leave out names, numbers, addresses and anything a person typed.
Each answer ends with the next step, since a small model follows only what it read last.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from asgiref.sync import sync_to_async
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from strands import ToolContext, tool
from strands.types.tools import AgentTool

from cases.decisions.applying import apply
from cases.ledger import standing
from cases.lib.refusal import Refusal
from cases.models import Decision, Enrollment
from cases.models.households import AT_RISK
from cases.packets.drafting import draft
from cases.rules.kinds import CHOICES, KINDS
from nightdesk import leases
from nightdesk.models import Session
from nightdesk.visit import Visit

T = TypeVar("T")


def _visit(context: ToolContext) -> Visit:
    visit: Visit = context.invocation_state["visit"]
    return visit


def _next_step(visit: Visit) -> str:
    question = visit.case.verdict.question
    if visit.packet:
        return "Call submit_packet with the packet_hash."
    if not (visit.matched and question):
        return "Call match_evidence."
    if question.kind == "file_packet":
        return "Call draft_packet."
    return f"Call escalate_decision with the kind {question.kind}."


async def _with_database(work: Callable[..., T], *arguments: Any) -> T:
    """On the worker's own thread, and so its own connection."""
    return await sync_to_async(work)(*arguments)


@tool(context=True)
async def household_file(tool_context: ToolContext) -> dict[str, Any]:
    """Read this case: its program, what is owed, and its next deadline."""
    case = _visit(tool_context).case
    verdict, upcoming = case.verdict, case.verdict.next
    return {
        "program": case.facts.program,
        "owed": verdict.obligation and verdict.obligation.title,
        "next_deadline": upcoming and {"kind": upcoming.kind, "act_by": str(upcoming.act_by)},
        "papers_on_file": sorted({paper.kind for paper in case.facts.papers}),
        "letters_on_file": len(case.facts.letters),
        "then": _next_step(_visit(tool_context)),
    }


@tool(context=True)
async def match_evidence(tool_context: ToolContext) -> dict[str, Any]:
    """Match the papers on file to what is needed. Says whether to draft or to escalate."""
    visit = _visit(tool_context)
    visit.matched, verdict = True, visit.case.verdict
    assert verdict.question is not None
    ready = verdict.question.kind == "file_packet"
    return {
        "proved": [proof.need for proof in verdict.proofs if not proof.gap],
        "gaps": verdict.gap_kinds,
        "next_tool": "draft_packet" if ready else "escalate_decision",
        "kind": verdict.question.kind,
        "about": KINDS[verdict.question.kind].title,
        "missing": [proof.label for proof in verdict.proofs if proof.gap],
        "buttons": [CHOICES[choice].label for choice in verdict.question.choices],
        "then": _next_step(visit),
    }


@tool(context=True)
async def priority_queue(tool_context: ToolContext) -> dict[str, Any]:
    """Say where this case stands among the office's at-risk cases."""
    visit = _visit(tool_context)
    return await _with_database(_place, visit.case.enrollment) | {"then": _next_step(visit)}


def _place(row: Enrollment) -> dict[str, Any]:
    at_risk = Enrollment.objects.filter(lane__in=AT_RISK, household__site=row.household.site_id)
    sooner = Q(tier__lt=row.tier)
    if row.act_by:
        sooner |= Q(tier=row.tier, act_by__lt=row.act_by)
    return {"place": at_risk.filter(sooner).count() + 1, "at_risk": at_risk.count()}


@tool(context=True)
async def draft_packet(tool_context: ToolContext) -> dict[str, Any]:
    """Draft the PDF packet, once match_evidence says to. Returns its packet_hash."""
    visit = _visit(tool_context)
    if visit.packet is None:
        try:
            visit.packet = await _with_database(draft, visit.case, timezone.now())
        except Exception as error:
            unforeseen = f"The packet could not be drafted ({type(error).__name__})"
            visit.problem = str(error) if isinstance(error, Refusal) else unforeseen
            raise
    return {
        "packet_hash": visit.packet.sha256,
        "pages": visit.packet.pages,
        "then": _next_step(visit),
    }


@tool(context=True)
async def escalate_decision(tool_context: ToolContext, kind: str, question: str = "") -> str:
    """Stop, and put one question to a caseworker. The buttons are set by policy.

    Args:
        kind: The kind that match_evidence gave.
        question: Optional. One short question, shown on the card after the facts.
    """
    return await _with_database(_carry_out, _visit(tool_context), tool_context.tool_use)


@tool(context=True)
async def submit_packet(tool_context: ToolContext, packet_hash: str) -> str:
    """Stop, and ask a caseworker to file the drafted packet.

    Args:
        packet_hash: The packet_hash that draft_packet returned.
    """
    return await _with_database(_carry_out, _visit(tool_context), tool_context.tool_use)


def _carry_out(visit: Visit, call: dict[str, Any]) -> str:
    """Checks the stored answer itself, so that an agent built with no gate can do nothing."""
    with transaction.atomic():
        standing.lock(visit.case.enrollment.household_id)
        session = (
            Session.objects.select_related("decision__packet")
            .filter(
                decision__enrollment=visit.case.enrollment,
                decision__state=Decision.State.ANSWERED,
                pk=visit.resuming.pk if visit.resuming else 0,
            )
            .first()
        )
        if session is None or (session.tool, session.arguments) != (call["name"], call["input"]):
            raise Refusal("No caseworker has answered this call.")
        decision = session.decision
        if decision.packet and decision.packet.sha256 != call["input"].get("packet_hash"):
            raise Refusal("That is not the packet that the caseworker saw.")
        leases.check(visit.job)
        Session.objects.filter(pk=session.pk).update(resumed_at=timezone.now())
        apply(decision.pk, timezone.now())
    return f"The caseworker chose {decision.choice}."


TOOLS: list[AgentTool] = [
    household_file,
    match_evidence,
    priority_queue,
    draft_packet,
    escalate_decision,
    submit_packet,
]
