"""Cells that stand for the one above them."""

from collections.abc import Sequence
from itertools import pairwise

from cases.imports import optional_columns
from cases.imports.headings import IDENTITY, PER_PROGRAM, Meaning
from cases.imports.sheets import Row
from cases.lib.aliases import WORDS

_DITTO = {spelled for word in WORDS["words"]["ditto"] for spelled in (word, word.capitalize())}


def fill_dittos(rows: list[Row], headings: Sequence[str]) -> None:
    """Not under the standard headings, where an export's text must come back as it is."""
    for above, row in pairwise(rows):
        if not _DITTO.isdisjoint(row.cells):
            for index, heading in enumerate(headings):
                if row.cells[index] in _DITTO and heading not in WORDS["columns"]:
                    row.cells[index] = above.cells[index]


def fill_names(rows: list[Row], meanings: Sequence[Meaning]) -> list[int]:
    """Where a household is written once over its programs' rows. Returns the rows filled in."""

    def columns(*fields: str) -> list[int]:
        return [index for index, meaning in enumerate(meanings) if meaning.field in fields]

    who, case = columns(*IDENTITY), columns("program", "member")
    others = columns("", "program", *PER_PROGRAM, *optional_columns.ALL)
    own = sorted({*range(len(meanings))} - {*others})
    continued: list[tuple[Row, Row]] = []
    head, held = None, set()
    for above, row in pairwise([Row(-1, []), *rows]):
        key = tuple(row.cells[index] for index in case)
        if any(row.cells[index] for index in own):
            head, held = row, {key}
        elif head and row.number == above.number + 1 and any(key) and key not in held:
            continued.append((head, row))
            held.add(key)
        else:
            head = None
    # A rare row with no name is more likely a slip, and is reported as one.
    if len(continued) < max(2, len(rows) / 10):
        return []
    for head, row in continued:
        for index in who:
            row.cells[index] = head.cells[index]
    return [row.number for _, row in continued]
