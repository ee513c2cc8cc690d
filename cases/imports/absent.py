"""Who came from a sheet, and is not in this one. They are only listed: nothing is closed."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q, QuerySet

from cases.imports.headings import Meaning
from cases.imports.identity import name_key
from cases.imports.matching import Match
from cases.imports.report import Absent, Problem, Report
from cases.imports.tables import Table
from cases.ledger.actors import BY_TOKEN
from cases.lib.listing import first_few
from cases.lib.values import split_name, unformatted
from cases.models import Enrollment, Entry, Household, Site
from cases.rules import fold
from cases.rules.names import PROGRAMS

NAMED = 10
ONLY_PEOPLE = "only_people"  # in an entry's data: its sheet was a list of people, and no caseload


def from_sheets() -> QuerySet[Household]:
    """Not those that only a list of people, or the web API, has spoken of."""
    said = Entry.objects.filter(household=OuterRef("pk"), source=fold.SHEET)
    said = said.exclude(data__has_key=ONLY_PEOPLE).exclude(run=None, actor__contains=BY_TOKEN)
    return Household.objects.filter(Exists(said))


def find(matches: list[Match], tables: list[Table], site: Site, report: Report) -> list[Absent]:
    listed = {match.stored for match in matches if match.stored}
    if report.only_people or not (listed or report.questions):
        return []  # A file of nobody we know is another list, not this one without them.
    tables = [table for table in tables if table.names_anyone and not table.skipped]
    cases = Enrollment.objects.filter(household=OuterRef("pk"))
    watched = cases.filter(closed_on=None, program__in=_programs(tables))
    households = from_sheets().filter(Q(Exists(watched)) | ~Q(Exists(cases)), site=site)
    unread = set(_in_bad_rows(tables, report))
    found = households.order_by("last_name", "first_name", "pk")
    return [
        Absent(pk, code, f"{first} {last}".strip())
        for pk, code, first, last in found.values_list("pk", "code", "first_name", "last_name")
        if pk not in listed and unread.isdisjoint((code.casefold(), name_key(first, last)))
    ]


def warning(absent: list[Absent]) -> Problem:
    names = first_few([f"{home.name} ({home.code})".strip() for home in absent], NAMED)
    return Problem(None, "", f"Imported before, and not in this file: {names}. They stay.")


def _programs(tables: list[Table]) -> set[str]:
    """Those that the file can speak of. A SNAP list says nothing of who has Medicaid alone."""
    named = {table.program for table in tables} | {x.program for t in tables for x in t.meanings}
    is_open = any(x.field == "program" for table in tables for x in table.meanings)
    return set(PROGRAMS) if is_open else named & PROGRAMS.keys() or set(PROGRAMS)


def _in_bad_rows(tables: list[Table], report: Report) -> Iterator[str]:
    """The names in rows that could not be read, or else their ids. Those are in the file."""
    bad = {(error.sheet, error.row) for error in report.errors}
    for table in tables:
        for row in (x for x in table.rows if (table.sheet, x.number) in bad):
            cells = dict(zip(table.meanings, row.cells, strict=False))
            code, whole, first, last = (
                cells.get(Meaning(kind), "")
                for kind in ("household_id", "name", "first_name", "last_name")
            )
            name = name_key(*split_name(whole)) if whole else name_key(first, last)
            if said := name or unformatted(code).casefold():
                yield said
