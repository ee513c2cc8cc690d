"""How much of each lane a page shows, and where its next page begins."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field

from django.http import HttpRequest

from cases.models import Lane
from cases.office import household_cards
from cases.office.household_cards import HouseholdCard
from cases.office.morning import COMING_UP, PRESSING, Morning, Rank

LABELS = {**dict(Lane.choices), COMING_UP: "Coming up"}
MORNING, FEW, FOUND, PAGE = 15, 5, 25, 40
PLACE = re.compile(r"(\d{1,20})\.(\d{1,20})\.(\d{1,20})\.(\d{1,20})")
NUMBER = re.compile(r"\d{1,9}")


@dataclass
class Shown:
    key: str
    label: str
    page: list[Rank]
    cards: list[HouseholdCard] = field(default_factory=list)
    before: int = 0
    count: int = 0

    @property
    def rest(self) -> int:
        return self.count - self.before - len(self.page)

    @property
    def last(self) -> str:
        """The next page starts after this place, so that cards answered meanwhile skip none."""
        return ".".join(str(int(part)) for part in self.page[-1])


def counted(today: Morning) -> list[tuple[str, str, int]]:
    return [(key, LABELS[key], count) for key, count in today.counts().items()]


def to_work(request: HttpRequest, today: Morning) -> list[Shown]:
    """About a morning's worth, the most pressing lane first, and a few of each."""
    sizes, room = {}, MORNING
    for key in (Lane.NEEDS_YOU.value, Lane.READY.value, Lane.NOT_WORKED.value):
        sizes[key] = max(room, FEW)
        room -= min(len(today.lane(key)), sizes[key])
    return _shown(request, today, sizes)


def found(request: HttpRequest, today: Morning) -> list[Shown]:
    """Someone who is looked for by name must be found, however quiet their case is."""
    sizes = dict.fromkeys((*PRESSING, Lane.QUIET.value, Lane.CLOSED.value), FOUND)
    return _shown(request, today, sizes, everything=True)


def one(request: HttpRequest, today: Morning, key: str) -> list[Shown]:
    return _shown(request, today, {key: PAGE})


def _start(ranks: list[Rank], asked: str, size: int) -> int:
    if place := PLACE.fullmatch(asked):
        return bisect_right(ranks, Rank(*map(int, place.groups())))
    pages = max(len(ranks) - 1, 0) // size + 1
    return size * (min(max(int(asked), 1), pages) - 1) if NUMBER.fullmatch(asked) else 0


def _shown(
    request: HttpRequest, today: Morning, sizes: dict[str, int], *, everything: bool = False
) -> list[Shown]:
    lanes = []
    for key, size in sizes.items():
        ranks = today.lane(key)
        start = _start(ranks, request.GET.get(key, ""), size)
        lanes.append(Shown(key, LABELS[key], ranks[start : start + size], [], start, len(ranks)))
    ids = [each.household for lane in lanes for each in lane.page]
    loaded = household_cards.load(ids, today.today, everything=everything, to_call=today.to_call)
    cards = {card.household.pk: card for card in loaded}
    for lane in lanes:
        lane.cards = [cards[each.household] for each in lane.page if each.household in cards]
    return lanes
