"""A funder's workbook: the totals, and the rows that they were counted from in the same pass."""

import io
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from tempfile import TemporaryDirectory

import xlsxwriter
from xlsxwriter.worksheet import Worksheet

from cases.imports.spreadsheets import write_text
from cases.office.reports import totals
from cases.office.reports.activity import Activity
from cases.office.reports.tables import Cell

MOST_ROWS = 1_048_575  # under a sheet's headings
BREAKDOWNS = {
    "Totals": (),
    "By month": ("month",),
    "By county": ("county",),
    "By site": ("site",),
    "By worker": ("worker",),
    "By all four": ("month", "county", "site", "worker"),
}
_GROUP = ("Program", "Whose work")
_ROW = ("Counted as", *_GROUP, "Month", "County", "Site", "Worker", "Household id", "Date")
_ROW_ALSO = ("Outcome", "Reported by", "Caseworker", "Row id")
NOTES = {
    "To trace a number": "Filter Rows by “Counted as”, and by the words at the left of its line.",
    "Whose work": (
        "Who filed the form. An approval or a denial goes with the application or "
        "recertification that it answered. With none on record, "
        "a spreadsheet's word is kept apart from a letter's or a person's."
    ),
    "Screenings": "Once a month at most, for each program that the household did not have.",
    "Applications, recertifications, interim reports": (
        "One for each case, by the day it was first filed. Medicaid has a case for each person. "
        "Left out: what was undone or never arrived, and a plain statement sent as a report."
    ),
    "Applied again": "A new application after benefits lapsed or were denied.",
    "Sent again by the office": "A form that is counted already, as someone else's.",
    "Approvals and denials": "By the day that the office recorded them.",
    "County, site": "The household's, when it was recorded.",
    "Worker": (
        "Whoever screened or filed. For anything else, the household's caseworker then or, with "
        "none, whoever recorded it."
    ),
}


def write(rows: Iterable[Activity], covers: str) -> bytes:
    """`covers` says which dates, sites and programs."""
    out, counts = io.BytesIO(), Counter[totals.Key]()
    with (
        TemporaryDirectory() as scratch,
        xlsxwriter.Workbook(out, {"constant_memory": True, "tmpdir": scratch}) as file,
    ):
        book = _Book(file)
        sheets = {
            name: book.sheet(name, (*_GROUP, *map(str.capitalize, by)), totals.HEADINGS, covers)
            for name, by in BREAKDOWNS.items()
        }
        notes = book.sheet("How it is counted", ("What", "How"))
        notes.set_column(0, 0, 44)
        notes.set_column(1, 1, 90)
        for note in NOTES.items():
            book.add(notes, note, wrap=True)
        sheet = book.sheet("Rows", (*_ROW, *_ROW_ALSO))
        for number, row in enumerate(rows):
            if number and not number % MOST_ROWS:
                sheet = book.sheet(f"Rows {number // MOST_ROWS + 1}", (*_ROW, *_ROW_ALSO))
            counts[key := totals.key(row)] += 1
            said = (row.outcome.replace("_", " "), row.source, row.caseworker, row.id)
            book.add(sheet, (*key, row.household_id, row.date, *said))
        for name, by in BREAKDOWNS.items():
            for line in totals.table(counts, by):
                book.add(sheets[name], line)
        book.add_filters()
    return out.getvalue()


class _Book:
    """Sheets that are written a line at a time, so that none is held in memory."""

    def __init__(self, file: xlsxwriter.Workbook) -> None:
        self.file = file
        self.extent: dict[Worksheet, list[int]] = {}  # the headings' row, the last, its columns
        self.text = file.add_format({"num_format": "@"})
        self.wrapped = file.add_format({"text_wrap": True, "valign": "top"})
        self.heading = file.add_format({"bold": True, "text_wrap": True, "valign": "top"})
        self.day = file.add_format({"num_format": "yyyy-mm-dd", "align": "left"})

    def sheet(
        self, name: str, words: Sequence[str], numbers: Sequence[str] = (), title: str = ""
    ) -> Worksheet:
        sheet, top = self.file.add_worksheet(name), 2 if title else 0
        headings = (*words, *numbers)
        sheet.set_column(0, len(headings) - 1, 16)
        for column, heading in enumerate(words):
            wide = heading in ("Counted as", "Whose work", "Site", "Worker", "Row id")
            sheet.set_column(column, column, 27 if wide else 13)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(top)
        sheet.freeze_panes(top + 1, 0)
        if title:
            write_text(sheet, 0, 0, title, self.text)
        for column, heading in enumerate(headings):
            write_text(sheet, top, column, heading, self.heading)
        self.extent[sheet] = [top, top, len(headings)]
        return sheet

    def add(self, sheet: Worksheet, cells: Sequence[Cell], *, wrap: bool = False) -> None:
        row = self.extent[sheet][1] = self.extent[sheet][1] + 1
        for column, cell in enumerate(cells):
            if isinstance(cell, date):
                sheet.write_datetime(row, column, cell, self.day)
            elif not isinstance(cell, str):
                sheet.write_number(row, column, cell)
            elif cell:
                write_text(sheet, row, column, cell, self.wrapped if wrap else self.text)

    def add_filters(self) -> None:
        for sheet, (top, last, columns) in self.extent.items():
            sheet.autofilter(top, 0, last, columns - 1)
