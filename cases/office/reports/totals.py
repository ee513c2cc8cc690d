"""A funder's totals. Each row adds one to exactly one of them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cases.office.reports import counting as c
from cases.office.reports.activity import Activity
from cases.office.reports.tables import month
from cases.rules.names import PROGRAMS

# By a row's activity and what it is about, or else by its activity alone.
MEASURES = {
    (c.SCREENING, ""): "Screenings",
    (c.APPLICATION, c.FIRST_APPLICATION): "First applications",
    (c.APPLICATION, c.APPLIED_AGAIN): "Applied again",
    (c.RECERTIFICATION, ""): "Recertifications",
    (c.INTERIM, ""): "Interim reports",
    (c.SENT_AGAIN, ""): "Sent again by the office",
    (c.APPROVAL, c.FIRST_APPLICATION): "First applications approved",
    (c.APPROVAL, c.APPLIED_AGAIN): "Approved after applying again",
    (c.APPROVAL, ""): "Renewals approved",
    (c.DENIAL, c.FIRST_APPLICATION): "Applications denied",
    (c.DENIAL, c.APPLIED_AGAIN): "Applications denied",
    (c.DENIAL, ""): "Other denials",
}
HEADINGS = tuple(dict.fromkeys(MEASURES.values()))
WHOSE = {
    c.OFFICE: "The office",
    c.HOUSEHOLD: "The household",
    c.SPREADSHEET: "Only a spreadsheet says",
    c.UNKNOWN: "No filing on record",
}
NONE = "(none)"
_ORDER = {name: place for place, name in enumerate((*PROGRAMS.values(), *WHOSE.values()))}


class Key(NamedTuple):
    """Where a row is counted, in the workbook's words."""

    measure: str
    program: str
    whose: str
    month: str
    county: str
    site: str
    worker: str


def key(row: Activity) -> Key:
    measure = MEASURES.get((row.activity, row.about)) or MEASURES[row.activity, ""]
    where = (name or NONE for name in (row.county, row.site, row.worker))
    return Key(measure, PROGRAMS[row.program], WHOSE[row.filed_by], month(row.date), *where)


def table(counts: Counter[Key], by: Sequence[str]) -> Iterator[tuple[str | int, ...]]:
    """Never across programs, or across whose work it was. SNAP by the office comes first."""
    groups: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for found, count in counts.items():
        group = (found.program, found.whose, *(getattr(found, name) for name in by))
        groups[group][found.measure] += count
    for group in sorted(groups, key=lambda x: (_ORDER[x[0]], _ORDER[x[1]], x[2:])):
        yield *group, *(groups[group][measure] for measure in HEADINGS)
