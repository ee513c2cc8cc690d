"""What a household pays, as a cell gives it."""

from decimal import Decimal

from cases.imports.cells import Doubt
from cases.lib import values
from cases.lib.aliases import answer, inverted, plain
from cases.lib.refusal import Refusal
from cases.rules.names import UTILITIES

_BILLS = inverted("utility_bills")
_ANSWERS = inverted("utilities") | {
    plain(x): key for key in UTILITIES for x in (key, UTILITIES[key])
}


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


def read_cost(kind: str, text: str, heading: str) -> Decimal | str | bool | None:
    """Under an office's own heading, words such as "Section 8" must not stop the import."""
    if kind == "utilities" and plain(text) == "none":
        return "none"
    if answer(text) == "nothing":
        return None
    if answer(text) == "unknown":
        raise Doubt(f'"{text}" is taken as not known.')
    try:
        if kind == "expansion_adult":
            return values.parse_yes_no(text)
        return parse_utilities(text) if kind == "utilities" else values.parse_monthly(text)
    except Refusal as refusal:
        if heading == kind or isinstance(refusal, values.Negative):
            raise
        raise Doubt(f"{refusal} It was left out.") from None
