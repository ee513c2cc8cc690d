"""Dates as people and spreadsheets write them."""

import calendar
import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from cases.lib.refusal import Refusal

_NAMES = (
    "january enero ene, february febrero, march marzo, april abril abr, may mayo, june junio, "
    "july julio, august agosto ago, september septiembre sept, october octubre, "
    "november noviembre, december diciembre dic"
)
MONTHS = {
    spelling: number
    for number, names in enumerate(_NAMES.split(","), 1)
    for name in names.split()
    for spelling in (name, name[:3])
}
_TIME = re.compile(
    r"(?:(?<=\d)t|,?\s+(?:at\s+)?)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]\.?m\.?)?"
    r"\s*(?:z|utc|gmt|[ecmp][sd]?t)?\s*(?:[+-]\d\d:?(?:\d\d)?)?$"
)
_NOISE = re.compile(
    r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b"
    r"|(?<=\d)(?:st|nd|rd|th)\b|^end of\b|\b(?:of|de|the)\b"
    r"|^(?:yes|due|by|ends?|exp(?:ires)?|thru|through|until)\b[.:, -]*"
)
_HEDGE = re.compile(r"\(?\b(?:est(?:imated?)?|approx(?:imately)?|about|around|maybe)\b\.?\)?|[~?*]")
_RANGE = re.compile(r"(.{5,}?)(?:\s+(?:-|to|thru|through)\s+|\s*[–—]\s*|(?<=\d)-(?=\d+/))(.{5,})")
_NUMERIC = re.compile(r"(\d{1,2}) ?[-/. ] ?(\d{1,2}) ?[-/. ] ?(?:\d\d|\d{4})(?!\d)")
_SERIAL_ZERO = date(1899, 12, 30)
_YEARS = range(1970, 2100)


class Written(NamedTuple):
    """A date as written. A month with no day stands as its last day."""

    day: date
    month_only: bool = False
    hedged: bool = False


def month_end(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


@lru_cache(maxsize=16384)
def read_date(text: str, day_first: bool = False, months: bool = False) -> Written:
    """Read one date. `months` says that the column holds months, so 1/27 is January 2027."""
    written = _read(text, day_first, months)
    if (year := written.day.year) not in _YEARS:
        raise Refusal(f'"{text}" is in the year {year}. Write it like 1/31/2027.')
    return written


def read_birth_date(text: str, today: date, day_first: bool = False) -> date:
    """A year of two digits is the last such year to have come."""
    if re.fullmatch(r"\d{4}(\.0+)?", text):
        raise Refusal(
            f'"{text}" could be a year, or a spreadsheet\'s number for a day. '
            "Write the whole birth date, like 3/14/1985."
        )
    born, month_only, hedged = _read(text, day_first, months=False, example="3/14/1985")
    if month_only or hedged:
        raise Refusal(f'"{text}" is not a whole birth date. Write it like 3/14/1985.')
    short_year = str(born.year) not in text and not re.fullmatch(r"\d{5}(\.\d+)?", text)
    return born.replace(year=born.year - 100) if short_year and born.year > today.year else born


def _read(text: str, day_first: bool, months: bool, example: str = "1/31/2027") -> Written:
    bare, hedges = _HEDGE.subn("", text.casefold())
    bare = _NOISE.sub(" ", _TIME.sub("", bare.strip())).strip(" ,")
    try:
        year, month, day = _parts(bare, day_first, months)
        found = date(year, month, 1 if day is None else day)
    except (ValueError, KeyError, OverflowError):
        yearless = bare in MONTHS or re.fullmatch(r"\d\d?/\d\d?|[a-z]{3,9} \d\d?", bare)
        why = ": it has no year" if yearless else ""
        raise Refusal(f'"{text}" is not a date{why}. Write it like {example}.') from None
    # A spreadsheet stores a typed month as its first day.
    if day is None or (months and day == 1):
        return Written(month_end(found), month_only=True, hedged=bool(hedges))
    return Written(found, hedged=bool(hedges))


def split_period(text: str) -> tuple[str, str]:
    """The two ends of "2/1/26 - 1/31/27". A single date is an end with no start."""
    found = _RANGE.fullmatch(text) if 12 < len(text) < 60 else None
    if found and all(re.search(r"\d\d", part) and ":" not in part for part in found.groups()):
        return found[1], found[2]
    return "", text


def _parts(text: str, day_first: bool, months: bool) -> tuple[int, int, int | None]:
    if re.fullmatch(r"\d{5}(\.\d+)?", text):
        found = _SERIAL_ZERO + timedelta(days=int(text[:5]))
        return found.year, found.month, found.day
    if packed := re.fullmatch(r"((?:19|20)\d\d)(\d\d)(\d\d)?", text):
        return int(packed[1]), int(packed[2]), int(packed[3]) if packed[3] else None
    if packed := re.fullmatch(r"(\d\d?)(\d\d)((?:19|20)\d\d)|(\d\d)(\d\d)(\d\d)", text):
        month, day, year = filter(None, packed.groups())
        return _year(year), int(month), int(day)
    if re.search(r"[^\w\s/.,'’–‑-]", text):
        raise ValueError
    numbers = re.findall(r"\d+", text)
    names = re.findall(r"[^\W\d]+", text)
    if names:
        (name,) = names
        if len(numbers) == 2:
            day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
            return _year(year), MONTHS[name], int(day)
        (year,) = numbers
        # "Jan-27" is how Excel shows a month; "Jan 27" could as well be a day.
        if len(year) == 4 or months or re.fullmatch(r"[a-z]+\.?(-| ?['’])\d\d", text):
            return _year(year), MONTHS[name], None
        raise ValueError
    if len(numbers) == 2:
        month, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        if len(year) != 4 and not months:
            raise ValueError
        return _year(year), int(month), None
    first, second, third = numbers
    if len(first) == 4:
        return int(first), int(second), int(third)
    month, day = (second, first) if day_first else (first, second)
    return _year(third), int(month), int(day)


def _year(digits: str) -> int:
    if len(digits) == 2:
        return int(digits) + (2000 if int(digits) < 70 else 1900)
    if len(digits) != 4:
        raise ValueError
    return int(digits)


@lru_cache(maxsize=16384)
def proves(text: str) -> str:
    """The order that a date must be in: "day" or "month" first, "either", or "" for no matter."""
    text = split_period(text)[1]
    found = _NUMERIC.search(text) if not re.match(r"\d{4}", text) else None
    if not found or found[1].lstrip("0") == found[2].lstrip("0"):
        return ""
    orders = []
    for order in ("month", "day"):
        try:
            _read(text, order == "day", months=False)
        except Refusal:
            continue
        orders.append(order)
    return "either" if len(orders) == 2 else "".join(orders)


class Order(NamedTuple):
    """A column's day and month order, with the first (row, text) that proves each way."""

    day_first: bool
    proof: tuple[int, str] | None
    against: tuple[int, str] | None


def column_order(cells: Iterable[tuple[int, str]]) -> Order:
    proofs: dict[str, list[tuple[int, str]]] = {"day": [], "month": []}
    for cell in cells:
        if (order := proves(cell[1])) in proofs:
            proofs[order].append(cell)
    fewer, more = sorted(proofs.values(), key=len)
    return Order(more is proofs["day"], next(iter(more), None), next(iter(fewer), None))
