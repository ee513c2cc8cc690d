"""What a household pays, as a cell gives it."""

from collections.abc import Callable
from typing import Any

from cases.imports.cells import parse_or_doubt
from cases.lib import values
from cases.lib.aliases import answer, inverted, plain, spellings
from cases.lib.refusal import Refusal
from cases.rules.names import UTILITIES

_BILLS = inverted("utility_bills")
_ANSWERS = spellings("utilities", UTILITIES)


def parse_utilities(text: str) -> str:
    """From one of our four answers, or a list of bills such as "gas, water"."""
    if plain(text) in _ANSWERS:
        return _ANSWERS[plain(text)]
    words = set(plain(text).split()) - {"and"}
    bills = {_BILLS[word] for word in words} if words <= _BILLS.keys() else set()
    if "heating" in bills:
        return "heating"
    if len(bills) > 1 or bills == {"phone"}:
        return "two_or_more" if len(bills) > 1 else "phone"
    raise Refusal(f'"{text}" does not say which utilities. Use {", ".join(UTILITIES)}.')


_PARSERS: dict[str, Callable[[str], Any]] = {
    "utilities": parse_utilities,
    "expansion_adult": values.parse_yes_no,
}


def read_cost(kind: str, text: str, heading: str) -> Any:
    """Under an office's own heading, words such as "Section 8" must not stop the import."""
    if kind == "utilities" and plain(text) == "none":
        return "none"
    if answer(text) == "nothing":
        return None
    parse = _PARSERS.get(kind, values.parse_monthly)
    return parse_or_doubt(text, parse, stops=(Refusal if heading == kind else values.Negative,))
