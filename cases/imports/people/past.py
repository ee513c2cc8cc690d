"""What a household's entries say of its people: earlier sheets' rows, and who set what."""

from datetime import date
from typing import Any

from cases.ledger import person_columns
from cases.ledger.columns import INCOMES
from cases.ledger.person_columns import LISTED, PREFIX
from cases.ledger.roster import Resident
from cases.models import Entry, Person
from cases.rules.fold import Record

Cells = dict[str, Any]


def rows(history: Record[Entry], sheet: str) -> dict[str, Cells]:
    """Each person's cells at the last import with these headings, by their key."""
    return {
        name.removeprefix(PREFIX): cells
        for entry in history.entries
        if entry.data.get("sheet") == sheet
        for own in entry.data["cells"].values()
        for name, cells in own.items()
        if name.startswith(PREFIX)
    }


def removed(history: Record[Entry]) -> list[Person]:
    """As they were last known."""
    found = []
    for name, listed in history.values.items():
        if name.startswith(PREFIX) and name.endswith(f".{LISTED}") and not listed:
            person = Person(key=name.split(".")[1])
            for kind in ("first_name", "last_name", "relationship", "birth_date"):
                for value in filter(None, history.held(person_columns.claim(person.key, kind))):
                    is_date = kind == "birth_date"
                    setattr(person, kind, date.fromisoformat(value) if is_date else value)
            found.append(person)
    return found


def income_setter(history: Record[Entry], resident: Resident | None) -> Entry | None:
    """The last entry to change their incomes, or for None, those in nobody's name."""
    names = {""}
    if resident:
        names = {resident.person.name, *resident.person.known_as, *resident.names_in_use}
    setter = None
    before: list[list[str]] = []
    for entry in history.entries:
        if INCOMES in entry.claims and entry.subject == entry.household_id:
            own = sorted(row[1:] for row in entry.claims[INCOMES] if row[0] in names)
            setter, before = (entry if own != before else setter), own
    return setter
