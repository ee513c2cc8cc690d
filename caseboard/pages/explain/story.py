"""Answers "Why?" from the audit log: what was recorded then, whatever the rules say now."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from cases.ledger.audit.log import entry_hash, payload_digest
from cases.models import AuditEntry, Decision, Document, Enrollment
from cases.rules.names import DEADLINE_KINDS

DESK_STEPS = ("tool", "refused", "fallback")


@dataclass(frozen=True)
class Story:
    """One decision: the desk's steps towards it, the question, and what people did with it."""

    steps: list[AuditEntry]
    asked: AuditEntry | None
    answered: AuditEntry | None
    undone: AuditEntry | None
    evidence: list[Document]

    @property
    def deadline(self) -> dict[str, Any] | None:
        if not (found := _data(self.asked).get("deadline")):
            return None
        kind, day, source = found
        return {"label": DEADLINE_KINDS[kind], "day": date.fromisoformat(day), "source": source}

    @property
    def gaps(self) -> list[list[str]]:
        return list(_data(self.asked).get("gaps", ()))


def _data(entry: AuditEntry | None) -> dict[str, Any]:
    return (entry and entry.payload) or {}


def of_card(row: Enrollment, decision: int | None) -> Story | None:
    return _story(decision, row.household_id) if decision else None


def of_entry(entry: AuditEntry) -> Story | None:
    household = entry.chain.household_id
    if household is None:
        return None
    decision = _data(entry).get("decision")
    if not decision and entry.action in DESK_STEPS:
        decision = _decisions(_entries(household)).get(entry.pk)
    return _story(decision, household) if decision else None


def _entries(household: int) -> list[AuditEntry]:
    about = AuditEntry.objects.filter(chain__household=household, enrollment__isnull=False)
    return list(about.order_by("pk"))


def _decisions(entries: list[AuditEntry]) -> dict[int, int]:
    """The decision that each entry belongs to. A step leads to the next question on its case,
    unless it is the parked call itself, resumed with the last answer."""
    found: dict[int, int] = {}
    leading: dict[int | None, list[int]] = {}
    latest: dict[int | None, int] = {}
    for entry in entries:
        case, data = entry.enrollment, _data(entry)
        if decision := data.get("decision"):
            found[entry.pk] = latest[case] = decision
            if entry.action == "asked":
                found |= dict.fromkeys(leading.pop(case, ()), decision)
        elif _resumed(data) and case in latest:
            found[entry.pk] = latest[case]
        elif entry.action in DESK_STEPS:
            leading.setdefault(case, []).append(entry.pk)
    return found


def _resumed(data: dict[str, Any]) -> bool:
    gated = data.get("tool") in ("escalate_decision", "submit_packet")
    return gated and data.get("status") == "done"


def _story(decision: int, household: int) -> Story | None:
    entries = _entries(household)
    belongs = _decisions(entries)
    # One click can answer for several programs; its question and answer are on the first.
    copy = Decision.objects.filter(pk=decision).values_list("parent", flat=True).first()
    steps = [entry for entry in entries if belongs.get(entry.pk, 0) in (decision, copy)]
    if not steps:
        return None
    first = {entry.action: entry for entry in reversed(steps)}
    papers = _data(first.get("asked")).get("evidence", ())
    evidence = Document.objects.filter(pk__in=papers, household=household)
    return Story(
        steps, first.get("asked"), first.get("answered"), first.get("undone"), list(evidence)
    )


def is_intact(entry: AuditEntry) -> bool:
    """This link of the chain alone. `caseboard verify` checks them all."""
    before = entry.chain.entries.filter(number=entry.number - 1).values_list("hash", flat=True)
    unchanged = entry.payload is None or entry.digest == payload_digest(entry)
    return unchanged and entry.hash == entry_hash(entry, before.first() or "")
