"""The kinds of thing that a rule's value is made of: how each is shown, typed and checked."""

import re
from calendar import month_name
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator

from cases.lib.refusal import Refusal
from cases.lib.values import parse_money
from cases.rules.money import dollars


class Unit:
    """Shown as it is stored. `read` gives the stored form of what was typed, or refuses."""

    hint = ""

    @property
    def options(self) -> list[str]:
        return []

    def show(self, value: Any) -> str:
        return str(value)

    def write(self, value: Any) -> str:
        """What would be typed to get it."""
        return self.show(value)

    def read(self, text: str) -> Any:
        raise NotImplementedError


@dataclass(frozen=True)
class Text(Unit):
    longest: int = 60

    def read(self, text: str) -> str:
        text = " ".join(text.split())
        if len(text) > self.longest:
            raise Refusal(f"Use at most {self.longest} characters.")
        if not (text.isprintable() and re.search(r"[^\W\d_]", text)):
            raise Refusal("Write it in words.")
        return text


class Address(Unit):
    hint = "Such as https://benefits.example.gov"

    def read(self, text: str) -> str:
        try:
            URLValidator(["https", "http"])(text)
            if len(text) > 200 or "@" in urlsplit(text).netloc or not text.isprintable():
                raise ValueError
        except (ValidationError, ValueError):
            raise Refusal("Write a web address that starts with https://.") from None
        return text


@dataclass(frozen=True)
class Number(Unit):
    pattern: str  # "$" for dollars, or as in "{} days"
    least: float
    most: float
    whole: bool = True
    zero: str = ""  # what 0 means, where it is allowed beside the range

    @property
    def hint(self) -> str:  # type: ignore[override]
        return f"0 for {self.zero.lower()}." if self.zero else ""

    def show(self, value: Any) -> str:
        if value == "none":
            return "No limit"
        if self.zero and not value:
            return self.zero
        return dollars(Decimal(str(value))) if self.pattern == "$" else self.pattern.format(value)

    def write(self, value: Any) -> str:
        return "" if value == "none" else str(value)

    def read(self, text: str) -> Any:
        try:
            number = parse_money(text.removesuffix("%"))
        except Refusal:
            number = Decimal(-1)
        fits = self.least <= number <= self.most or (self.zero and number == 0)
        if not fits or (self.whole and number != int(number)):
            kind = "a whole number" if self.whole else "a number"
            raise Refusal(f"Write {kind} from {self.least:,} to {self.most:,}.")
        return int(number) if number == int(number) else float(number)


@dataclass(frozen=True)
class Factor(Unit):
    """Kept as text, so that 2.167 stays exact."""

    least: str
    most: str

    def read(self, text: str) -> str:
        written = re.fullmatch(r"\d(\.\d{1,4})?", text, re.ASCII)
        if not (written and Decimal(self.least) <= Decimal(text) <= Decimal(self.most)):
            raise Refusal(f"Write a number from {self.least} to {self.most}.")
        return text


@dataclass(frozen=True)
class BySize(Unit):
    each: Number
    hint = "For 1 person, for 2, and so on, with spaces between."

    def show(self, value: Any) -> str:
        return f"{', '.join(map(self.each.show, value))} for 1 to {len(value)} people"

    def write(self, value: Any) -> str:
        return " ".join(map(str, value))

    def read(self, text: str) -> list[int]:
        amounts = [self.each.read(word.rstrip(",;")) for word in text.split()]
        if not 2 <= len(amounts) <= 12:
            raise Refusal("Give an amount for each household size, with spaces between.")
        if amounts != sorted(amounts):
            raise Refusal("A larger household's amount cannot be less than a smaller one's.")
        return amounts


@dataclass(frozen=True)
class Allowance(Unit):
    each: Number
    hint = "Dollars a month, or 0 for none. If it goes by household size, put spaces between."

    def show(self, value: Any) -> str:
        by_size = isinstance(value, dict)
        return BySize(self.each).show(value["by_size"]) if by_size else self.each.show(value)

    def write(self, value: Any) -> str:
        return BySize(self.each).write(value["by_size"]) if isinstance(value, dict) else str(value)

    def read(self, text: str) -> Any:
        several = len(text.split()) > 1
        return {"by_size": BySize(self.each).read(text)} if several else self.each.read(text)


class DayOfYear(Unit):
    hint = "Such as November 2, or 11/2."

    def show(self, value: Any) -> str:
        return f"{month_name[value[0]]} {value[1]}"

    def read(self, text: str) -> list[int]:
        found = re.fullmatch(r"(\d\d?|[a-z]{3,9})[ /.]+(\d\d?)", text.lower(), re.ASCII)
        month, day = found.groups() if found else ("0", "0")
        named = (n for n in range(1, 13) if month_name[n].lower().startswith(month))
        try:
            # Not a leap year: the day has to come every year.
            real = date(2001, int(month) if month.isdigit() else next(named, 0), int(day))
        except ValueError:
            raise Refusal("Write a day that every year has, such as November 2.") from None
        return [real.month, real.day]


class OneOf(Unit):
    def __init__(self, choices: dict[str, Any]) -> None:
        self.choices = choices

    @property
    def options(self) -> list[str]:
        return list(self.choices)

    def show(self, value: Any) -> str:
        return next((label for label, x in self.choices.items() if x == value), "Another rule")

    def read(self, text: str) -> Any:
        if text not in self.choices:
            raise Refusal("Choose one from the list.")
        return self.choices[text]


@dataclass(frozen=True)
class Listed(Unit):
    """Only ever shown."""

    words: tuple[tuple[str, str], ...] = ()

    def show(self, value: Any) -> str:
        return ", ".join(dict(self.words).get(x, str(x)) for x in value)


YES_NO = OneOf({"Yes": True, "No": False})
