"""Which of a household's people each row is, surest evidence first."""

from collections.abc import Callable, Mapping

from cases.imports.identity import spelled_alike
from cases.imports.people.namesakes import are_two, name_key
from cases.imports.people.past import Cells
from cases.imports.records import PersonRecord
from cases.imports.report import Report
from cases.ledger.columns import plain
from cases.ledger.roster import Roster
from cases.lib import person_names
from cases.models import Person

Pairs = list[tuple[PersonRecord, Person | None]]
Test = Callable[[PersonRecord, Person], bool]


def is_remembered(row: PersonRecord, cells: Cells) -> bool:
    who = ("first_name", "last_name", "birth_date")
    return all(plain(row.values.get(kind)) == cells.get(kind) for kind in who)


def settle_head(held: Roster, rows: list[PersonRecord], report: Report) -> None:
    """The household's name is only taken for its head's until a sheet names another."""
    head = held.head
    said = next((row for row in rows if row.values.get("relationship") == "self"), None)
    if not (head and said) or head.person.pk or _goes_by(said, head.person):
        return
    if _both_head(said, head.person) and not any(_goes_by(row, head.person) for row in rows):
        return
    head.person.relationship = ""
    if not head.names_in_use:
        held.residents.remove(head)
    surnames = {word for row in rows for word in name_key(row.name)}
    if said.source.table.only_people and surnames.isdisjoint(name_key(head.person.name)):
        message = f"This household is in the name of {head.person.name}. Check that id."
        report.warnings.append(said.source.problem("household_id", message))


def pair(
    rows: list[PersonRecord], people: list[Person], before: Mapping[str, Cells], report: Report
) -> Pairs:
    """None is someone new. A row that could be either of two is reported, and left out."""
    free = {person.key: person for person in people}
    found: dict[int, Person] = {}
    tests: tuple[Test, ...] = (
        lambda row, x: _same_name(row, x) and _same_birth(row, x),
        lambda row, x: x.key in before and is_remembered(row, before[x.key]),
        lambda row, x: _same_name(row, x) and _same_role(row, x),
        lambda row, x: _same_name(row, x) and _may_be(row, x),
        lambda row, x: _goes_by(row, x) and _same_birth(row, x),
        lambda row, x: _goes_by(row, x) and _may_be(row, x) and not _other_birth(row, x),
        lambda row, x: _same_birth(row, x) and _given_alike(row, x),
        lambda row, x: _both_head(row, x) and not _other_birth(row, x),
    )
    for fits in tests:
        for index, row in enumerate(rows):
            fitting = [] if index in found else [x for x in free.values() if fits(row, x)]
            if len(fitting) == 1:
                found[index] = free.pop(fitting[0].key)
    pairs: Pairs = []
    for index, row in enumerate(rows):
        person = found.get(index)
        if not person and sum(_goes_by(row, x) and _may_be(row, x) for x in free.values()) > 1:
            message = f"More than one person here is called {row.name}."
            row.reject("birth_date", f"{message} Give the whole name and birth date.", report)
            continue
        if message := _doubt(row, person, list(free.values()), before):
            report.warnings.append(row.source.problem("first_name", message))
        pairs.append((row, person))
    return pairs


def _doubt(
    row: PersonRecord, person: Person | None, free: list[Person], before: Mapping[str, Cells]
) -> str:
    if person:
        if _goes_by(row, person) or is_remembered(row, before.get(person.key, {})):
            return ""
        return f"{row.name} is taken as {person.name}, respelled. If they are two, list both."
    for other in free:
        if _same_birth(row, other) or spelled_alike(_given(row.name), _given(other.name)):
            return f"{row.name} is added beside {other.name}. If they are one, remove one of them."
    return ""


def _same_name(row: PersonRecord, person: Person) -> bool:
    return name_key(row.name) == name_key(person.name)


def _goes_by(row: PersonRecord, person: Person) -> bool:
    return person_names.whose(row.name, [(person.name, *person.known_as)]) == 0


def _same_birth(row: PersonRecord, person: Person) -> bool:
    return person.birth_date is not None and row.values.get("birth_date") == person.birth_date


def _other_birth(row: PersonRecord, person: Person) -> bool:
    return bool(person.birth_date and row.values.get("birth_date")) and not _same_birth(row, person)


def _same_role(row: PersonRecord, person: Person) -> bool:
    return row.values.get("relationship") == person.relationship and _may_be(row, person)


def _may_be(row: PersonRecord, person: Person) -> bool:
    known = {"birth_date": person.birth_date, "relationship": person.relationship}
    return not are_two(row.values, known)


def _given(name: str) -> str:
    return "".join(person_names.words(name)[:1])


def _given_alike(row: PersonRecord, person: Person) -> bool:
    """Twins share a birth date and a surname, so the given name decides."""
    short, long = sorted((_given(row.name), _given(person.name)), key=len)
    return spelled_alike(short, long) or long.startswith(short)


def _both_head(row: PersonRecord, person: Person) -> bool:
    if not row.values.get("relationship") == person.relationship == "self":
        return False
    by_surname = not person.first_name and person.last_name == row.values.get("last_name")
    return by_surname or _same_birth(row, person) or _given_alike(row, person)
