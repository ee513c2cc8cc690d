"""Builds a fresh agent for one case, and runs or resumes it under a turn and a time limit."""

import asyncio
import json
from collections.abc import Callable
from typing import Any

from asgiref.sync import async_to_sync
from django.conf import settings
from strands import Agent, Snapshot
from strands.agent import AgentResult
from strands.hooks import HookProvider
from strands.models import Model
from strands.tools.executors import SequentialToolExecutor

from nightdesk import hosting
from nightdesk.agent import providers
from nightdesk.agent.failures import explained
from nightdesk.agent.gate import CaseworkerGate
from nightdesk.agent.local_model import NightDeskModel
from nightdesk.agent.meter import Meter
from nightdesk.agent.tools import TOOLS
from nightdesk.models import Session
from nightdesk.visit import Failed, Parked, Visit

TURNS = 8
LARGEST_SNAPSHOT = 200_000  # bytes; an ordinary one is about 4,000
PROMPT = (
    "You work one benefit renewal overnight for a food pantry. Call household_file and "
    "match_evidence. If next_tool is draft_packet, call it, then call submit_packet with its "
    "packet_hash. Otherwise call escalate_decision with the kind that match_evidence gave, and "
    "as its question one short, plain question that the buttons answer. Always end with one of "
    "those two calls. Never invent a date or an amount."
)


def build_agent(model: Model, *hooks: HookProvider) -> Agent:
    return Agent(
        model=model,
        tools=list(TOOLS),
        hooks=list(hooks),
        system_prompt=PROMPT,
        tool_executor=SequentialToolExecutor(),
        context_manager=False,
        callback_handler=None,
        retry_strategy=None,
    )


def run(visit: Visit) -> Parked:
    """With the hosted model if there is one. If that fails, a fresh agent starts over locally."""
    if hosting.works_cases():
        try:
            return _run_hosted(visit)
        except Failed as failure:
            if visit.problem or not hosting.falls_back():
                raise
            visit.fell_back(str(failure))
    return _run(visit, NightDeskModel)


def _run_hosted(visit: Visit) -> Parked:
    allowance = hosting.Allowance.of(visit.job)
    if allowance.barred:
        raise Failed(allowance.barred)
    meter = Meter(allowance.tokens)
    try:
        parked = _run(visit, providers.hosted_model, meter)
    except Failed as failure:
        if not visit.problem:  # a packet that cannot be drafted is not the provider's fault
            allowance.failed(str(failure))
        raise
    finally:
        visit.tokens += meter.tokens
        allowance.spend(meter.tokens)
    allowance.succeeded()
    return parked


def _run(visit: Visit, make_model: Callable[[], Model | None], *hooks: HookProvider) -> Parked:
    """Whatever the model says, a case that ends anywhere but at the gate has failed."""
    try:
        model = make_model()
        assert model is not None  # an agent with no model would call Bedrock
        # The meter is first, so that a call which it stops is not counted.
        agent = build_agent(model, *hooks, CaseworkerGate(visit))
        result = _invoke(agent, "Work this case.", visit)
        if result.stop_reason != "interrupt" or not result.interrupts:
            how = f"used its {TURNS} turns" if result.stop_reason == "limit_turns" else "stopped"
            raise Failed(visit.problem or f"The model {how} without a packet or a question")
        snapshot = _storable(agent.take_snapshot(preset="session").to_dict())
    except Exception as error:
        raise explained(error) from None
    interrupt = result.interrupts[0]
    return Parked(snapshot, interrupt.id, interrupt.reason["tool"], interrupt.reason["arguments"])


def _storable(snapshot: dict[str, Any]) -> dict[str, Any]:
    """A snapshot holds all that the model said, and a JSON column does not take everything."""
    try:
        stored = json.dumps(snapshot, ensure_ascii=False, allow_nan=False).encode()
    except ValueError:
        stored = b""
    if not 0 < len(stored) <= LARGEST_SNAPSHOT or rb"\u0000" in stored:
        raise Failed("The model's reply made no sense")
    return snapshot


def resume(visit: Visit, session: Session) -> None:
    assert visit.case.live is not None
    visit.resuming = session
    response = {"interruptId": session.interrupt_id, "response": visit.case.live.choice}
    try:
        agent = build_agent(NightDeskModel(), CaseworkerGate(visit))
        agent.load_snapshot(Snapshot.from_dict(session.snapshot))
        _invoke(agent, [{"interruptResponse": response}], visit)
    except Exception as error:
        raise explained(error) from None


def is_resumable(session: Session) -> bool:
    try:
        build_agent(NightDeskModel()).load_snapshot(Snapshot.from_dict(session.snapshot))
        return session.interrupt_id in session.snapshot["data"]["interrupt_state"]["interrupts"]
    except Exception:
        return False


@async_to_sync
async def _invoke(agent: Agent, prompt: Any, visit: Visit) -> AgentResult:
    call = agent.invoke_async(prompt, invocation_state={"visit": visit}, limits={"turns": TURNS})
    return await asyncio.wait_for(call, settings.CASEBOARD_CASE_SECONDS)
