"""Rows of text as CSV or XLSX, so that a spreadsheet shows each cell and runs none."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import xlsxwriter

from cases.imports.report import Problem
from cases.imports.sheets import FORMULA
from cases.imports.tables import Table
from cases.lib.refusal import Refusal

Rows = Iterable[Sequence[str]]
REASON = "What to fix"
_PHONE = re.compile(r"\+\d{7,15}")


def _guard(cell: str) -> str:
    return f"'{cell}" if FORMULA.match(cell.lstrip()) and not _PHONE.fullmatch(cell) else cell


def as_csv(rows: Rows, encoding: str = "utf-8-sig") -> bytes:
    """By default with the byte-order mark that makes Excel read accents rightly."""
    out = io.StringIO(newline="")
    csv.writer(out).writerows([*map(_guard, row)] for row in rows)
    return out.getvalue().encode(encoding)


def as_xlsx(sheets: Iterable[tuple[str, Rows]]) -> bytes:
    """Every cell is text, so that ids keep their zeros, also when someone types in it."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        for name, rows in sheets:
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for number, row in enumerate(rows):
                if not number:
                    sheet.set_column(0, len(row) - 1, 17, text)
                for column, cell in enumerate(row):
                    if cell:
                        write_text(sheet, number, column, cell, text if number else bold)
    return out.getvalue()


def write_text(
    sheet: xlsxwriter.worksheet.Worksheet, row: int, column: int, cell: str, style: object
) -> None:
    # XlsxWriter takes a string between <r> and </r> for its own markup.
    sheet.write_string(row, column, f"{cell} " if cell.endswith("</r>") else cell, style)


def bad_rows_file(tables: list[Table], errors: list[Problem]) -> bytes:
    """The rows with errors, under their own headings and with their reasons, to fix and import."""
    reasons: dict[tuple[str, int | None], list[str]] = {}
    for error in errors:
        reasons.setdefault((error.sheet, error.row), []).append(str(error))
    sheets: list[tuple[str, Rows]] = []
    for table in tables:
        rows = [
            [" ".join(reasons[table.sheet, row.number]), *row.cells]
            for row in table.rows
            if (table.sheet, row.number) in reasons
        ]
        if rows:
            # The sheet's name carries the program back in, as the title or the sheet did.
            name = f"{table.program.upper() or 'Rows'} to fix {len(sheets) + 1}"
            sheets.append((name, [[REASON, *table.headings], *rows]))
    return as_xlsx(sheets)


def save(path: Path, data: bytes) -> None:
    try:
        path.touch(mode=0o600)
        path.write_bytes(data)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from error
