"""What sheets with these headings were imported in spite of, so that the next need not ask again.

It is kept with their mapping, as short hashes and counts.
"""

import re
from dataclasses import asdict, dataclass, field

from django.utils.crypto import salted_hmac

from cases.imports import absent
from cases.imports.headings import IDENTITY
from cases.imports.report import Report
from cases.imports.sheets import Row
from cases.imports.tables import Table
from cases.models import ColumnMapping, Site

MOST_WARNINGS, MOST_NAMES = 50_000, 200
# These change no date and nobody's identity. One that is reworded only waits for a person again.
_HARMLESS = re.compile(
    r'^The column ".*" is not used\.$|^The columns are read as they were last corrected'
    r"|a program that Caseboard does not track\.$|^A household has one phone"
    r"|An extension or a second number can go in the notes\.$|^Their number has changed"
    r"|^They have told us not to text|^Every row under these headings is taken as"
)


@dataclass
class Precedent:
    layouts: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    missing: dict[str, int] = field(default_factory=dict)  # households left out, by file name
    stops_mid_line: bool = False
    left_out: list[str] = field(default_factory=list)  # a workbook's tabs

    def is_laid_out_otherwise(self, tables: list[Table]) -> bool:
        """A mapping does not keep a table's program, nor know of a new tab with its headings."""
        return bool(self.layouts) and _layout(tables) not in self.layouts

    def missing_from(self, name: str) -> int:
        """A worker's own list, or the day's changes, always leaves out most of the office."""
        return self.missing.get(_undated(name), min(self.missing.values(), default=0))


def read_ones(tables: list[Table]) -> list[Table]:
    return [table for table in tables if table.names_anyone and not table.skipped]


def recall(tables: list[Table], site: Site) -> Precedent:
    kept = ColumnMapping.objects.filter(site=site, signature=read_ones(tables)[0].signature)
    return Precedent(**kept.values_list("precedents", flat=True).first() or {})


def leave_out_as_before(tables: list[Table], site: Site) -> None:
    kept = ColumnMapping.objects.filter(site=site, signature__in={x.signature for x in tables})
    stored = kept.values_list("precedents", flat=True)
    left_out = {tab for each in stored for tab in Precedent(**each).left_out}
    for table in tables:
        table.skipped |= _tab(table) in left_out


def remember(
    tables: list[Table], site: Site, name: str, report: Report, *, stops_mid_line: bool
) -> None:
    """After `mappings.remember`."""
    known, new = recall(tables, site), warnings_of(tables, report)
    known.layouts = sorted({*known.layouts, _layout(tables)})
    known.warnings = [*(x for x in known.warnings if x not in new), *sorted(new)][-MOST_WARNINGS:]
    known.missing = dict(list(known.missing.items())[-MOST_NAMES:])
    known.missing[_undated(name)] = len(report.absent)
    known.stops_mid_line = stops_mid_line
    read = {_tab(table) for table in read_ones(tables)}
    known.left_out = sorted({*known.left_out, *(_tab(x) for x in tables if x.sheet)} - read)
    kept = ColumnMapping.objects.filter(site=site, signature=read_ones(tables)[0].signature)
    kept.update(precedents=asdict(known))


def subject(table: Table, row: Row) -> tuple[str, ...]:
    """Whose case a row is about."""
    fields = [meaning.field for meaning in table.meanings]
    by_id = "household_id" in fields and row.cells[fields.index("household_id")]
    who = ("household_id",) if by_id and not table.lists_people else IDENTITY
    cells = zip(fields, row.cells, strict=False)
    return tuple(cell for kind, cell in cells if kind in (*who, "site", "program", "member"))


def warnings_of(tables: list[Table], report: Report) -> set[str]:
    """Each is known by its household and its words, since rows move and totals change."""
    of_absence = absent.warning(report.absent)
    weighty = [x for x in report.warnings if x != of_absence and not _HARMLESS.search(x.message)]
    places = {(warning.sheet, warning.row) for warning in weighty}
    subjects: dict[tuple[str, int | None], tuple[str, ...]] = {
        (table.sheet, row.number): subject(table, row)
        for table in tables
        for row in table.rows
        if (table.sheet, row.number) in places
    }
    found = set()
    for warning in weighty:
        who = subjects.get((warning.sheet, warning.row))
        numbers = r"\brow \d+" if who else r"\d[\d,./-]*"
        found.add(_short(who, warning.column, re.sub(numbers, "", warning.message)))
    return found


def _layout(tables: list[Table]) -> str:
    read = read_ones(tables)
    return _short([(x.signature, x.program, x.only_people, *map(str, x.meanings)) for x in read])


def _tab(table: Table) -> str:
    return _short(table.sheet, table.signature, table.program)


def _undated(name: str) -> str:
    return _short(re.sub(r"[\W\d_]", "", name).casefold())


def _short(*about: object) -> str:
    return salted_hmac("precedent", ascii(about), algorithm="sha256").hexdigest()[:12]
