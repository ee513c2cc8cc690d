"""The tables in a sheet: where the headings are, and which rows are only titles and totals."""

import hashlib
import re
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from xlsxwriter.utility import xl_col_to_name

from cases.imports.columns import understand
from cases.imports.filling import fill_dittos, fill_names
from cases.imports.headings import IDENTITY, PER_PROGRAM, Meaning, heading_score, read_heading
from cases.imports.limits import TOP_ROWS
from cases.imports.remarks import split_remarks
from cases.imports.sheets import Row, Sheet
from cases.ledger.sites import key as site_key
from cases.lib.aliases import OTHER, plain, programs_in

_DIGIT = re.compile(r"\d")
_SAMPLES = 40
SITE = Meaning("site")
_HEADS_A_SITE = ("site", "site name", "pantry", "pantry name", "location")


@dataclass
class Table:
    """`program` is the one that the sheet's name or the title gives to every row."""

    sheet: str
    heading_row: int
    headings: list[str]
    rows: list[Row] = field(default_factory=list)
    program: str = ""
    meanings: list[Meaning] = field(default_factory=list)
    passed_over: list[Row] = field(default_factory=list)
    continued: list[int] = field(default_factory=list)
    skipped: bool = False
    remembered: bool = False
    guessed_text: bool = False
    only_people: bool = False  # it is a list of people, and no caseload
    sites: frozenset[str] = frozenset()  # the names of the office's, if it has several

    @property
    def signature(self) -> str:
        """The same for every file with these headings."""
        return hashlib.sha256("\n".join(map(plain, self.headings)).strip().encode()).hexdigest()

    @property
    def names_anyone(self) -> bool:
        return any(meaning.field in IDENTITY for meaning in self.meanings)

    @property
    def lists_people(self) -> bool:
        return self.only_people or Meaning("relationship") in self.meanings

    def label(self, column: int) -> str:
        return " ".join(self.headings[column].split()) or xl_col_to_name(column)

    def samples(self, column: int, most: int = _SAMPLES) -> list[str]:
        cells = (row.cells[column] for row in self.rows if row.cells[column])
        return list(islice(cells, most))

    def guess(self) -> list[Meaning]:
        samples = [self.samples(i) for i in range(len(self.headings))]
        return self.with_site(understand(self.headings, samples, self.only_people))

    def with_site(self, meanings: list[Meaning]) -> list[Meaning]:
        """Our export's column is read whatever it holds, since a site may have been renamed."""
        for index, heading in enumerate(self.headings if self.sites else ()):
            if plain(heading) in _HEADS_A_SITE and (
                (heading == "site" and "household_id" in self.headings)
                or any(site_key(row.cells[index]) in self.sites for row in self.rows)
            ):
                return [*meanings[:index], SITE, *meanings[index + 1 :]]
        return meanings


def find_tables(sheet: Sheet) -> list[Table]:
    """Usually one. A later row of headings, or a program's name on a line alone, starts another."""
    start, headings = _heading_row(sheet.rows)
    titles = [" ".join(row.cells) for row in sheet.rows[:start] if row.filled == 1]
    named = one_program(sheet.name)
    program = named or next(filter(None, map(one_program, reversed(titles))), "")
    tables = [Table(sheet.name, sheet.rows[start].number, headings, program=program)]
    for row in sheet.rows[start + 1 :]:
        table = tables[-1]
        if row.filled == 1 and (section := _section(row, table)):
            tables.append(Table(sheet.name, table.heading_row, table.headings, program=section))
        elif row.cells == table.headings:
            continue
        elif _starts_table(row):
            tables.append(Table(sheet.name, row.number, row.cells, program=table.program))
        else:
            row.cells.extend([""] * (len(table.headings) - len(row.cells)))
            table.rows.append(row)
    tables = [table for table in tables if table.rows] or tables[:1]
    for table in tables:
        table.skipped, table.guessed_text = sheet.hidden, sheet.guessed_text
        table.meanings = table.guess()
        table.rows, table.passed_over = split_remarks(table.rows, table.meanings)
        fill_dittos(table.rows, table.headings)
        table.continued = fill_names(table.rows, table.meanings)
        # "SNAP and other renewals" above a column per program does not put everyone on SNAP.
        if any(meaning.program for meaning in table.meanings) and table.program != named:
            table.program = ""
    return tables


def one_program(title: str) -> str:
    programs, rest = programs_in(title)
    tracked = [program for program in programs if program != OTHER]
    if {"no", "not", "non", "without"} & set(rest.split()):
        return ""
    # "Pantry list" names no program; "WIC" does.
    if programs == (OTHER,) and not {"pantry", "bank"} & set(plain(title).split()):
        return OTHER
    return tracked[0] if len(tracked) == 1 else ""


def _section(row: Row, table: Table) -> str:
    """The program that a lone cell such as "Medicaid renewals" announces."""
    text = "".join(row.cells)
    column = row.cells.index(text)
    if column < len(table.headings) and read_heading(table.headings[column])[0].field == "program":
        return ""
    rest = set(programs_in(text)[1].split())
    wording = {"renewals", "clients", "cases", "households", "program", "recerts", "list"}
    return one_program(text) if rest <= wording and len(text) > 2 else ""


def _starts_table(row: Row) -> bool:
    if any(_DIGIT.match(cell) for cell in row.cells):
        return False
    score = heading_score(row.cells)
    return score > 1 and score * 4 >= row.filled * 3


def _heading_row(rows: list[Row]) -> tuple[int, list[str]]:
    top = rows[:TOP_ROWS]
    widest = max(row.filled for row in top)
    candidates = []
    for index, row in enumerate(top):
        if index and (stacked := _stacked(top[index - 1].cells, row.cells)):
            candidates.append((heading_score(stacked) + 1, index, stacked))
        candidates.append((heading_score(row.cells), index, row.cells))
    # The first good row wins over a better one below it, which may head a second table.
    for place, (score, index, headings) in enumerate(candidates):
        if score > 1 and top[index].filled * 2 > widest:
            _, index, headings = max(candidates[place : place + 2], key=lambda found: found[0])
            return index, headings
    score, index, headings = max(candidates, key=lambda found: found[0])
    if score > 1 or widest == 1:
        return index, headings
    index = next(i for i, row in enumerate(top) if row.filled * 2 > widest)
    return index, top[index].cells


def _stacked(upper: list[str], lower: list[str]) -> list[str] | None:
    """Two rows of headings as one, where the upper names a program over its own columns."""
    group, grouped, headings = "", False, []
    for column, (above, below) in enumerate(zip_longest(upper, lower, fillvalue="")):
        if above:
            programs, rest = programs_in(above)
            group = above if programs and not rest and column else ""
        under = read_heading(f"SNAP {below}")[0].field if below else ""
        if group and under in PER_PROGRAM and not programs_in(below)[0]:
            grouped = True
            headings.append(f"{group} {below}")
        else:
            headings.append(below or above)
    return headings if grouped and heading_score(headings) else None
