"""Turns a history of entries into the present: each field's value, and what is settled.

Nothing is hidden by default. A letter, an answer or a nudge is open until an entry names it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

# Kinds of entry. Any may claim values for fields.
STATED = "stated"
RENEWED = "renewed"  # begins a period, and settles what it names
CLOSED = "closed"  # ends one, likewise
SETTLED = "settled"
SHELVED = "shelved"  # what it names is past its last remedy, and waits in the bulk list
DOUBTED = "doubted"  # a question for a person; until it is settled, no rule relies on its claims
TOLD = "told"  # what the agency has been given, or what was put away as not worth sending
STATEMENT = "statement"  # a finished interview; it claims nothing, and proposes
NUMBERED = "numbered"  # the agency's confirmation number for a filing, given afterwards
AUTHORIZED = "authorized"  # a release of information, or a representative's designation
REVOKED = "revoked"  # ends one early
SAID = "said"  # a household's word on where things stand; it claims and settles nothing
SCREENED = "screened"  # what a household was told it may get; it claims nothing
SEEN = "seen"  # only remembers a sheet's cells
RETRACTED = "retracted"  # what it names never happened, even if that is a retraction

# Sources. A script is anything that wrote to a column by itself.
PERSON, LETTER, SHEET, MERGE, DESK, SCRIPT = "person", "letter", "sheet", "merge", "desk", "script"
HOUSEHOLD = "household"

Names = dict[str, list[int]]  # letters, answers, nudges, entries, and reports known to be accepted


class Recorded(Protocol):
    """`id`, the `subject` that it was written about, its `kind`, `claims` and `names`."""

    id: Any
    subject: Any
    kind: Any
    claims: Any
    names: Any


E = TypeVar("E", bound=Recorded)


@dataclass
class Record(Generic[E]):
    entries: list[E]  # those that stand, oldest first
    values: dict[str, Any] = field(default_factory=dict)
    sure: dict[str, Any] = field(default_factory=dict)  # the values, but for those in doubt
    set_by: dict[str, E] = field(default_factory=dict)
    settled: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    retracted: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))

    def is_open(self, table: str, key: int) -> bool:
        return key not in self.settled[table] and key not in self.retracted[table]

    def open(self, kind: str) -> list[E]:
        return [x for x in self.entries if x.kind == kind and self.is_open("entries", x.id)]

    def held(self, name: str) -> list[Any]:
        """Every value that a field has had, in this record or in one merged into it."""
        return [x.claims[name] for x in self.entries if name in x.claims]


def fold(entries: Sequence[E], subject: int) -> Record[E]:
    """The entries of a record merged into this one settle and retract, but set no field."""
    record = Record(_standing(entries))
    for entry in record.entries:
        named = record.retracted if entry.kind == RETRACTED else record.settled
        for table, keys in entry.names.items():
            named[table].update(keys)
    own = [entry for entry in record.entries if entry.subject == subject]
    record.values = record.sure = _values(own)
    record.set_by = {name: entry for entry in own for name in entry.claims}
    if doubts := record.open(DOUBTED):
        record.sure = _values(entry for entry in own if entry not in doubts)
    return record


def _standing(entries: Sequence[E]) -> list[E]:
    gone: set[int] = set()
    kept = []
    for entry in reversed(entries):
        if entry.id not in gone:
            kept.append(entry)
            if entry.kind == RETRACTED:
                gone.update(entry.names.get("entries", ()))
    return kept[::-1]


def _values(entries: Iterable[E]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    starts = []
    for entry in entries:
        values |= entry.claims
        if "starts" in entry.claims:
            starts.append(entry.claims["starts"])
        elif (ends := entry.claims.get("ends")) and (values.get("starts") or "") > ends:
            # A period cannot start after it ends: that start went with a wrong end.
            values["starts"] = next((x for x in reversed(starts) if x and x <= ends), None)
    return values
