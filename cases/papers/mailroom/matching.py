"""Whose paper it is: sure by case number, suggested by name and address."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from django.db.models import F, Func, Value
from django.db.models.functions import Replace, Upper

from cases.lib import person_names
from cases.lib.person_names import SUFFIXES
from cases.lib.readings import Reading
from cases.models import Enrollment, Household, Income, Person
from cases.papers.mailroom.addressees import Marks, Pair, marks, pairs
from cases.papers.mailroom.addressees import words as _words

CASE_NUMBER = "case number"
MOST_SUGGESTIONS = 5
_SEPARATORS = " -/.#"
_NO_NAME = SUFFIXES | {"de", "del", "la", "los", "van", "von", "al"}


class Sign(IntEnum):
    """What ties a page to a household, weakest first."""

    NAME = 1
    ADDRESS = 2  # with the name
    NUMBER = 3


class OnRecord(NamedTuple):
    holders: defaultdict[str, set[int]]  # households, by their bare case number
    bearers: dict[Pair, set[tuple[int, Pair | None]]]  # households and their street, by a name


def same_number(one: str, other: str) -> bool:
    return _bare(one) == _bare(other)


def _bare(number: str) -> str:
    """Spreadsheets lose leading zeros, and people add dashes."""
    return re.sub(f"[{re.escape(_SEPARATORS)}]", "", number.upper()).lstrip("0")


def by_case_number(reading: Reading, site_id: int) -> list[int]:
    return sorted({pk for _, pk in _holders(reading.case_numbers, [site_id])})


def _holders(printed: Iterable[str], sites: Collection[int]) -> list[tuple[str, int]]:
    """Each of these numbers that is on record, bare, with its household."""
    numbers = set(map(_bare, printed)) - {""}
    if not numbers:
        return []
    stored: Func = Upper(F("case_number"))
    for separator in _SEPARATORS:
        stored = Replace(stored, Value(separator))
    rows = Enrollment.objects.filter(household__site__in=sites)
    same = rows.annotate(bare=Func(stored, Value("0"), function="LTRIM")).filter(bare__in=numbers)
    return list(same.values_list("bare", "household"))


def street_of(address: str) -> Pair | None:
    """The house number and the street's first word, past any "W"."""
    street = _words(address)[:3]
    street = street[::2] if len(street) == 3 and len(street[1]) == 1 else street[:2]
    return (street[0], street[1]) if len(street) == 2 and street[0].isdigit() else None


def ways_to_write(name: list[str]) -> set[Pair]:
    """The given name with each other one, in either order: "VEGA, ROSA M"."""
    rest = [word for word in name[1:] if len(word) > 1 and word not in _NO_NAME]
    return {pair for word in rest for pair in ((name[0], word), (word, name[0]))}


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
    near = pairs(words)
    found = []
    rows = Household.objects.filter(site=site_id)
    for pk, first, last, address in rows.values_list(
        "pk", "first_name", "last_name", "address"
    ).iterator():
        given, family = _words(first)[:1], _words(last)
        if given:
            named = any((given[0], name) in near or (name, given[0]) in near for name in family)
        else:
            named = len(family) > 1 and (family[0], family[-1]) in near
        lives = street_of(address) in near
        if lives and (named or printed.intersection(family)):
            found.append((0 if named else 2, pk, "name and address"))
        elif named or lives:
            found.append((1, pk, "name") if named else (3, pk, "address"))
    return [(pk, why) for _, pk, why in sorted(found)[:MOST_SUGGESTIONS]]


def matches(reading: Reading, site_id: int) -> list[tuple[int, str]]:
    sure = by_case_number(reading, site_id)[:MOST_SUGGESTIONS]
    likely = by_name_and_address(reading, site_id)
    return [(pk, CASE_NUMBER) for pk in sure] + [match for match in likely if match[0] not in sure]


def owners_of_pages(texts: list[str], site_id: int) -> list[set[int]]:
    """The households that each page surely belongs to. Of namesakes, one at most."""
    pages = list(map(marks, texts))
    return [set(signs) for signs in signs_on_pages(pages, search(pages, [site_id]))]


def search(pages: list[Marks], sites: Collection[int]) -> OnRecord:
    """One pass over the sites, however many pages there are."""
    holders = defaultdict(set)
    for number, pk in _holders(
        {number for page in pages for number in page.identifiers | page.case_numbers}, sites
    ):
        holders[number].add(pk)
    bearers: dict[Pair, set[tuple[int, Pair | None]]] = defaultdict(set)
    for pk, name, address in _bearers(set().union(*(page.printed for page in pages)), sites):
        for pair in ways_to_write(name):
            bearers[pair].add((pk, street_of(address)))
    return OnRecord(holders, bearers)


def signs_on_pages(pages: list[Marks], known: OnRecord) -> list[dict[int, Sign]]:
    """For the pages of one file."""
    holders, bearers = known
    in_a_role = set().union(*(page.in_a_role for page in pages))
    found: list[dict[int, Sign]] = []
    for page in pages:
        signs = {pk: Sign.NUMBER for x in page.case_numbers for pk in holders[_bare(x)]}
        # Any number may be somebody's case number, so one with no label needs the name too.
        unlabelled = {pk for number in page.identifiers for pk in holders[_bare(number)]}
        for pair in ((page.printed - in_a_role) | page.addressed) & bearers.keys():
            for pk, street in bearers[pair]:
                if pk in unlabelled:
                    signs[pk] = Sign.NUMBER
                elif street in page.printed:
                    signs.setdefault(pk, Sign.ADDRESS)
        found.append(signs)
    in_the_file = set().union(*found)
    for page, signs in zip(pages, found, strict=True):
        surer = dict(signs)
        for pair in page.printed & bearers.keys():
            namesakes = {pk for pk, _ in bearers[pair]}
            if best := max((surer[pk] for pk in namesakes & surer.keys()), default=None):
                for pk in namesakes:
                    if signs.get(pk, best) < best:
                        del signs[pk]
            elif pair in page.addressed or pair in page.heading - in_a_role:
                likely = namesakes & in_the_file or namesakes
                if len(likely) == 1:
                    signs[likely.pop()] = Sign.NAME
    return found


def _bearers(printed: set[Pair], sites: Collection[int]) -> list[tuple[int, list[str], str]]:
    """Each person on record whose name is printed, with their household and its address."""
    seen = {word for pair in printed for word in pair}
    # Given names repeat, so each is folded once, and most rows end there.
    is_printed = cache(lambda given: not given or not seen.isdisjoint(_words(given)))
    own, rest = {"household__site__in": sites}, Value("")
    tables = (
        Household.objects.filter(site__in=sites).values_list("pk", "first_name", "last_name"),
        Person.objects.filter(**own).order_by().values_list("household", "first_name", "last_name"),
        Enrollment.objects.filter(**own)
        .exclude(member="")
        .values_list("household", "member", rest),
        Income.objects.filter(**own)
        .exclude(earner="")
        .order_by()
        .values_list("household", "earner", rest),
    )
    found = [
        (pk, name)
        for pk, first, last in tables[0].union(*tables[1:], all=True).iterator(10_000)
        if is_printed(first)
        and not printed.isdisjoint(ways_to_write(name := person_names.words(f"{first} {last}")))
    ]
    homes = Household.objects.only("address").in_bulk({pk for pk, _ in found})
    return [(pk, name, homes[pk].address) for pk, name in found if pk in homes]
