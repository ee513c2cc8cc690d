"""Look-ups in aliases.toml, the words that offices use."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files
from typing import Any

WORDS: dict[str, Any] = tomllib.loads(
    files("cases.lib").joinpath("aliases.toml").read_text(encoding="utf-8")
)
OTHER = "other"


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def plain(text: str) -> str:
    """Lower-case words, without accents or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", unaccented(text).casefold()))


def inverted(table: str) -> dict[str, str]:
    return {plain(alias): key for key, aliases in WORDS[table].items() for alias in aliases}


def spellings(table: str, labels: dict[str, str]) -> dict[str, str]:
    """Like `inverted`, with each key and its label as well."""
    return inverted(table) | {plain(x): key for key in labels for x in (key, labels[key])}


PROGRAMS = inverted("programs")
LANGUAGES = inverted("languages")
STATES = inverted("states")
PERIODS = inverted("periods")
_ANSWERS: dict[str, str] = {
    alias: kind for kind, aliases in WORDS["answers"].items() for alias in aliases
}
# Longest first, so that "summer ebt" is not found as "ebt".
_PROGRAM = re.compile(rf"\b({'|'.join(sorted(PROGRAMS, key=len, reverse=True))})\b")


@lru_cache(maxsize=4096)
def programs_in(text: str) -> tuple[tuple[str, ...], str]:
    """The programs that a text names (OTHER for those we don't track), and its other words."""
    words = plain(text)
    found = dict.fromkeys(PROGRAMS[alias] for alias in _PROGRAM.findall(words))
    return tuple(found), " ".join(_PROGRAM.sub(" ", words).split())


@lru_cache(maxsize=4096)
def answer(text: str) -> str:
    """Which stock answer a cell is: "yes", "no", "nothing", "unknown", or "" for none of them."""
    word = text.casefold().replace("’", "'").strip("\ufe0f")
    if word.startswith("##") or not word.strip("? "):
        return "unknown" if word else "nothing"
    bare = word.rstrip(".!?").replace("-", " ").replace("í", "i")
    return _ANSWERS.get(word) or _ANSWERS.get(bare, "")
