"""The translations that no speaker has read, which a supervisor turns on.

They are not gettext catalogues: those speak on every page and paper as soon as they exist.
"""

import tomllib
from functools import cache
from importlib.resources import files

# Each by the name that its speakers know.
LANGUAGES = {
    "so": "Soomaali",
    "ne": "नेपाली",
    "ar": "العربية",
    "vi": "Tiếng Việt",
    "zh": "中文",
    "ht": "Kreyòl ayisyen",
}

# What these languages need beyond the phrases of every language.
EXTRA = {
    "weekdays": "Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday",
    "months": "January, February, March, April, May, June, July, August, September, October, "
    "November, December",
    "by_machine": "(Translated by a machine.)",
}


@cache
def phrases(language: str) -> dict[str, str]:
    """Those of messages, and those of the first screen, whose names begin with `page_`."""
    return _read("phrases", language) | _read("first_screen", language)


@cache
def page_names() -> dict[str, str]:
    """By their English."""
    return {english: name for name, english in _read("first_screen", "en").items()}


def _read(catalogue: str, language: str) -> dict[str, str]:
    text = files(__name__).joinpath(f"{catalogue}.toml").read_text(encoding="utf-8")
    return {name: said[language] for name, said in tomllib.loads(text).items()}
