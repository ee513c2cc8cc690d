"""A finished interview is an entry. What it changes is a proposal until a person accepts it.

Its data has the record that they `saw` and their `changes` to it, the `topics`, `programs` and
`cases` that it was for, and its signed `forms` by program. An entry `voids` forms by id.
"""

from collections.abc import Collection
from typing import Any

from cases.ledger import answers_on_record, entries, roster
from cases.ledger.roster import Roster
from cases.models import Entry, Household
from cases.rules import answers, fold, rebasing
from cases.rules.answers import Answers
from cases.rules.facts import Proposal
from cases.rules.fold import Record


def made(home: Record[Entry]) -> list[Entry]:
    """Oldest first, without those that were turned down."""
    refused = {x.data.get("refuses") for x in home.entries}
    return [x for x in home.entries if x.kind == fold.STATEMENT and x.pk not in refused]


def answers_in(statement: Entry) -> Answers:
    return answers.read(statement.data["saw"] | statement.data["changes"])


def waiting(home: Record[Entry]) -> Entry | None:
    """The newest whose changes nobody has accepted or turned down."""
    return next((x for x in reversed(home.open(fold.STATEMENT)) if x.data["changes"]), None)


def void_forms(home: Record[Entry], case_ids: Collection[int]) -> set[int]:
    """Those whose answers were turned down or given anew, or that were signed for other cases.

    A case is known by its own id, and by those of any that were merged into it.
    """
    others = (x for x in made(home) if not _is_for(x, case_ids))
    voided = {pk for entry in home.entries for pk in entry.data.get("voids", ())}
    return voided | {pk for statement in others for pk in statement.data["forms"].values()}


def _is_for(statement: Entry, case_ids: Collection[int]) -> bool:
    return not {*case_ids}.isdisjoint(statement.data["cases"])


def proposal(home: Record[Entry], case_ids: Collection[int]) -> Proposal | None:
    if (entry := waiting(home)) is None:
        return None
    shown = {*entry.data["changes"], answers.INCOMES, "size"}
    about_it = (
        x
        for x in home.entries
        for name in x.claims
        if name in shown or name.startswith(answers.PERSON)
    )
    last_claim = max((x.pk for x in about_it), default=0)
    return Proposal(entry.pk, bool(entry.data["forms"]), _is_for(entry, case_ids), last_claim)


def proposed(home: Record[Entry], held: Roster) -> dict[str, Any]:
    """What accepting would change in the record as it stands now."""
    if (entry := waiting(home)) is None:
        return {}
    return rebasing.onto(answers_on_record.values(held), entry.data["changes"], entry.data["saw"])


def latest_answers(household: Household) -> Answers:
    """What a form or a sheet is filled from: the record, with any proposal laid over it."""
    held = roster.current(household)
    changes = proposed(entries.record_of(household), held)
    return answers.read(answers_on_record.values(held) | changes)
