"""From a file to clean records, with no database."""

from datetime import date

from cases.imports import cautions
from cases.imports.gathering import gather
from cases.imports.headings import Meaning
from cases.imports.limits import check_rows
from cases.imports.people import lists
from cases.imports.records import HouseholdRecord
from cases.imports.report import Problem, Progress, Report, no_progress
from cases.imports.rows import RowReader, is_read
from cases.imports.sheets import read_sheets
from cases.imports.tables import Table, find_tables, one_program
from cases.lib.aliases import OTHER
from cases.lib.refusal import Refusal
from cases.rules.names import PROGRAMS

_STEP = 1000


def read_tables(data: bytes, name: str) -> list[Table]:
    tables = [table for sheet in read_sheets(data, name) for table in find_tables(sheet)]
    check_rows(sum(len(table.rows) for table in tables), name)
    if len(tables) == 1 and lacks_program(tables[0]) and one_program(name) != OTHER:
        tables[0].program = one_program(name)
    return tables


def read_households(
    tables: list[Table], name: str, report: Report, today: date, progress: Progress = no_progress
) -> list[HouseholdRecord]:
    """Of a file that is one site's."""
    return gather(read_rows(tables, name, report, today, progress), report)


def read_rows(
    tables: list[Table], name: str, report: Report, today: date, progress: Progress = no_progress
) -> list[HouseholdRecord]:
    wanted = [table for table in tables if table.names_anyone and not table.skipped]
    if not wanted:
        seen = ", ".join(filter(None, tables[0].headings))[:200]
        raise Refusal(
            f"{name} has no column for a household's id or name. Its headings are: {seen}. "
            'Put a row of headings on top, and head one column "household_id" or "name".'
        )
    total, done = sum(len(table.rows) for table in wanted), 0
    rows = []
    for table in tables:
        if table.skipped or not table.names_anyone:
            why = "It is hidden or set aside" if table.skipped else "It has no id or name column"
            report.warnings.append(Problem(None, "", f"{why}, so it was not read.", table.sheet))
            continue
        _check_columns(table, name)
        report.warnings += _remarks(table) + cautions.about(table)
        reader = RowReader(table, report, today)
        for row in table.rows:
            if record := reader.read(row):
                rows.append(record)
            if (done := done + 1) % _STEP == 0:
                progress("Reading rows", done, total)
    progress("Reading rows", total, total)
    return rows


def lacks_program(table: Table) -> bool:
    named = any(what.program or what.field == "program" for what in table.meanings)
    if named or table.program or Meaning("ends") not in table.meanings:
        return False
    return bool(table.samples(table.meanings.index(Meaning("ends")), 1))


def _check_columns(table: Table, name: str) -> None:
    if table.only_people:
        lists.check_columns(table, name)
    elif lacks_program(table):
        heading = table.label(table.meanings.index(Meaning("ends")))
        raise Refusal(
            f'{name} has dates under "{heading}" but does not say for which program. '
            f'Add a program column, or head that column "SNAP {heading}", for example.'
        )


def _remarks(table: Table) -> list[Problem]:
    """All that is left out or assumed about a table as a whole."""
    found = [
        (table.heading_row, table.label(column), f'The column "{table.label(column)}" is not used.')
        for column, meaning in enumerate(table.meanings)
        if not is_read(table, meaning) and (table.headings[column] or table.samples(column, 1))
    ]
    for row in table.passed_over:
        text = " ".join(filter(None, row.cells))[:80]
        found.append(
            (row.number, "", f'"{text}" is taken for a total or a remark, not a household.')
        )
    found += [
        (number, "", "This row names nobody, so it is taken as the household above it.")
        for number in table.continued
    ]
    if table.remembered:
        found.append((table.heading_row, "", "The columns are read as they were last corrected."))
    if table.program and Meaning("program") not in table.meanings:
        message = (
            "These rows are under a program that Caseboard does not track. Households are kept."
            if table.program == OTHER
            else f"Every row under these headings is taken as {PROGRAMS[table.program]}."
        )
        found.append((table.heading_row, "", message))
    return [Problem(*remark, table.sheet) for remark in found]
