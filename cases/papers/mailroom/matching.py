"""Whose paper it is: sure by case number, suggested by name and address."""

import re

from django.db.models import F, Func, Value
from django.db.models.functions import Replace, Upper

from cases.lib.readings import Reading
from cases.models import Enrollment, Household
from cases.models.households import fold

CASE_NUMBER = "case number"
MOST_SUGGESTIONS = 5
_SEPARATORS = " -/.#"


def same_number(one: str, other: str) -> bool:
    return _bare(one) == _bare(other)


def _bare(number: str) -> str:
    """Spreadsheets lose leading zeros, and people add dashes."""
    return re.sub(f"[{re.escape(_SEPARATORS)}]", "", number.upper()).lstrip("0")


def by_case_number(reading: Reading, site_id: int) -> list[int]:
    numbers = {_bare(number) for number in reading.case_numbers} - {""}
    if not numbers:
        return []
    stored: Func = Upper(F("case_number"))
    for separator in _SEPARATORS:
        stored = Replace(stored, Value(separator))
    rows = Enrollment.objects.filter(household__site=site_id)
    same = rows.annotate(bare=Func(stored, Value("0"), function="LTRIM")).filter(bare__in=numbers)
    return sorted(set(same.values_list("household", flat=True)))


def _words(text: str) -> list[str]:
    return fold(text.replace("-", " ").replace(",", " ")).split()


def people_of(household: Household) -> list[list[str]]:
    """The words of each name on its record."""
    papers = household.documents.filter(confirmed=True, withdrawn=False)
    names = {
        f"{household.first_name} {household.last_name}",
        *(person.name for person in household.people.all()),
        *household.enrollments.values_list("member", flat=True),
        *household.incomes.values_list("earner", flat=True),
        *papers.values_list("earner", flat=True),
    }
    return list(filter(None, map(_words, names)))


def names_any(printed: str, people: list[list[str]]) -> bool:
    """By given name or its initial, with any other of their names, in either order."""
    words = _words(printed)
    return any(
        (
            (given in words or (given[0] in words and len(words) == 2))
            and (not rest or any(name in words for name in rest))
        )
        or any(f"{given}{name}" in words or f"{name}{given}" in words for name in rest)
        for given, *rest in people
    )


def by_name_and_address(reading: Reading, site_id: int) -> list[tuple[int, str]]:
    """Households whose name or street address the paper prints, likeliest first."""
    words = _words(reading.text)
    printed = set(words)
    # Two steps allow for a middle name or initial, in either order: "VEGA, ROSA M".
    near = {pair for step in (1, 2) for pair in zip(words, words[step:], strict=False)}
    found = []
    rows = Household.objects.filter(site=site_id)
    for pk, first, last, address in rows.values_list(
        "pk", "first_name", "last_name", "address"
    ).iterator():
        given, family, street = _words(first)[:1], _words(last), _words(address)[:3]
        if given:
            named = any((given[0], name) in near or (name, given[0]) in near for name in family)
        else:
            named = len(family) > 1 and (family[0], family[-1]) in near
        street = street[::2] if len(street) == 3 and len(street[1]) == 1 else street[:2]
        lives = len(street) == 2 and street[0].isdigit() and (street[0], street[1]) in near
        if lives and (named or printed.intersection(family)):
            found.append((0 if named else 2, pk, "name and address"))
        elif named or lives:
            found.append((1, pk, "name") if named else (3, pk, "address"))
    return [(pk, why) for _, pk, why in sorted(found)[:MOST_SUGGESTIONS]]


def matches(reading: Reading, site_id: int) -> list[tuple[int, str]]:
    sure = by_case_number(reading, site_id)[:MOST_SUGGESTIONS]
    likely = by_name_and_address(reading, site_id)
    return [(pk, CASE_NUMBER) for pk in sure] + [match for match in likely if match[0] not in sure]
