"""English that remembers how it was put together, so that a paper can give it in another language.

`cases.packets.translating` does that. A value that is plain text, such as a name, stays as it is.
"""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from string import Formatter
from typing import Any

from cases.rules.days import long_date, spell
from cases.rules.names import capital

_DATES: dict[str, Callable[[date], str]] = {
    "": spell,
    "long": long_date,
    "weekday": lambda day: f"{day:%A, %B} {day.day}",
}


class Words(str):
    """Adding to one, or cutting it, gives plain text again."""

    template: str
    values: Mapping[str, Any]


class Speller(Formatter):
    """A blank may ask for text as `:lower` or `:capital`, and a date by name or by `%` codes."""

    def fill(self, template: str, values: Mapping[str, Any]) -> str:
        # With no blanks to fill, a brace is only a brace.
        return self.vformat(template, (), values) if values else template

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, date):
            return self.date(value, format_spec)
        if format_spec in ("lower", "capital"):
            return str(value).lower() if format_spec == "lower" else capital(value)
        return format(value, format_spec)

    def date(self, day: date, form: str) -> str:
        return _DATES[form](day) if form in _DATES else format(day, form)


_ENGLISH = Speller()


def say(template: str, /, **values: Any) -> Words:
    if isinstance(template, Words):
        return template
    said = Words(_ENGLISH.fill(template, values))
    said.template, said.values = template, values
    return said


def joined(parts: Iterable[str], between: str = ". ") -> Words:
    """Empty parts are left out."""
    values = {f"part{at}": part for at, part in enumerate(parts) if part}
    return say(between.join(f"{{{name}}}" for name in values), **values)
