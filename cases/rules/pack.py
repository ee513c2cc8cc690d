"""Rule packs: dated, cited values, one TOML file per state over the federal one."""

import hashlib
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from holidays.countries.united_states import UnitedStates
from holidays.version import __version__ as holidays_version

from cases.rules.names import PROGRAMS

FOLDER = Path(__file__).parent / "packs"
STATES = frozenset(UnitedStates.subdivisions)


@dataclass(frozen=True)
class Rule:
    value: Any
    source: str
    status: str
    since: date = date.min
    until: date = date.max
    note: str = ""
    origin: str = "federal"  # or "state", or "office"

    @property
    def doubt(self) -> str:
        return (
            ""
            if self.status in ("checked", "setting", "corrected")
            else " (confirm with the agency)"
        )

    @property
    def citation(self) -> str:
        return self.source + self.doubt

    def is_stale(self, on: date) -> bool:
        return on > self.until

    def caution(self, on: date) -> str:
        """What to add to anything worked from it for that date."""
        if self.is_stale(on):
            return " (out of date: newer figures may be in force, so confirm with the agency)"
        return self.doubt

    def cite(self, on: date) -> str:
        return self.source + self.caution(on)


def correction(value: Any, since: date, until: date, note: str) -> Rule:
    return Rule(value, "This office's correction", "corrected", since, until, note, "office")


@dataclass(frozen=True)
class Pack:
    state: str
    name: str
    as_of: date
    review_by: date
    caveat: str
    rules: Mapping[str, tuple[Rule, ...]] = field(repr=False)
    closed_days: frozenset[date] = frozenset()

    def find(self, key: str, on: date = date.max) -> Rule | None:
        """The value that began last by `on`. One past its `until` stands until it is replaced."""
        begun = [rule for rule in self.rules.get(key, ()) if rule.since <= on]
        return begun[-1] if begun else None

    def __getitem__(self, key: str) -> Rule:
        return self.rules[key][-1]

    def on(self, key: str, day: date) -> Rule:
        """Like `find`, for a rule that every date has."""
        return self.find(key, day) or self.rules[key][0]

    def program_name(self, program: str) -> str:
        """What this state calls it. "Ohio Medicaid" says no more than "Medicaid"."""
        rule, plain = self.find(f"{program}.name"), PROGRAMS[program]
        places = (self.name, f"{self.name} State", self.state)
        if rule is None or rule.value in [f"{place} Medicaid" for place in places]:
            return plain
        short = re.fullmatch(r".+ \((\w+)\)", rule.value)
        return str(short[1] if short else rule.value)

    @property
    def report_name(self) -> str:
        """What this state calls the SNAP report between renewals: its form's number, or name."""
        rule, plain = self.find("snap.interim_name"), "interim report"
        own = rule.value if rule else {}
        if own.get("name", "").casefold() == plain:
            return plain
        return str(own.get("form") or own.get("name") or plain)

    def for_office(
        self,
        settings: Mapping[str, int],
        closed_days: frozenset[date],
        corrections: Iterable[tuple[str, Rule]] = (),
    ) -> "Pack":
        """A correction stands from its date on, even over a value that the pack dates later."""
        own: dict[str, tuple[Rule, ...]] = {
            key: (Rule(value, "This office's setting", "setting", origin="office"),)
            for key, value in settings.items()
        }
        for key, rule in sorted(corrections, key=lambda pair: pair[1].since):
            before = own.get(key) or self.rules.get(key, ())
            own[key] = (*(x for x in before if x.since < rule.since), rule)
        return replace(self, rules={**self.rules, **own}, closed_days=closed_days)

    def warning(self, today: date) -> str:
        return self.overdue(today) or self.caveat

    def overdue(self, today: date) -> str:
        if today > self.review_by:
            return (
                f"The rule pack “{self.name}” was due for review on {self.review_by:%B %d, %Y}. "
                "Upgrade Caseboard, and confirm dates and limits with the agency meanwhile."
            )
        return ""


@cache
def load(state: str) -> Pack:
    federal = _read("federal")
    own = _read(state.lower()) if state.upper() in packed_states() else federal
    rules = _rules(federal, state.upper(), "federal")
    if own is not federal:
        rules |= _rules(own, state.upper(), "state")
    return Pack(
        state=state.upper(),
        name=own["name"],
        as_of=own["as_of"],
        review_by=own["review_by"],
        caveat=own.get("caveat", ""),
        rules=rules,
    )


@cache
def first_review() -> date:
    """The day after which some pack is overdue, found without parsing any."""
    texts = (path.read_text(encoding="utf-8") for path in FOLDER.glob("*.toml"))
    days = (day for text in texts for day in re.findall(r"^review_by *= *(\S+)", text, re.M))
    return date.fromisoformat(min(days))


def packed_states() -> set[str]:
    return {path.stem.upper() for path in FOLDER.glob("??.toml")}


@cache
def edition() -> str:
    """Changes with any pack or rule, which tells an upgraded office to reassess every case."""
    files = sorted([*FOLDER.glob("*.toml"), *FOLDER.parent.rglob("*.py")])
    text = b"".join(path.read_bytes() for path in files) + holidays_version.encode()
    return hashlib.sha256(text).hexdigest()[:16]


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def _rules(pack: dict[str, Any], state: str, origin: str) -> dict[str, tuple[Rule, ...]]:
    return {
        f"{section}.{name}": _dated(entry if isinstance(entry, list) else [entry], state, origin)
        for section, entries in pack.items()
        if isinstance(entries, dict)
        for name, entry in entries.items()
    }


def _dated(entries: list[dict[str, Any]], state: str, origin: str) -> tuple[Rule, ...]:
    rules = [
        Rule(
            e["value"],
            e["source"],
            e["status"],
            e.get("from", date.min),
            e.get("until", date.max),
            e.get("note", ""),
            origin,
        )
        for e in entries
        if state not in e.get("not_in", ())
    ]
    return tuple(sorted(rules, key=lambda rule: rule.since))
