"""A list of people: a file that only adds to households that are here already, by their ids."""

from cases.imports.headings import Meaning
from cases.imports.on_file import OnFile
from cases.imports.pairing import Pairing
from cases.imports.report import Report
from cases.imports.tables import Table
from cases.lib.refusal import Refusal


def read_as_list(tables: list[Table]) -> None:
    for table in tables:
        table.only_people, table.program = True, ""
        table.meanings = table.guess()


def looks_like_one(tables: list[Table]) -> bool:
    """As our export does. Any other file may be a caseload, until a person says that it is not."""
    return len(tables) == 1 and {"household_id", "income_source"} <= set(tables[0].headings)


def lacking(table: Table) -> str:
    if Meaning("household_id") not in table.meanings:
        return "household_id"
    named = {"name", "first_name", "last_name"} & {meaning.field for meaning in table.meanings}
    return "" if named else "first_name"


def check_columns(table: Table, name: str) -> None:
    if column := lacking(table):
        seen = ", ".join(filter(None, table.headings))[:200]
        raise Refusal(
            f'{name} has no "{column}" column in row {table.heading_row}. Each row needs a '
            f"household's id and a person's name. Its headings are: {seen}."
        )


def pair_by_id_alone(rows: list[Pairing], held: OnFile, report: Report) -> list[Pairing]:
    """Returns the rows that are not errors."""
    for row in rows:
        code = row.record.code
        row.stored = held.with_code(code) or held.with_zeros(code)
        if row.stored is None:
            message = f"No household has the id {code}. Correct it, or import the caseload first."
            report.errors += [x.source.problem("household_id", message) for x in row.record.people]
    return [row for row in rows if row.stored]
