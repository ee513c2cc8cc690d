"""Saving what was sent. Each household is saved whole or not at all, and stops no other."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from cases.imports.claims import Sheet, stored_value
from cases.imports.matching import Match
from cases.imports.plan import HouseholdPlan, plan
from cases.imports.report import Report
from cases.imports.sync import versions
from cases.imports.sync.matching import Ids, signature
from cases.imports.sync.reading import Reader
from cases.imports.sync.sent import (
    CONFLICT,
    CREATED,
    HOUSEHOLD,
    INVALID,
    UPDATED,
    Outcome,
    Remark,
    Sent,
)
from cases.imports.writing import Writer
from cases.ledger import changes, sites, standing
from cases.ledger.actors import Actor
from cases.models import Household, ImportRun, Role, Site

CLEARABLE = {
    *("phone", "email", "language", "address", "city", "state", "zip", "county"),
    *("notes", "case_number"),
}


class _AsSeen(Sheet):
    """Whoever names the present version has seen what the office knows, as on a form."""

    def forces(self, conflict: str) -> bool:
        return True


class _Work(NamedTuple):
    item: Sent
    match: Match
    outcome: Outcome


def save(items: Sequence[Sent], *, actor: Actor, now: datetime) -> list[Outcome]:
    """One outcome for each, in order."""
    actor.require(Role.CASEWORKER)
    at_each: dict[Site, list[str]] = defaultdict(list)
    for item in items:
        actor.require(Role.CASEWORKER, at=item.site.pk)
        at_each[item.site].append(item.code)
    reader, outcomes = Reader(Report(), timezone.localdate(now)), [Outcome() for _ in items]
    records = [*map(reader.read, items, outcomes)]
    reader.hand_out()
    uses = Counter((item.site, item.code) for item in items)
    with transaction.atomic():
        sites.lock(*(site.pk for site in at_each))
        ids = {site: Ids(site, codes) for site, codes in at_each.items()}
        standing.lock(*(home.pk for own in ids.values() for home in own.held.values()))
        work = []
        for item, record, outcome in zip(items, records, outcomes, strict=True):
            if uses[item.site, item.code] > 1:
                outcome.refuse(INVALID, "household_id", "This id is in the request twice.")
            if not outcome.errors:
                work.append(_Work(item, ids[item.site].match(item, record, outcome), outcome))
        for group in _groups([x for x in work if not x.outcome.errors]):
            _save(group, reader, actor, now)
    return outcomes


def _groups(work: list[_Work]) -> list[list[_Work]]:
    """Those that can be planned together. After a merge, two ids are one household."""
    groups, turns = defaultdict(list), Counter[int | None]()
    for each in sorted(work, key=lambda x: x.match.merged):
        turns[each.match.stored] += bool(each.match.stored)
        groups[
            each.match.merged, turns[each.match.stored], each.item.site, not each.item.version
        ].append(each)
    return [*groups.values()]


def _save(group: list[_Work], reader: Reader, actor: Actor, now: datetime) -> None:
    site, as_seen = group[0].item.site, bool(group[0].item.version)
    present = versions.of([x.match.stored or 0 for x in group]) if as_seen else {}
    if as_seen:
        for each in group:
            _ask_to_clear(each)
    sheet = (_AsSeen if as_seen else Sheet)(signature(site.pk))
    plans = plan([x.match for x in group], reader.report, reader.today, sheet)
    reader.hand_out()
    wanted = []
    for (item, _, outcome), planned in zip(group, plans, strict=True):
        if as_seen and planned.stored and present[planned.stored.pk] != item.version:
            _refuse_if_it_writes(planned, planned.stored, outcome)
            continue
        if planned.stored and (as_seen or item.means_blanks):
            outcome.warnings += _not_cleared(item, planned.stored)
        if not outcome.errors and (planned.writes or planned.remember):
            wanted.append(planned)
            if planned.writes:
                outcome.result = UPDATED if planned.stored else CREATED
    if wanted:
        # The run is not saved: it is no file to take back, and must not hide the last that was.
        Writer(ImportRun(site=site, name=actor.name), actor, now, site).write(wanted)
    new = {x.item.code: x.outcome for x in group if x.outcome.result == CREATED}
    for code, pk in site.households.filter(code__in=new).values_list("code", "pk"):
        new[code].household = pk


def _refuse_if_it_writes(planned: HouseholdPlan, home: Household, outcome: Outcome) -> None:
    """A write that is sent again is out of date only by its own doing, and asks for nothing."""
    if planned.writes:
        text = f"This household has changed since you read it. {changes.latest(home)}".strip()
        outcome.refuse(CONFLICT, "version", f"{text} Read it again.")


def _ask_to_clear(work: _Work) -> None:
    """Without a version, a blank says nothing: the sender may never have known."""
    record = work.match.record
    record.values |= _blanks(work.item.values)
    for case, values in zip(record.enrollments, work.item.enrollments, strict=True):
        case.values |= _blanks(values)


def _not_cleared(item: Sent, home: Household) -> Iterator[Remark]:
    blank = (x for x in HOUSEHOLD if x in item.values and item.values[x] in (None, ""))
    for name in (x for x in blank if stored_value(home, x) not in (None, "")):
        if name not in CLEARABLE:
            yield Remark(name, "A blank does not clear this. Send another value.")
        elif not item.version:
            yield Remark(name, "A blank clears this only if you send the version too.")


def _blanks(values: dict[str, Any]) -> dict[str, str]:
    return {name: "" for name in values.keys() & CLEARABLE if not values[name]}
