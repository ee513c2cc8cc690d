"""Gives the rules' `Words` in a household's language, from the catalogue."""

from datetime import date
from typing import Any

from django.utils import formats, translation

from cases.lib.bilingual import paired
from cases.lib.languages import is_code, language_code
from cases.rules.words import Speller, Words, say

MACHINE_MADE = say("The translation was made by a machine.")
_DATE_FORMATS = {
    "": ["DATE_FORMAT"],
    "long": ["DATE_FORMAT"],
    "weekday": ["l", "MONTH_DAY_FORMAT"],
    "%B %Y": ["YEAR_MONTH_FORMAT"],
    "%B": ["F"],
}


class _Translator(Speller):
    """Into the active language."""

    def text(self, words: Words) -> str:
        return self.fill(translation.gettext(words.template), words.values)

    def format_field(self, value: Any, format_spec: str) -> str:
        said = self.text(value) if isinstance(value, Words) else value
        return super().format_field(said, format_spec)

    def date(self, day: date, form: str) -> str:
        if form not in _DATE_FORMATS:
            return super().date(day, form)
        spelled = " ".join(formats.date_format(day, x) for x in _DATE_FORMATS[form])
        return spelled.lower() if translation.get_language() == "es" else spelled


class _Pairer(_Translator):
    """Goes inside a template that only joins its parts, so that a name is not said twice."""

    def text(self, words: Words) -> str:
        if translation.gettext(words.template) == words.template:
            return super().text(words)
        return paired(words, _Translator().text(words), " / ")

    def date(self, day: date, form: str) -> str:
        return paired(Speller().date(day, form), super().date(day, form), " / ")


def language_of(spoken: str) -> str:
    """What the functions below take: blank for English, and for a language with no catalogue."""
    code = language_code(spoken)
    known = code != "en" and is_code(code) and translated(code, MACHINE_MADE) != MACHINE_MADE
    return code if known else ""


def _in(language: str, speller: _Translator, text: str) -> str:
    if not (language and isinstance(text, Words)):
        return text
    with translation.override(language):
        return speller.text(text)


def translated(language: str, text: str) -> str:
    return _in(language, _Translator(), text)


def side_by_side(language: str, text: str) -> str:
    """For a label: "Pay stub / Talón de pago"."""
    return _in(language, _Pairer(), text)


def stacked(language: str, text: str) -> str:
    """For a sentence: the English, which the agency reads, and its translation under it."""
    return paired(text, translated(language, text))


def page_number(language: str, page: int, pages: int) -> str:
    return side_by_side(language, say("Page {page} of {pages}", page=page, pages=pages))
