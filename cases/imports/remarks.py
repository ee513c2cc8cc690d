"""Rows inside a table that are not households: totals, footers and subheadings."""

import re
from collections.abc import Sequence

from cases.imports.headings import IDENTITY, Meaning
from cases.imports.sheets import Row
from cases.lib.aliases import plain
from cases.lib.dates import MONTHS

_TOTAL = re.compile(
    r"\W*((grand |sub-? ?)?totals?\b|(record |row )?count\b|sum$|average$|end of (report|list)"
    r"|\d[\d,]* (total )?(records?|rows?|households?|clients?|families)\b)",
    re.I,
)
_FOOTER = re.compile(
    r"#|(generated|printed|exported|prepared|confidential|copyright|source|report|filter(s|ed)?"
    r"|page \d|run (on|by|date)|as of|(last )?updated)\b|©|.*: ",
    re.I,
)
_SUM = re.compile(r"[$\d,. %]+")
_DIGIT = re.compile(r"\d")


def split_remarks(rows: list[Row], meanings: Sequence[Meaning]) -> tuple[list[Row], list[Row]]:
    """The rows to read, and those to pass over."""
    if len(meanings) < 2:
        return rows, []
    last = next((row for row in reversed(rows) if row.filled > 1), None)
    kept: list[Row] = []
    remarks: list[Row] = []
    ended = False
    for row in rows:
        # Below the table, after a gap or a total, a lone cell is the report talking.
        below = last is not None and row.number > last.number
        gap = bool(kept) and row.number > kept[-1].number + 1
        ended = below and (ended or gap)
        (remarks if _is_remark(row, meanings, ended) else kept).append(row)
    return kept, remarks


def _is_remark(row: Row, meanings: Sequence[Meaning], ended: bool) -> bool:
    first = next(cell for cell in row.cells if cell)
    if row.filled > 1:
        return _is_total(row, first) or not any(map(str.isalnum, "".join(row.cells)))
    column = row.cells.index(first)
    kind = meanings[column].field if column < len(meanings) else ""
    words = len(first.split())
    if _TOTAL.match(first) or _FOOTER.match(first) or not any(map(str.isalnum, first)):
        return True
    if kind == "household_id":
        return words > 2 or (ended and not _DIGIT.search(first))
    if kind in IDENTITY:
        return (
            ended
            or words > 5
            or (kind == "name" and plain(first) in MONTHS)
            or bool(_DIGIT.search(first))
        )
    return ended or not kind


def _is_total(row: Row, first: str) -> bool:
    """A word such as "Total" with only sums beside it, or a line such as "Printed:, 1/8/27"."""
    words = (cell for cell in row.cells if cell and not _SUM.fullmatch(cell))
    label = next(words, "")
    if _TOTAL.match(label):
        return all(_TOTAL.match(word) for word in words)
    return row.filled == 2 and first[0] != "#" and bool(_FOOTER.match(f"{first} "))
