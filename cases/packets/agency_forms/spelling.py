"""The ways to write an answer, fullest first, so that a small box can take a shorter one."""

import re
from datetime import date
from decimal import Decimal

from cases.lib import aliases
from cases.packets.agency_forms.facts import Fact, Value, chosen
from cases.rules.days import long_date

_PHONE = {"area": slice(3), "local": slice(3, 10), "prefix": slice(3, 6), "line": slice(6, 10)}


def spellings(fact: Fact, value: Value, part: str = "") -> list[str]:
    """Each says the whole answer. Empty if there is none."""
    if value is None or value in ("", ()):
        return []
    if fact.options:
        said = ", ".join(fact.options.get(key, key) for key in chosen(value))
        return [said, said[0]] if fact.type == "yes_no" else [said]
    if isinstance(value, date):
        return _date(value, part)
    if isinstance(value, Decimal):
        return [f"{value:,.2f}", f"{value:.2f}", *([f"{value:.0f}"] if value % 1 == 0 else [])]
    said = str(value)
    if fact.type == "phone":
        return _phone(said, part)
    if fact.type == "zip":
        return [said, said.replace("-", ""), said[:5]]
    if fact.type == "state":
        return [said, *(name.title() for name in aliases.WORDS["states"].get(said, ()))]
    return [said]


def _date(day: date, part: str) -> list[str]:
    month = long_date(day).split()[0]
    return {
        "month": [f"{day:%m}", str(day.month), month, month[:3]],
        "day": [f"{day:%d}", str(day.day)],
        "year": [f"{day:%Y}", f"{day:%y}"],
    }.get(part, [f"{day:%m/%d/%Y}", f"{day:%m%d%Y}", f"{day:%m/%d/%y}", f"{day:%m%d%y}"])


def _phone(number: str, part: str) -> list[str]:
    digits = re.sub(r"\D", "", number)
    if number.startswith("+") or len(digits) != 10:  # a number abroad has no such parts
        return [number]
    if part in _PHONE:
        return [digits[_PHONE[part]]]
    return [number, f"{digits[:3]}-{digits[3:6]}-{digits[6:]}", digits]
