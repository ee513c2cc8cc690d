"""Making caseload files, and reading them in."""

import io
from datetime import date
from pathlib import Path

import openpyxl
from django.utils import timezone

from cases.imports.exporting import export_rows
from cases.imports.importing import import_caseload, import_tables, new_run, understood
from cases.imports.parsing import read_households, read_tables
from cases.imports.people import exporting
from cases.imports.report import Report
from cases.ledger.actors import Actor

CASELOADS = Path(__file__).parent / "caseloads"


def read(data, name="list.csv"):
    """Each enrollment as "name program ends", with ~ for an estimate; the records; the report."""
    report = Report()
    tables = read_tables(data.encode() if isinstance(data, str) else data, name)
    households = read_households(tables, name, report, date(2027, 1, 8))
    lines = [
        f"{h.name} {e.program} {e.values.get('ends', '?')}{'~' * e.estimated}" if e else h.name
        for h in households
        for e in h.enrollments or [None]
    ]
    return lines, households, report


def workbook(merge=(), **named):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in named.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Old" else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merge:
            sheet.merge_cells(cells)
    book.save(out := io.BytesIO())
    return out.getvalue()


def load(data, actor=None, **options):
    data = data.encode() if isinstance(data, str) else data
    return import_caseload(
        data, "list.csv", actor=actor or Actor.operator(), now=timezone.now(), **options
    )


def exported(actor=None):
    headings, *rows = export_rows(actor or Actor.operator())
    return [dict(zip(headings, row, strict=True)) for row in rows]


def load_people(data, actor=None, **options):
    actor, now = actor or Actor.operator(), timezone.now()
    data = data.encode() if isinstance(data, str) else data
    tables = understood(data, "people.csv", actor.site, only_people=True)
    return import_tables(tables, new_run("people.csv", actor, now), actor=actor, now=now, **options)


def people():
    """The export's rows as lines, without their last empty cells."""
    return [",".join(row).rstrip(",") for row in exporting.export_rows(Actor.operator())][1:]
