"""Whether two who have one name are two people."""

from collections.abc import Mapping
from typing import Any

from cases.lib import person_names

_GENERATION = 13  # years
_COUPLE = {"self", "spouse", "partner"}
_OTHER_GENERATION = {"child", "grandchild", "parent"}


def name_key(name: str) -> list[str]:
    return sorted(person_names.words(name))


def are_two(one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    """A father and his son, and not one person with a detail mistyped."""
    born, also = one.get("birth_date"), other.get("birth_date")
    roles = [x.get("relationship", "") for x in (one, other)]
    if born == also:
        return False
    if not (born and also):
        return not (_COUPLE.isdisjoint(roles) or _OTHER_GENERATION.isdisjoint(roles))
    if all(roles) and roles != ["other", "other"]:
        return len(set(roles)) == 2
    same_day = (born.month, born.day) == (also.month, also.day)
    return bool(abs(born.year - also.year) >= _GENERATION and not same_day)
