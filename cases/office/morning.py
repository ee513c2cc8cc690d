"""Which households are in each lane, and in what order. A household is in one lane only."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet, Value

from cases.ledger import prepared
from cases.ledger.actors import CASEBOARD, Actor
from cases.ledger.prepared import IDS
from cases.messages import calls
from cases.messages.call_days import NEAR
from cases.models import Enrollment, Household, Lane, Site
from cases.models.households import AT_RISK
from cases.office import board
from cases.rules.verdict import Tier

COMING_UP = "coming_up"
# A household goes in the first of these that any of its cases is in.
PRESSING = (Lane.NEEDS_YOU.value, Lane.READY.value, Lane.NOT_WORKED.value, Lane.WAITING.value)
NEVER = date.max.toordinal()
RANKED_BY = ("tier", "act_by", "drops_on", "household")
Filters = tuple[str, str, int | None, int | None]  # the search, program, caseworker and site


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


def _best(ranks: list[Rank], placed: set[int]) -> list[Rank]:
    """Each household once, by its most urgent case, unless an earlier lane has it."""
    best = []
    for each in sorted(ranks):
        if each.household not in placed:
            placed.add(each.household)
            best.append(each)
    return best


def _chosen(
    actor: Actor, today: date, search: str, program: str, caseworker: int | None, site: int | None
) -> QuerySet[Enrollment]:
    return board.enrollments(actor, search, program, caseworker, today, site).order_by()


def _in_sight(rows: QuerySet[Enrollment], today: date) -> QuerySet[Enrollment, Any]:
    """One query, so that a case which a worker moves meanwhile cannot fall between two lanes."""
    found = {
        "at risk": rows.filter(lane__in=AT_RISK),
        "to call": rows.filter(calls.is_due(today)),
        COMING_UP: rows.filter(coming_up=True).exclude(recheck_on__lte=today),
    }
    first, *rest = (
        each.order_by().values_list("pk", "lane", *RANKED_BY, Value(why))
        for why, each in found.items()
    )
    return first.union(*rest, all=True)


def _chosen_in_sight(actor: Actor, today: date, *filters: *Filters) -> QuerySet[Enrollment, Any]:
    return _in_sight(_chosen(actor, today, *filters), today)


def _lanes(in_sight: Iterable[Any], today: date) -> dict[str, list[Rank]]:
    """A call that is due today needs her as a question does."""
    found: dict[str, list[Rank]] = {key: [] for key in (*PRESSING, COMING_UP)}
    for _, lane, *columns, why in in_sight:
        each = rank(*columns)
        if why == "to call":
            # Someone who asked for a call must not sink under a deadline that is months off.
            this_week = each._replace(tier=Tier.HOUSEHOLD, act_by=(today + NEAR).toordinal())
            found[Lane.NEEDS_YOU].append(min(each, this_week))
        else:
            found[COMING_UP if why == COMING_UP else lane].append(each)
    placed: set[int] = set()
    return {key: _best(ranks, placed) for key, ranks in found.items()}


def _resting(key: str, actor: Actor, today: date, *filters: *Filters) -> QuerySet[Enrollment]:
    """A household with a case at risk, to call about (IDS) or still to check is never Quiet."""
    rows = _chosen(actor, today, *filters)
    sooner = (*AT_RISK, *[Lane.QUIET] * (key == Lane.CLOSED))
    busy = rows.filter(Q(lane__in=sooner) | Q(recheck_on__lte=today) | Q(pk__in=IDS))
    resting = rows.filter(lane=key).exclude(household__in=busy.values("household"))
    if site := filters[-1]:
        return resting.filter(household__in=Household.objects.filter(site=site))
    if actor.all_sites:
        return resting
    # Here every row is wanted, so start from the site's households and not from the whole office's.
    return resting.filter(household__in=Household.objects.visible_to(actor))


def _ranked(key: str, actor: Actor, today: date, *filters: *Filters) -> QuerySet[Enrollment, Any]:
    return _resting(key, actor, today, *filters).values_list(*RANKED_BY)


def _quiet(actor: Actor, today: date, *filters: *Filters) -> QuerySet[Enrollment, Any]:
    return _resting(Lane.QUIET, actor, today, *filters).values("household").distinct()


def _other_sites(actor: Actor) -> QuerySet[Site]:
    return Site.objects.exclude(pk=actor.site.pk)


def _at_risk_elsewhere(actor: Actor, today: date, site: int) -> QuerySet[Enrollment, Any]:
    rows = Enrollment.objects.visible_to(actor).exclude(board.at_site(site)).order_by()
    at_risk, to_call = rows.filter(lane__in=AT_RISK), rows.filter(calls.is_due(today))
    return at_risk.values("household").union(to_call.values("household"))


def _behind_elsewhere(actor: Actor, today: date, site: int) -> QuerySet[Enrollment, Any]:
    rows = Enrollment.objects.visible_to(actor).exclude(board.at_site(site))
    return rows.filter(recheck_on__lte=today).order_by().values("pk")


def elsewhere(actor: Actor, today: date, site: int) -> dict[str, int]:
    """What a board of one site leaves out, whatever its other filters."""
    return {
        "at_risk": prepared.count(_at_risk_elsewhere, actor, today, site),
        "behind": prepared.count(_behind_elsewhere, actor, today, site),
    }


class Morning:
    """Of the enrollments that `board.enrollments` gives for these filters."""

    def __init__(self, actor: Actor, today: date, filters: Filters = ("", "", None, None)) -> None:
        self.actor, self.today, self.filters = actor, today, filters
        in_sight = prepared.rows(_chosen_in_sight, actor, today, *filters)
        self.to_call = {pk for pk, *_, why in in_sight if why == "to call"}
        self.lanes = _lanes(in_sight, today)

    def lane(self, key: str) -> list[Rank]:
        if key in self.lanes:
            return self.lanes[key]
        found = prepared.rows(_ranked, key, self.actor, self.today, *self.filters, ids=self.to_call)
        return _best([rank(*columns) for columns in found], set())

    def counts(self) -> dict[str, int]:
        """Quiet includes Coming up."""
        # Asking whose each household is takes most of this count's time, so only ask if it matters.
        sees_all = self.actor.all_sites or not prepared.count(_other_sites, self.actor)
        who = CASEBOARD if sees_all else self.actor
        quiet = prepared.count(_quiet, who, self.today, *self.filters, ids=self.to_call)
        return {key: len(ranks) for key, ranks in self.lanes.items()} | {Lane.QUIET.value: quiet}


def households(rows: QuerySet[Enrollment], today: date) -> dict[str, list[int]]:
    lanes = _lanes(_in_sight(rows, today), today)
    return {key: [x.household for x in ranks] for key, ranks in lanes.items()}
