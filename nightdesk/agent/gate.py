"""Authority is a hook: whatever the model asks for, filing and deciding stop here."""

from typing import Any

from asgiref.sync import sync_to_async
from django.db import DatabaseError
from strands.hooks import (
    AfterToolCallEvent,
    AfterToolsEvent,
    BeforeModelCallEvent,
    BeforeToolCallEvent,
    BeforeToolsEvent,
    HookProvider,
    HookRegistry,
)

from nightdesk import giving_way
from nightdesk.agent.local_model import NightDeskModel
from nightdesk.agent.tools import TOOLS
from nightdesk.leases import LeaseLost
from nightdesk.visit import Failed, Visit

GATED = {"escalate_decision": {"kind", "question"}, "submit_packet": {"packet_hash"}}
KNOWN = {tool.tool_name for tool in TOOLS}
MOST_AT_ONCE = len(TOOLS)
MOST_REPEATS = 2  # turns in a row that ask for nothing new
DID = {
    "household_file": "read the file",
    "match_evidence": "matched the papers to what is needed",
    "priority_queue": "looked at its place in the queue",
    "draft_packet": "drafted the packet",
    "escalate_decision": "resumed with the answer",
    "submit_packet": "resumed with the answer",
}


class CaseworkerGate(HookProvider):
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.calls = 0
        self.tried: set[str] = set()
        self.repeats = 0

    def register_hooks(self, registry: HookRegistry, **_: Any) -> None:
        registry.add_callback(BeforeModelCallEvent, self.count)
        registry.add_callback(BeforeToolsEvent, self.guard_turn)
        registry.add_callback(BeforeToolCallEvent, self.guard)
        registry.add_callback(AfterToolCallEvent, self.audit)
        registry.add_callback(AfterToolsEvent, self.end_early)

    async def count(self, event: BeforeModelCallEvent) -> None:
        if self.repeats >= MOST_REPEATS:
            raise Failed("The model repeated itself without a packet or a question")
        # The local model answers at once. Any other may take long, or never answer.
        if type(event.agent.model) is not NightDeskModel:
            await sync_to_async(self.visit.write_notes)()
        giving_way.give_way()
        self.visit.model_calls += 1

    def guard_turn(self, event: BeforeToolsEvent) -> None:
        """What no single call shows. Calls that share an id would share an approval."""
        calls = [block["toolUse"] for block in event.message["content"] if "toolUse" in block]
        asked = {repr((call["name"], call["input"])) for call in calls}
        self.repeats = self.repeats + 1 if asked <= self.tried else 0
        self.tried |= asked
        if len(calls) > MOST_AT_ONCE:
            event.cancel = "Too many tool calls at once."
        elif len({call["toolUseId"] for call in calls}) < len(calls):
            event.cancel = "Each tool call needs an id of its own."
        elif not {call["name"] for call in calls} <= KNOWN:
            # An invented name is the model's own text, and stays out of the record.
            event.cancel = "There is no such tool."
        else:
            return
        self._refused("a step", event.cancel, tool="")

    def guard(self, event: BeforeToolCallEvent) -> None:
        """Strands runs this again from the top on resume, so it has no effects."""
        name, arguments = event.tool_use["name"], event.tool_use["input"]
        if refusal := self._refusal(name, arguments):
            event.cancel_tool = refusal
        elif name in GATED:
            event.interrupt("caseworker", reason={"tool": name, "arguments": arguments})

    def _refusal(self, name: str, arguments: Any) -> str:
        if session := self.visit.resuming:
            answered = not self.calls and (name, arguments) == (session.tool, session.arguments)
            return "" if answered else "This session has had its answer, and is over."
        takes = GATED.get(name, set())
        if not isinstance(arguments, dict) or not set(arguments) <= takes:
            only = f"only {' and '.join(sorted(takes))}" if takes else "no arguments"
            return f"This tool takes {only}."
        if not all(isinstance(x, str) and x.isprintable() for x in arguments.values()):
            return "Arguments must be one line of text."
        question, packet = self.visit.case.verdict.question, self.visit.packet
        assert question is not None
        if question.kind != "file_packet":
            if name in ("draft_packet", "submit_packet"):
                return f"A person must decide first: escalate with the kind {question.kind}."
            if name == "escalate_decision" and arguments.get("kind") != question.kind:
                return f"Policy sets the question: the kind must be {question.kind}."
        elif name == "escalate_decision":
            return "There is nothing to ask: draft the packet and submit it."
        elif name == "submit_packet" and (
            not packet or arguments.get("packet_hash") != packet.sha256
        ):
            return "Only this case's drafted packet can be submitted, by its packet_hash."
        return ""

    def _refused(self, what: str, reason: str, tool: str) -> None:
        self.visit.note("refused", f"the gate refused {what}", reason, tool=tool, status="refused")

    def audit(self, event: AfterToolCallEvent) -> None:
        self.calls += 1
        name, note = event.tool_use["name"], self.visit.note
        if isinstance(event.exception, DatabaseError | LeaseLost):
            raise event.exception
        if event.cancel_message:
            self._refused(name, event.cancel_message, tool=name)
        elif event.result["status"] == "error":
            # An error's text may quote the household's papers, so the model never sees it.
            event.result = {**event.result, "content": [{"text": "The tool failed."}]}
            note("tool", f"{name} failed", self.visit.problem, tool=name, status="failed")
        else:
            live = self.visit.case.live
            reason = f"Answered by {live.answered_by}." if live else "Needs no approval."
            note("tool", DID[name], reason, tool=name, status="done")

    def end_early(self, event: AfterToolsEvent) -> None:
        """With no model call, an answer applies while the provider is down, and is final.

        Nor is a model asked to go on when the packet cannot be drafted: it could not help.
        """
        if self.visit.resuming or self.visit.problem:
            event.end_turn = True
