"""One cell, by the meaning of its column. A Refusal spoils the row; a Doubt only leaves it out."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from cases.lib import values
from cases.lib.aliases import answer
from cases.lib.lengths import CELL
from cases.lib.refusal import Refusal

MOST_NOTE = CELL
LONGEST = {
    **dict.fromkeys(("household_id", "case_number", "city", "county", "address_2", "place"), 100),
    **dict.fromkeys(("first_name", "last_name", "name", "member", "caseworker"), 200),
    "email": 254,
    "address": 300,
}
_FREE_TEXT = {"notes", "household_notes", "flag"}
_NAMES = {"first_name", "last_name", "name", "member", "caseworker", "site"}

T = TypeVar("T")


class Doubt(Exception):
    """A value that is left out with a warning, since the rest of its row is still good."""


def _size(text: str) -> int:
    if text == "0":
        raise Doubt("A household of 0 people is taken as not known.")
    return values.parse_size(text)


def _count(text: str) -> int:
    return 0 if text == "0" else values.parse_size(text)


_NEEDED: dict[str, Callable[[str], Any]] = {
    "household_id": values.parse_identifier,
    "household_size": _size,
    "monthly_benefit": values.parse_benefit,
    "program": values.parse_programs,
}
# A mistyped phone number must not keep a family's deadline off the board.
_HELPFUL: dict[str, Callable[[str], Any]] = {
    "case_number": values.parse_identifier,
    "phone": values.parse_phone,
    "email": values.parse_email,
    "language": values.parse_language,
    "state": values.parse_state,
    "zip": values.parse_zip,
    "text_consent": values.parse_yes_no,
    "ends_estimated": values.parse_yes_no,
    "size_part": _count,
}


@lru_cache(maxsize=16384)
def read_cell(kind: str, text: str) -> Any:
    """The value to store, or None for a cell that only says "n/a"."""
    if len(text) > (longest := LONGEST.get(kind, MOST_NOTE)):
        raise Refusal(f'"{text[:20]}…" is longer than {longest:,} characters. Shorten it.')
    if kind in _FREE_TEXT:
        return text
    if not text.isprintable() or "  " in text:
        text = " ".join(re.sub(r"\s*\n\s*", ", " if kind == "address" else " ", text).split())
    # Na, Nan and Null are people's names.
    if answer(text) == "nothing" and not (kind in _NAMES and text.isalpha()):
        return None
    parse = _NEEDED.get(kind) or _HELPFUL.get(kind)
    if parse is None:
        return text
    if kind == "program" and answer(text) == "no":
        return None
    return parse_or_doubt(text, parse, stops=() if kind in _HELPFUL else (Refusal,))


def parse_or_doubt(text: str, parse: Callable[[str], T], stops: tuple[type[Refusal], ...]) -> T:
    """A refusal among `stops` is the row's error. Any other only leaves the cell out."""
    if answer(text) == "unknown":
        raise Doubt(f'"{text}" is taken as not known.')
    try:
        return parse(text)
    except stops:
        raise
    except Refusal as refusal:
        raise Doubt(f"{refusal} It was left out.") from None
