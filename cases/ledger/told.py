"""Reading from the ledger what a case's agency has been told, and what has happened since."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Any

from django.conf import settings
from django.utils import timezone

from cases.ledger.columns import INCOMES
from cases.ledger.roster import Roster
from cases.models import Document, Entry
from cases.rules import fold
from cases.rules.changes import history
from cases.rules.changes.finding import total
from cases.rules.changes.history import History, Step, Told
from cases.rules.fold import Record
from cases.rules.income import WAGES
from cases.rules.pack import Pack
from cases.rules.words import say


@dataclass(frozen=True)
class Start:
    """The agency knew all that was recorded before this entry, and by this day."""

    entry: Entry
    day: date

    def covers(self, other: Entry) -> bool:
        return other.pk < self.entry.pk and timezone.localdate(other.at) <= self.day


def history_of(
    case: Record[Entry],
    home: Record[Entry],
    roster: Roster,
    documents: Sequence[Document],
    pack: Pack,
) -> History:
    if not case.entries:
        return History()
    start = _start(case, pack)
    runs = {start.entry.run_id} - {None}
    steps = [
        _step(x, start.covers(x) or x.run_id in runs, home) for x in home.entries if _values(x)
    ]
    if len({x.subject for x in home.entries}) > 1:
        # Whatever the two records said, this is what their merge left.
        last = {name: value for step in steps for name, value in step.values.items()}
        own = {name: x for name, x in home.values.items() if last.get(name, x) != x}
        steps.append(Step(_day(home.entries[-1]), own, joined=True))
    given = [x.pk for x in home.entries if x.run_id in runs and INCOMES in x.claims]
    told = [
        Told(_day(x), _still_so(x, given), "certifies" in x.data, "dismissed" in x.data)
        for x in case.entries
        if x.kind == fold.TOLD and not start.covers(x)
    ]
    found = history.history(steps, told, _newer_stubs(start, home, roster, documents, pack))
    return replace(found, known={"state": settings.CASEBOARD_STATE, **found.known})


def _still_so(told: Entry, given: list[int]) -> dict[str, Any]:
    """A sheet that brings a renewal brings its income, which is newer than any we had told."""
    overtaken = max(given, default=0) > told.pk
    return {
        name: x for name, x in told.data["values"].items() if not (overtaken and name == INCOMES)
    }


def _start(case: Record[Entry], pack: Pack) -> Start:
    """A form of ours says for itself what it told. Any other told all up to its filing."""
    first, ours = case.entries[0], False
    start = Start(first, timezone.localdate(first.at))
    by_itself = pack.find(f"{case.values.get('program')}.ex_parte")
    for entry in case.entries:
        day = timezone.localdate(entry.at)
        if entry.claims.get("applying_since"):
            start = Start(entry, day)
        elif entry.kind == fold.RENEWED and not ours:
            period = entry.data.get("period", {})
            # One that the agency renewed from its own data told it nothing.
            if period.get("filed_on") or not (by_itself and period.get("ends")):
                filed = date.fromisoformat(period.get("filed_on") or period.get("ends") or str(day))
                start = Start(entry, max(start.day, min(day, filed)))
        ours = "certifies" in entry.data or (ours and entry.kind != fold.RENEWED)
    return start


def _newer_stubs(
    start: Start, home: Record[Entry], roster: Roster, documents: Sequence[Document], pack: Pack
) -> frozenset[int]:
    """Those that no later word on the same earner's wages has overtaken."""
    claims = [x for x in home.entries if INCOMES in x.claims]
    small, fresh = pack["desk.income_change"].value, timedelta(pack["fresh.pay_stub"].value)

    @cache
    def overtaken_at(earner: str) -> datetime:
        since, wages = min(start.entry.at, _end_of(start.day)), None
        for entry in claims:
            now = total([row for row in entry.claims[INCOMES] if _may_be(row, earner, roster)])
            # A sheet's figure that has only drifted was not typed with this stub in hand.
            least = small if entry.source == fold.SHEET else 0
            if wages is None or abs(now - wages) > least:
                since = max(since, entry.at)
            wages = now
        return since

    return frozenset(
        x.pk
        for x in documents
        if x.kind == "pay_stub"
        and x.dated
        and x.added_at >= (since := overtaken_at(x.earner))
        and x.dated >= timezone.localdate(since) - fresh
    )


def _may_be(row: list[str], earner: str, roster: Roster) -> bool:
    """Whether this row of income may be the wages on that earner's stubs."""
    same = not (row[0] and earner) or roster.named(row[0]) is roster.whose_paper(earner)
    return same and row[1] in ("", WAGES)


def state_of(case: Record[Entry], home: Record[Entry], now: str) -> str:
    """A case stays with the state that runs it, though the household has said that it moved."""
    begun = [x.pk for x in case.entries if x.kind == fold.RENEWED or x.claims.get("applying_since")]
    first = max(begun, default=case.entries[0].pk if case.entries else 0)
    state, moved = "", False
    for entry in (x for x in home.entries if "state" in x.claims):
        moved = "happened" in entry.data and entry.pk > first
        state = state if moved else entry.claims["state"]
    return state if moved else now


def _end_of(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time.max))


def _day(entry: Entry) -> date:
    happened = entry.data.get("happened")
    return date.fromisoformat(happened) if happened else timezone.localdate(entry.at)


def _values(entry: Entry) -> dict[str, Any]:
    values = {name: x for name, x in entry.claims.items() if history.is_followed(name)}
    return values | ({"won": [entry.data["won"], entry.pk]} if "won" in entry.data else {})


def _step(entry: Entry, settled: bool, home: Record[Entry]) -> Step:
    return Step(
        on=_day(entry),
        values=_values(entry),
        stated="happened" in entry.data,
        settled=settled,
        joined=entry.source == fold.MERGE or "added" in entry.data,
        who=_who(entry, home) if "size" in entry.claims else "",
    )


def _who(entry: Entry, home: Record[Entry]) -> str:
    """Stored words stand. Where they can be put together again, a packet can translate them."""
    worded = _came_or_went(entry, home)
    return worded if entry.data.get("said", worded) == worded else str(entry.data["said"])


def _came_or_went(entry: Entry, home: Record[Entry]) -> str:
    """Only where one person did: a list typed at once names those counted already."""
    listed = [name.removesuffix("listed") for name in entry.claims if name.endswith(".listed")]
    if len(listed) != 1:
        return ""
    first, last, born = (
        next(filter(None, reversed(home.held(listed[0] + field))), "")
        for field in ("first_name", "last_name", "birth_date")
    )
    name = f"{first} {last}".strip()
    if not entry.claims[f"{listed[0]}listed"]:
        return say("{name} left the household", name=name)
    if born:
        name = say("{name}, born {day:%m/%d/%Y},", name=name, day=date.fromisoformat(born))
    return say("{name} joined the household", name=name)
