"""Languages, by their codes and as people type them."""

import re

from cases.lib.aliases import LANGUAGES, WORDS, plain

_SPOKEN_NAMES = {"ase": "American Sign Language"}
_RIGHT_TO_LEFT = {"ar", "fa", "he", "ps", "ur"}


def is_code(text: str) -> bool:
    return re.fullmatch("[a-z]{2,3}", text) is not None


def language_code(typed: str) -> str:
    """The edit page lets a person type "Spanish" or "es-MX" where an import would store "es"."""
    words = plain(typed)
    first = words.partition(" ")[0]
    return LANGUAGES.get(words) or (first if is_code(first) else words) or "en"


def language_name(code: str) -> str:
    return _SPOKEN_NAMES.get(code) or str(WORDS["languages"].get(code, [code])[0]).title()


def direction(code: str) -> str:
    return "rtl" if code in _RIGHT_TO_LEFT else "ltr"
