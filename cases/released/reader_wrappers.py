"""Wrappers for the reader, kept apart because it can be imported without Django."""

from datetime import date
from decimal import Decimal, InvalidOperation

from cases.lib.readings import Found, Reading
from cases.papers.reading.choices import AMOUNT_KEYS, DATE_KEYS, on_page


def locate(reading: Reading, key: str, value: str | date | Decimal) -> Found | None:
    """Where the page prints a date or an amount that was proposed from elsewhere, if it does."""
    parse = Decimal if key in AMOUNT_KEYS else date.fromisoformat
    printed = [choice.found for choice in on_page(Reading(pages=reading.pages), key)]
    if key in DATE_KEYS + AMOUNT_KEYS and key in reading.values:
        printed.append(reading.values[key])  # its year may have been inferred
    try:
        return next((x for x in printed if parse(str(x.value)) == parse(str(value))), None)
    except (InvalidOperation, ValueError):
        return None
