"""A household's rows as its people. One person may have a row for each income, or each program."""

from collections.abc import Iterable

from cases.imports.people.namesakes import are_two, name_key
from cases.imports.records import PersonRecord
from cases.imports.report import Report, shown

_IF_TWO = "If they are two people, give each a birth date and a relationship."


def gather(rows: Iterable[PersonRecord], report: Report) -> list[PersonRecord]:
    people: list[PersonRecord] = []
    # Rows with a birth date go first, so that a row without one can join them.
    for row in sorted(rows, key=lambda row: "birth_date" not in row.values):
        name = name_key(row.name)
        same = [x for x in people if name_key(x.name) == name and not are_two(x.values, row.values)]
        same = [x for x in same if not _differing(x, row)] or same
        if len(same) > 1:
            message = f"This may be the {row.name} of {same[0].source} or of {same[1].source}."
            row.reject("birth_date", f"{message} Give the birth date.", report)
        elif same:
            _absorb(same[0], row, report)
        else:
            people.append(row)
    return sorted(people, key=lambda person: person.source.row)


def _differing(known: PersonRecord, row: PersonRecord) -> list[str]:
    details = (kind for kind in row.values if not kind.endswith("_name"))
    return [x for x in details if known.values.get(x, row.values[x]) != row.values[x]]


def _absorb(known: PersonRecord, row: PersonRecord, report: Report) -> None:
    older = known.visited != row.visited
    for kind in [] if older else _differing(known, row):
        message = (
            f"{row.name}'s {kind.replace('_', ' ')} is {shown(row.values[kind])} here, but "
            f"{shown(known.values[kind])} in {known.source}. {_IF_TWO}"
        )
        row.reject(kind, message, report)
    known.values = row.values | known.values
    known.covered_as = known.covered_as or row.covered_as
    if not (older and known.incomes):
        _add_incomes(known, row, report)


def _add_incomes(known: PersonRecord, row: PersonRecord, report: Report) -> None:
    """A list has a row for each income. A caseload repeats one on each program's row."""
    for income in row.incomes:
        message = ""
        if row.source.table.only_people:
            if income[1] and income in known.incomes:
                message = f"{row.name} has this income twice, and both count. Delete any copy."
            known.incomes.append(income)
        elif income[0] not in dict(known.incomes):
            known.incomes.append(income)
        elif income not in known.incomes:
            message = f"{row.name}'s income differs from {known.source}, which is kept."
        if message:
            report.warnings.append(row.source.problem("monthly_income", message))
