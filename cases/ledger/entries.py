"""Appending to the ledger, and deriving the columns from it. Nothing else writes to either.

Call with the household locked, and follow with `standing.reassess`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Q

from cases.ledger import columns, phones
from cases.ledger.actors import CASEBOARD
from cases.ledger.columns import Subject, plain
from cases.lib.batches import batched
from cases.models import Enrollment, Entry, Household
from cases.rules import fold
from cases.rules.fold import Names, Record


@dataclass(frozen=True)
class Act:
    """Who did something, when, and by which answer, letter or import."""

    actor: str
    at: datetime
    source: str = fold.PERSON
    decision: int | None = None
    letter: UUID | None = None
    run: int | None = None

    def entry(
        self,
        about: Subject,
        kind: str,
        claims: Mapping[str, Any] | None = None,
        names: Names | None = None,
        **data: Any,
    ) -> Entry:
        """Not written yet."""
        is_case = isinstance(about, Enrollment)
        return Entry(
            household_id=about.household_id if isinstance(about, Enrollment) else about.pk,
            enrollment_id=about.pk if is_case else None,
            subject=about.pk,
            kind=kind,
            source=self.source,
            actor=self.actor[:300],
            at=self.at,
            claims=columns.as_claims(type(about), claims or {}),
            names={table: keys for table, keys in (names or {}).items() if keys},
            data=plain(data),
            decision_id=self.decision,
            letter=self.letter,
            run_id=self.run,
        )


def by_the_desk(now: datetime) -> Act:
    return Act(CASEBOARD.name, now, fold.DESK)


def state(about: Subject, claims: Mapping[str, Any], act: Act) -> None:
    if claims:
        write(act.entry(about, fold.STATED, claims))


def retract(about: Subject, names: Names, act: Act) -> None:
    write(act.entry(about, fold.RETRACTED, names=names))


def first_entry(
    row: Subject, act: Act, also: Mapping[str, Any] | None = None, **data: Any
) -> Entry:
    """For a row that was just inserted. `begin` writes it."""
    claims = columns.unaccounted(row, {}, with_rows=False) | dict(also or {})
    return act.entry(row, fold.STATED, claims, added=True, **data)


def begin(*first: Entry) -> None:
    """For entries about rows that are inserted, or moved, with those very values."""
    Entry.objects.bulk_create(first, batch_size=500)


def write(*new: Entry) -> None:
    for table in (Household, Enrollment):
        own = [x for x in new if (x.enrollment_id is None) == (table is Household)]
        for batch in batched(own):
            _write(table, batch)


def _write(table: type[Subject], new: list[Entry]) -> None:
    rows = columns.fresh(table, {entry.subject for entry in new})
    past = histories(table, [row.pk for row in rows])
    with_phones = {row.pk: row for row in rows if isinstance(row, Household) and row.phone}
    numbers = {pk: home.phone for pk, home in with_phones.items()}
    _ask_anew(with_phones, new)
    new = [*_strays(((row, fold.fold(past[row.pk], row.pk)) for row in rows), new[0].at), *new]
    for entry in Entry.objects.bulk_create(new):
        past[entry.subject].append(entry)
    indexed = (fold.RENEWED, fold.CLOSED, fold.RETRACTED, fold.NUMBERED)
    records = [(row, fold.fold(past[row.pk], row.pk)) for row in rows]
    amended = any(x.data.keys() & {"amends", "true_end_of"} for x in new)
    columns.store(records, with_indexes=amended or any(x.kind in indexed for x in new))
    if moved := [pk for pk, home in with_phones.items() if home.phone != numbers[pk]]:
        phones.let_go(moved, phones.CHANGED, new[-1].at)


def _ask_anew(households: dict[int, Household], new: list[Entry]) -> None:
    """In the entry that gives the number, so that taking it back restores their yes."""
    for entry in new:
        if (home := households.get(entry.subject)) and phones.ends_consent(home, entry.claims):
            entry.claims["text_consent"] = None


def adopt(records: Iterable[tuple[Subject, Record[Entry]]], now: datetime) -> list[Entry]:
    """What a script wrote straight to a column becomes an entry, and so is not lost."""
    return Entry.objects.bulk_create(_strays(records, now))


def _strays(records: Iterable[tuple[Subject, Record[Entry]]], now: datetime) -> list[Entry]:
    script = Act("A script", now, fold.SCRIPT)
    return [
        script.entry(row, fold.STATED, claims)
        for row, record in records
        if (claims := columns.unaccounted(row, record.values))
    ]


def histories(table: type[Subject], ids: Collection[int]) -> defaultdict[int, list[Entry]]:
    own = Q(enrollment__in=ids) if table is Enrollment else Q(household__in=ids, enrollment=None)
    found = defaultdict(list)
    for entry in Entry.objects.filter(own):
        found[entry.enrollment_id or entry.household_id].append(entry)
    return found


def record_of(row: Subject) -> Record[Entry]:
    return fold.fold(histories(type(row), [row.pk])[row.pk], row.pk)


def rebuild(household_ids: Sequence[int]) -> None:
    """Sets these households' columns, and their cases', from the entries alone."""
    cases = Enrollment.objects.filter(household__in=household_ids).values_list("pk", flat=True)
    for table, ids in ((Household, household_ids), (Enrollment, list(cases))):
        past = histories(table, ids)
        rows = columns.fresh(table, past)
        columns.store([(x, fold.fold(past[x.pk], x.pk)) for x in rows], with_indexes=True)
