"""The paper's own dates and amounts, as buttons under the fields that they might fill."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache

from caseboard.pages.reading.forms import READ_FROM
from cases.lib.readings import Reading
from cases.papers.reading.choices import AMOUNT_KEYS, DATE_KEYS, Choice, keys_of, on_page
from cases.rules.money import dollars
from cases.rules.names import DOCUMENT_KINDS, LETTER_KINDS

MOST = 30


@dataclass(frozen=True)
class Offer:
    value: str
    label: str
    before: str
    sentence: str


def for_field(reading: Reading, name: str) -> list[Offer]:
    key = READ_FROM.get(name, ("",))[0]
    if key not in DATE_KEYS + AMOUNT_KEYS:
        return []
    choices = on_page(reading, key)
    if likely := reading.values.get(f"likely_{key}"):
        printed = " ".join(place.text.strip(".,") for place in likely.places)
        if all(choice.found.value != likely.value for choice in choices):  # a month alone
            choices.append(Choice(likely, f"The end of {printed}", printed))
        choices.sort(key=lambda choice: choice.found.value != likely.value)
    return [_offer(choice, key) for choice in choices[:MOST]]


def _offer(choice: Choice, key: str) -> Offer:
    value = str(choice.found.value)
    if key in AMOUNT_KEYS:
        return Offer(value, dollars(Decimal(value)), choice.before, choice.sentence)
    day = date.fromisoformat(value)
    return Offer(value, f"{day:%a %b} {day.day}, {day.year}", choice.before, choice.sentence)


@cache
def usual_in(name: str) -> str:
    """The papers that usually give this field, as checking.js names them."""
    kinds = {kind: keys_of(kind) for kind in DOCUMENT_KINDS if kind != "notice"}
    kinds |= {f"notice:{letter}": keys_of("notice", letter) for letter in LETTER_KINDS}
    # Until its kind is chosen, every field would get the same buttons.
    kinds["notice:"] = ("notice_date", "due_date")
    return " ".join(kind for kind, keys in kinds.items() if {*keys} & {*READ_FROM.get(name, ())})
