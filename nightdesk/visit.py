"""One agent's visit to one case: what it read, and the only writes that it can cause."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from cases.decisions import permissions
from cases.ledger import standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.ledger.questions import open_decision
from cases.models import Lane, Packet
from nightdesk import leases
from nightdesk.models import Job, Session

DESK = Actor("Night desk")


class Failed(Exception):
    """Its text is the plain reason on the card."""


@dataclass(frozen=True)
class Parked:
    """An agent stopped at the gate."""

    snapshot: dict[str, Any]
    interrupt_id: str
    tool: str
    arguments: dict[str, Any]


@dataclass
class Visit:
    job: Job
    case: Case
    matched: bool = False  # the agent has seen what is missing
    packet: Packet | None = None
    problem: str = ""  # why a tool could not do its work, for the card if the case fails
    resuming: Session | None = None
    model_calls: int = 0
    tokens: int = 0
    fallback: str = ""  # why the local model took over
    unwritten: list[log.Event] = field(default_factory=list)

    def fell_back(self, why: str) -> None:
        self.fallback = why
        self.note("fallback", "the local model took over", f"{why}.")

    def note(self, action: str, text: str, reason: str = "", **data: Any) -> None:
        """For the audit. It is written before any wait on a provider, or with the outcome."""
        row, night = self.case.enrollment, self.job.night_id
        text = f"{row.title}: {text}"
        self.unwritten.append(
            log.Event(row.household_id, action, text, reason, row.pk, night, data)
        )

    def write_notes(self) -> None:
        if self.unwritten:
            with transaction.atomic():
                standing.lock(self.case.enrollment.household_id)
                leases.check(self.job)
                self._write()

    def _write(self) -> None:
        log.record_many(self.unwritten, actor=DESK, now=timezone.now())
        self.unwritten = []

    def _count(self, **fields: Any) -> None:
        """Raises if the lease is lost, which takes back the whole transaction."""
        job = self.job
        fields |= {
            "model_calls": job.model_calls + self.model_calls,
            "tokens": job.tokens + self.tokens,
        }
        leases.check(job, **fields)
        for name, value in fields.items():
            setattr(job, name, value)

    def fail(self, why: str) -> None:
        """Puts the case on the board with its reason, if the facts are still those it read."""
        row, now = self.case.enrollment, timezone.now()
        with transaction.atomic():
            standing.lock(row.household_id)
            leases.check(self.job)
            cases = standing.household_cases(row.household_id, now)
            fresh = next(case for case in cases if case.enrollment.pk == row.pk)
            same = fresh.verdict.fingerprint == self.case.verdict.fingerprint
            same = same and not (fresh.live or fresh.enrollment.closed_on)
            self._count(**({"outcome": "failed", "fallback": self.fallback} if same else {}))
            self._write()
            if same:
                open_decision(fresh, now=now, actor=DESK, failure=why, night=self.job.night_id)
            standing.store(cases, now, rework=not same)

    def park(self, parked: Parked) -> None:
        """Saves the snapshot and the decision together, if the facts are still those it read."""
        case, now = self.case, timezone.now()
        household, lane = (
            case.enrollment.household_id,
            Lane.READY if self.packet else Lane.NEEDS_YOU,
        )
        with transaction.atomic():
            standing.lock(household)
            if case.today != timezone.localdate(now) or not standing.take_up(case, lane):
                self._count()
                self._write()
            elif (outcome := self._open(parked, now)) == "handled":
                self._count(outcome=outcome, fallback=self.fallback)
            else:
                done = {"state": Job.State.DONE, "finished_at": now}
                self._count(outcome=outcome, fallback=self.fallback, **done)
                return
            standing.reassess([household], now, rework=True)

    def _open(self, parked: Parked, now: datetime) -> str:
        """Returns the job's outcome."""
        case, night = self.case, self.job.night_id
        if self.packet:
            self.packet.save()
        reason = "Only a person may file or decide."
        self.note(
            "tool", f"{parked.tool} stopped at the gate", reason, tool=parked.tool, status="parked"
        )
        decision = open_decision(
            case,
            now=now,
            actor=DESK,
            packet=self.packet,
            wording=parked.arguments.get("question", ""),
            worded_by=settings.CASEBOARD_MODEL,
            night=night,
            leading_to_it=self.unwritten,
        )
        Session.objects.create(
            decision=decision,
            snapshot=parked.snapshot,
            interrupt_id=parked.interrupt_id,
            tool=parked.tool,
            arguments=parked.arguments,
            parked_at=now,
        )
        if self.packet:
            return "drafted"
        # Like a click, this only records the answer. The desk then resumes the session with it.
        handled = permissions.use(case, decision, actor=DESK, now=now, night=night)
        return "handled" if handled else "escalated"
