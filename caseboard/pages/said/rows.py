"""Words as they are listed: one row for each thing that a household said."""

from collections import defaultdict
from collections.abc import Iterable

from cases.decisions.confirming import Said


def grouped(words: Iterable[Said]) -> list[list[Said]]:
    """A word about several programs is one row, with a box for each."""
    rows = defaultdict(list)
    for word in words:
        rows[word.row.household_id, word.text, word.day].append(word)
    return list(rows.values())
