"""Look-ups in short_answers.toml, for the languages that have word lists and no grammar."""

import re
import tomllib
from importlib.resources import files

from cases.messages.understanding.folding import folded, latin

_TEXT = files(__package__).joinpath("short_answers.toml").read_text(encoding="utf-8")
LISTS: dict[str, dict[str, list[str]]] = tomllib.loads(_TEXT)
_AROUND = ("polite", "thanks", "yes")
_BORROWED = ("ok", "please", "thanks", "thank you")


def _spellings(phrase: str) -> list[str]:
    words = folded(phrase)
    return [words, latin(words)] if " " in words and latin(words).isascii() else [words]


def _joined(words: str) -> str:
    return words.replace(" ", "")


def _edges(lists: dict[str, list[str]]) -> re.Pattern[str]:
    """Chinese has no spaces, so its words may touch the answer."""
    words = {*_BORROWED, *(x for key in _AROUND for each in lists[key] for x in _spellings(each))}
    apart = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    gap = " ?" if lists is LISTS["zh"] else " "
    return re.compile(f"^(({apart}){gap})+|({gap}({apart}))+$")


_TABLES = [
    (
        _edges(lists),
        {
            _joined(words): key
            for key, phrases in lists.items()
            if key not in ("polite", "asks_to_stop")
            for phrase in phrases
            for words in _spellings(phrase)
        },
    )
    for lists in LISTS.values()
]
_ASKS_TO_STOP = [
    words for lists in LISTS.values() for x in lists["asks_to_stop"] for words in _spellings(x)
]


def answer(words: str) -> str:
    """The name of the list that holds all of these `folded` words, or nothing."""
    found = (
        table.get(_joined(x)) for edges, table in _TABLES for x in (words, edges.sub("", words))
    )
    return next(filter(None, found), "")


def asks_to_stop(words: str) -> bool:
    return any(phrase in words for phrase in _ASKS_TO_STOP)
