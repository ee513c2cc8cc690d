"""One cell about a person."""

import re
from decimal import Decimal

from cases.lib import values
from cases.lib.aliases import PERIODS, plain, spellings
from cases.lib.refusal import Refusal
from cases.models.people import MOST_HOURS
from cases.rules.names import INCOME_SOURCES, RELATIONSHIPS

_RELATIONSHIPS = spellings("relationships", RELATIONSHIPS)
_SOURCES = spellings("income_sources", INCOME_SOURCES)


def relationship(text: str) -> str:
    """Blank if the word is not known. "Son/Daughter" and "Self (HOH)" say one thing twice."""
    if plain(text) in _RELATIONSHIPS:
        return _RELATIONSHIPS[plain(text)]
    parts = filter(plain, re.split(r"[/(,]| or ", text))
    found = {"self" if values.is_head(x) else _RELATIONSHIPS.get(plain(x), "") for x in parts}
    found = {"spouse"} if found == {"spouse", "partner"} else found
    return found.pop() if len(found) == 1 else ""


def parse_source(text: str) -> str:
    if plain(text) not in _SOURCES:
        raise Refusal(f'"{text}" is not a source of income. Use {", ".join(INCOME_SOURCES)}.')
    return _SOURCES[plain(text)]


def parse_hours(text: str) -> int:
    """A month's, from "80" or "20 hrs/wk". Part of an hour does not reach a work rule's 80."""
    pattern = r"(\d{1,6}(?:[.,]\d\d?)?) ?(?:hours?|hrs?)?\.? ?(?:/|per |an? )?([a-z -]*)"
    found = re.fullmatch(pattern, text.casefold())
    if found and (period := PERIODS.get(plain(found[2]) or "month")):
        hours = int(Decimal(found[1].replace(",", ".")) * int(period) / 12)
        if hours <= MOST_HOURS:
            return hours
    raise Refusal(f'"{text}" is not a month\'s work hours. Write a number from 0 to {MOST_HOURS}.')
