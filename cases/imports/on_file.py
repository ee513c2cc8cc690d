"""A site's households, as a file's rows are compared with them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from cases.imports.identity import CROWD, Marks, marks, name_key
from cases.ledger import entries, moving
from cases.lib.batches import batched
from cases.lib.values import unformatted
from cases.models import Enrollment, Entry, Household, MergedCode, Site
from cases.rules.fold import fold

DETAILS = moving.KNOWN_BY
KNOWN_AS = "known_as"  # in an entry's data: the id and name of a row that a person said is this


@dataclass(slots=True, eq=False)
class Known:
    """A household, or one that was merged into it."""

    pk: int
    code: str
    details: dict[str, Any]
    name: str
    cases: list[tuple[str, str]]  # each program and its case number
    merged: bool = False

    @property
    def marks(self) -> Marks:
        return marks(self.details, (number for _, number in self.cases))

    @property
    def written(self) -> str:
        return f"{self.details['first_name']} {self.details['last_name']}".strip()

    def __str__(self) -> str:
        return f"{self.written} ({self.code})"


@dataclass(slots=True)
class Past:
    """The names and details that a household has had, and the rows that a person said are it."""

    names: set[str] = field(default_factory=set)
    marks: Marks = field(default_factory=set)
    rows: set[tuple[str, str]] = field(default_factory=set)  # each one's id and name


class OnFile:
    def __init__(self, site: Site) -> None:
        self.all, self.moved = _load(site), _moved(site)
        self._exact = {known.code: known for known in self.all}
        self._folded = {unformatted(known.code).casefold(): known for known in self.all}
        self._unpadded = {x.code.lstrip("0"): x for x in self.all if x.code.isdigit()}
        self._named: dict[str, list[Known]] = defaultdict(list)
        for known in self.all:
            self._named[known.name].append(known)

    def with_code(self, code: str) -> Known | None:
        return self._exact.get(code) or self._folded.get(code.casefold())

    def with_zeros(self, code: str) -> Known | None:
        """Opening a CSV in a spreadsheet turns 00417 into 417."""
        return self._unpadded.get(code.lstrip("0"))

    def named(self, name: str) -> list[Known]:
        return self._named.get(name, []) if name else []


def by_mark(among: Iterable[Known]) -> dict[tuple[str, str], list[Known]]:
    """Without the details that a crowd shares, such as a shelter's address."""
    found = defaultdict(list)
    for known in among:
        for mark in known.marks:
            found[mark].append(known)
    return {mark: own for mark, own in found.items() if len(own) <= CROWD}


def pasts(among: Iterable[Known]) -> dict[int, Past]:
    found: dict[int, Past] = {}
    for batch in batched({known.pk for known in among}):
        histories = entries.histories(Household, batch)
        found |= {pk: _past(fold(histories[pk], pk).entries) for pk in batch}
    return found


def _past(history: list[Entry]) -> Past:
    past = Past()
    # Each record and each sheet's row states only what changed in it.
    said: dict[object, dict[str, Any]] = defaultdict(dict)
    for entry in history:
        for who, values in {entry.subject: entry.claims, **entry.data.get("cells", {})}.items():
            own = said[who] = said[who] | values
            past.names.add(name_key(own.get("first_name", ""), own.get("last_name", "")))
            past.marks |= marks(own, (x for name, x in own.items() if "case_number" in name))
        if KNOWN_AS in entry.data:
            code, name = entry.data[KNOWN_AS]
            past.rows.add((code, name))
            past.names.add(name)
    return past


def _moved(site: Site) -> list[Known]:
    """Those that are at another site now, as this one knew them."""
    return [
        Known(x.household_id, x.code, x.details, name_key(*map(x.details.get, DETAILS[:2])), [])
        for x in MergedCode.objects.filter(left_site=site)
    ]


def _load(site: Site) -> list[Known]:
    cases = defaultdict(list)
    numbered = Enrollment.objects.filter(household__site=site).exclude(case_number="")
    for pk, program, number in numbered.values_list("household", "program", "case_number"):
        cases[pk].append((program, unformatted(number)))

    def known(pk: int, code: str, details: dict[str, Any], merged: bool = False) -> Known:
        name = name_key(details["first_name"], details["last_name"])
        return Known(pk, code, details, name, cases.get(pk, []), merged)

    households = Household.objects.filter(site=site).order_by("pk").values("pk", "code", *DETAILS)
    merged = MergedCode.objects.filter(household__site=site, left_site=None)
    return [known(row["pk"], row["code"], dict(row)) for row in households.iterator()] + [
        known(old.household_id, old.code, old.details, merged=True) for old in merged
    ]
