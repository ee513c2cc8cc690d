"""A record's entries, worked out backwards from its columns."""

from datetime import date, datetime
from decimal import Decimal
from typing import Any

from django.utils import timezone

Row = Any  # of a model as it was at this migration
Values = dict[str, Any]


def plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return f"{value:.2f}"
    return value.isoformat() if isinstance(value, date) else value


def spell(day: date) -> str:
    return f"{day:%a %b} {day.day}, {day.year}"


def day_of(answer: Row, key: str = "on") -> date:
    typed = answer.values.get(key)
    return date.fromisoformat(typed) if typed else timezone.localdate(answer.answered_at)


class History:
    """One record's entries, found newest first."""

    def __init__(self, Entry: Any, row: Row, values: Values, set_by: Values) -> None:
        self.Entry, self.row, self.values, self.set_by = Entry, row, values, set_by
        self.found: list[Row] = []

    def add(
        self,
        kind: str,
        source: str,
        claims: Values,
        actor: str = "An earlier version",
        at: datetime | None = None,
        **more: Any,
    ) -> Row:
        household = getattr(self.row, "household_id", self.row.pk)
        case = self.row.pk if hasattr(self.row, "household_id") else None
        more = {"subject": self.row.pk, "household_id": household, "enrollment_id": case, **more}
        entry = self.Entry(
            kind=kind, source=source, claims=claims, actor=actor, at=at or timezone.now(), **more
        )
        self.found.append(entry)
        return entry

    def state(self, claims: Values, source: str = "sheet", **more: Any) -> None:
        """What a person or a letter set is marked so, and a sheet will not overwrite it."""
        for name in sorted(claims.keys() & self.set_by.keys()):
            by, actor, at = self.set_by.pop(name)
            self.add("stated", by, {name: claims[name]}, actor, at, run_id=more.get("run_id"))
        if claims:
            self.add("stated", source, claims, **more)

    def go_back(self, changed: Values, kind: str, source: str, **more: Any) -> Row:
        """`changed` holds each field's value before and after one act."""
        since = {
            name: self.values[name]
            for name, (_, new) in changed.items()
            if self.values[name] != new
        }
        self.state(since)
        entry = self.add(kind, source, {name: new for name, (_, new) in changed.items()}, **more)
        self.values |= {name: old for name, (old, _) in changed.items()}
        return entry

    def go_back_to(self, before: Values, run: Row) -> None:
        changed = {k: x for k, x in self.values.items() if k in before and before[k] != x}
        self.state(changed, run_id=run.pk, actor=run.by, at=run.imported_at)
        self.values |= {name: before[name] for name in changed}

    def begin(self, by_hand: bool, run: Row) -> list[Row]:
        claims = {
            name: x
            for name, x in self.values.items()
            if x not in ("", None, []) or name in self.set_by
        }
        self.state(
            claims, "person" if by_hand else "sheet", data={"added": True}, run_id=run and run.pk
        )
        return self.found[::-1]


def edited(timeline: list[Row], what: str, values: Values) -> Values:
    """The fields whose present value a person typed."""
    set_by = {}
    for entry in timeline:
        if entry.action == "edited" and entry.payload["text"].startswith(f"Changed {what}:"):
            for name, (_, new) in entry.payload.get("changes", {}).items():
                if name == "caseworker" or str(new) in (
                    str(values.get(name)),
                    str(values.get(name)).removesuffix(".00"),
                ):
                    set_by[f"{name}_id" if name == "caseworker" else name] = (
                        "person",
                        entry.actor,
                        entry.at,
                    )
    return set_by
