"""A finished interview is an entry. What it changes is a proposal until a person accepts it.

Its data has all the `answers`, the `changes` among them, the `topics`, `programs` and `cases` that
it was for, and its signed `forms` by program. Any entry may list forms that it `voids`.
"""

from collections.abc import Collection
from typing import Any

from cases.ledger import answers_on_record, entries, roster
from cases.ledger.roster import Roster
from cases.models import Entry, Household
from cases.rules import answers, fold
from cases.rules.answers import Answers
from cases.rules.facts import Proposal
from cases.rules.fold import Record


def made(home: Record[Entry]) -> list[Entry]:
    """Oldest first, without those that were turned down."""
    refused = {x.data.get("refuses") for x in home.entries}
    return [x for x in home.entries if x.kind == fold.STATEMENT and x.pk not in refused]


def waiting(home: Record[Entry]) -> Entry | None:
    """The newest whose changes nobody has accepted or turned down."""
    return next((x for x in reversed(home.open(fold.STATEMENT)) if x.data["changes"]), None)


def void_forms(home: Record[Entry]) -> set[int]:
    """Signed forms whose answers were turned down, or have been given anew."""
    return {pk for entry in home.entries for pk in entry.data.get("voids", ())}


def proposal(home: Record[Entry], case_ids: Collection[int]) -> Proposal | None:
    """For a case, known by its own id and those of any merged into it."""
    if (entry := waiting(home)) is None or {*case_ids}.isdisjoint(entry.data["cases"]):
        return None
    last_claim = max((x.pk for x in home.entries if x.claims), default=0)
    return Proposal(entry.pk, bool(entry.data["forms"]), last_claim)


def proposed(home: Record[Entry], held: Roster) -> dict[str, Any]:
    """What accepting would change in the record as it stands now."""
    if (entry := waiting(home)) is None:
        return {}
    on_record = answers_on_record.values(held)
    return answers_on_record.differing(on_record, entry.data["changes"], entry.data["answers"])


def latest_answers(household: Household) -> Answers:
    """What a form or a sheet is filled from: the record, with any proposal laid over it."""
    held = roster.current(household)
    changes = proposed(entries.record_of(household), held)
    return answers.read(answers_on_record.values(held) | changes)
