"""Telling which of a household's people a name means, however it is written."""

import re
import unicodedata
from collections.abc import Callable, Sequence

SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})


def fold(text: str) -> str:
    """So that "pena" finds Peña and "odell" finds O'Dell."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("đ", "d"))
    return "".join(c for c in plain if c.isalnum() or c.isspace())


def without_remark(name: str) -> str:
    """Ana, from "Ana (diner)"."""
    return " ".join(re.sub(r"\(.*?\)", " ", name).split()) or name


def words(name: str) -> list[str]:
    """The given name first, even from "Vega, Ana"."""
    family, _, given = without_remark(name).partition(",")
    ordered = (family, given) if fold(given).strip() in SUFFIXES else (given, family)
    return fold(" ".join(ordered).replace("-", " ")).split()


def whose(name: str, people: Sequence[Sequence[str]]) -> int | None:
    """Each person is their present name, then any other that they go by. None unless it is one."""
    written = words(name)
    tests: tuple[Callable[[Sequence[str]], bool], ...] = (
        lambda names: names[0].casefold() == name.casefold(),
        lambda names: name.casefold() in map(str.casefold, names[1:]),
        lambda names: any(sorted(words(x)) == sorted(written) for x in names),
        lambda names: any(_shortened(words(x), written) for x in names),
    )
    for fits in tests:
        if len(found := [index for index, names in enumerate(people) if fits(names)]) == 1:
            return found[0]
    return None


def but_for_the_middle(name: str) -> str:
    """Ana Vega, from "Vega, Ana María"."""
    written = words(name)
    return name if SUFFIXES.intersection(written) else " ".join(written[:1] + written[1:][-1:])


def _shortened(one: list[str], other: list[str]) -> bool:
    """To the given name alone, or by an initial. Ana María Vega may be Ana Vega's daughter."""
    short, long = sorted((one, other), key=len)
    if not short or short[0] != long[0]:
        return False
    return len(short) == 1 or short == [word for word in long if len(word) > 1]
