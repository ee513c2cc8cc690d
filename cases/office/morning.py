"""Which households are in each lane, and in what order. A household is in one lane only."""

from datetime import date
from typing import NamedTuple

from django.db.models import Q, QuerySet

from cases.messages import calls
from cases.messages.call_days import NEAR
from cases.models import Enrollment, Lane
from cases.models.households import AT_RISK
from cases.rules.verdict import Tier

COMING_UP = "coming_up"
# A household goes in the first of these that any of its cases is in.
PRESSING = (Lane.NEEDS_YOU.value, Lane.READY.value, Lane.NOT_WORKED.value, Lane.WAITING.value)
NEVER = date.max.toordinal()


class Rank(NamedTuple):
    """All numbers, so that a link can name a place in a lane."""

    tier: int
    act_by: int
    drops_on: int
    household: int


def rank(tier: int, act_by: date | None, drops_on: date | None, household: int) -> Rank:
    undated = 0 if tier == Tier.OWED_NOW else NEVER
    acts = act_by.toordinal() if act_by else undated
    return Rank(tier, acts, drops_on.toordinal() if drops_on else NEVER, household)


def _ranks(rows: QuerySet[Enrollment]) -> list[tuple[int, str, Rank]]:
    columns = ("pk", "lane", "tier", "act_by", "drops_on", "household")
    return [(pk, lane, rank(*rest)) for pk, lane, *rest in rows.order_by().values_list(*columns)]


def _best(ranks: list[Rank], placed: set[int]) -> list[Rank]:
    """Each household once, by its most urgent case, unless an earlier lane has it."""
    best = []
    for each in sorted(ranks):
        if each.household not in placed:
            placed.add(each.household)
            best.append(each)
    return best


class Morning:
    """Of these enrollments. A call that is due today needs her as a question does."""

    def __init__(self, rows: QuerySet[Enrollment], today: date) -> None:
        self.rows, self.today = rows.order_by(), today
        found: dict[str, list[Rank]] = {key: [] for key in (*PRESSING, COMING_UP)}
        # One query, so that a case which a worker moves meanwhile cannot fall between two lanes.
        for _, lane, each in _ranks(rows.filter(lane__in=AT_RISK)):
            found[lane].append(each)
        called = _ranks(rows.filter(calls.is_due(today)))
        self.to_call = {pk for pk, _, _ in called}
        self._called_at_rest = {x.household for _, lane, x in called if lane not in AT_RISK}
        for _, _, each in called:
            # Someone who asked for a call must not sink under a deadline that is months off.
            this_week = each._replace(tier=Tier.HOUSEHOLD, act_by=(today + NEAR).toordinal())
            found[Lane.NEEDS_YOU].append(min(each, this_week))
        soon = rows.filter(coming_up=True).exclude(recheck_on__lte=today)
        found[COMING_UP] = [each for _, _, each in _ranks(soon)]
        placed: set[int] = set()
        self.lanes = {key: _best(ranks, placed) for key, ranks in found.items()}

    def lane(self, key: str) -> list[Rank]:
        if key in self.lanes:
            return self.lanes[key]
        return _best([each for _, _, each in _ranks(self._resting(key))], set())

    def counts(self) -> dict[str, int]:
        """Quiet includes Coming up."""
        quiet = self._resting(Lane.QUIET).values("household").distinct().count()
        return {key: len(ranks) for key, ranks in self.lanes.items()} | {Lane.QUIET.value: quiet}

    def _resting(self, key: str) -> QuerySet[Enrollment]:
        """A household with a case at risk, to call about or still to check is never Quiet."""
        sooner = (*AT_RISK, *[Lane.QUIET] * (key == Lane.CLOSED))
        busy = self.rows.filter(Q(lane__in=sooner) | Q(recheck_on__lte=self.today))
        elsewhere = Q(household__in=busy.values("household")) | Q(
            household__in=self._called_at_rest
        )
        return self.rows.filter(~elsewhere, lane=key)


def households(rows: QuerySet[Enrollment], today: date) -> dict[str, list[int]]:
    return {key: [x.household for x in ranks] for key, ranks in Morning(rows, today).lanes.items()}
