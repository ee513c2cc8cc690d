"""Rows about households that have moved to another site, which the old sheet still lists.

Each function returns the other rows.
"""

from collections import defaultdict
from collections.abc import Callable

from cases.imports.identity import share_a_name
from cases.imports.on_file import Known, OnFile
from cases.imports.pairing import Pairing
from cases.imports.report import Report


def by_id(rows: list[Pairing], held: OnFile, report: Report) -> list[Pairing]:
    """Before any pairing, or such a row would look like a sign that the sheet was renumbered."""
    moved = defaultdict(list)
    for known in held.moved:
        moved[_code(known.code)].append(known)

    def who(row: Pairing) -> Known | None:
        code = row.record.code
        holder = held.with_code(code)
        theirs = moved.get(_code(code), []) if code else []
        return next((x for x in theirs if _is_still_theirs(row, x, holder)), None)

    return _without(rows, who, report) if moved else rows


def by_details(rows: list[Pairing], held: OnFile, report: Report) -> list[Pairing]:
    """Among those that would be added as new."""
    moved = defaultdict(list)
    for known in (x for x in held.moved if x.name):
        moved[known.name].append(known)

    def who(row: Pairing) -> Known | None:
        alike = ((x, row.like(x)) for x in ([] if row.stored else moved.get(row.name, [])))
        same = (x for x, like in alike if (like.agrees if row.record.code else like.could_be_one))
        return next(same, None)

    return _without(rows, who, report) if moved else rows


def _code(code: str) -> str:
    return code.casefold().lstrip("0")


def _is_still_theirs(row: Pairing, known: Known, holder: Known | None) -> bool:
    """The site may have given that id to another family since."""
    if holder:
        return bool(row.name) and row.name == known.name != holder.name
    if not (row.name and known.name) or row.name == known.name:
        return True
    return share_a_name(row.name, known.name) and row.like(known).agrees


def _without(
    rows: list[Pairing], who: Callable[[Pairing], Known | None], report: Report
) -> list[Pairing]:
    kept = []
    for row in rows:
        if gone := who(row):
            report.moved += 1
            message = f"{gone} has moved to another site, so this row is left out."
            report.warnings.append(row.record.source.problem("household_id", message))
        else:
            kept.append(row)
    return kept
