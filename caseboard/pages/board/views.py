"""The morning board. Looking at it never starts a night."""

from dataclasses import dataclass, field
from typing import Any

from django.core.paginator import Page
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from caseboard.pages import panels
from caseboard.pages.access import actor
from caseboard.pages.board.filters import Filters
from caseboard.pages.board.night import night_context
from caseboard.pages.cards import card_context
from caseboard.pages.paging import paged
from cases.ledger import catching_up
from cases.models import Enrollment, Household, Lane
from cases.models.households import AT_RISK
from cases.office import board
from cases.office.board import Card
from cases.rules.verdict import Tier

PAGE = 25
COMING_UP = "coming_up"
LABELS = {**dict(Lane.choices), COMING_UP: "Coming up"}
# Lanes that need no click today show their first few, so that every lane stays in sight.
GLIMPSE = {Lane.WAITING.value: 10, COMING_UP: 5}


@dataclass
class Shown:
    key: str
    label: str
    page: Page[Any]
    cards: list[Card] = field(default_factory=list)


def _lanes(request: HttpRequest, filters: Filters, sizes: dict[str, int]) -> dict[str, Any]:
    rows = filters.enrollments().filter(lead=None)
    # One query, so that a case which a worker moves meanwhile cannot fall between two lanes.
    at_risk: dict[str, list[int]] = {key: [] for key in sizes if key in AT_RISK}
    for key, pk in rows.filter(lane__in=at_risk).values_list("lane", "pk"):
        at_risk[key].append(pk)
    lanes = []
    for key, size in sizes.items():
        others = rows.filter(coming_up=True) if key == COMING_UP else rows.filter(lane=key)
        others = others.exclude(recheck_on__lte=timezone.localdate())
        own = at_risk.get(key, others.values_list("pk", flat=True))
        lanes.append(Shown(key, LABELS[key], paged(request, own, size, key)))
    ids = [pk for lane in lanes for pk in lane.page]
    cards = {card.row.pk: card for card in board.cards(ids, timezone.localdate())}
    for lane in lanes:
        lane.cards = [cards[pk] for pk in lane.page if pk in cards]
    return {"lanes": lanes, "filters": filters, **card_context(request, list(cards.values()))}


def _catch_up(filters: Filters) -> int:
    """Checks the most urgent of the cases asked for, and returns how many are still to check."""
    rows = filters.enrollments()
    catching_up.catch_up_briefly(timezone.now(), rows)
    return catching_up.behind(timezone.now(), rows).count()


@require_GET
def morning(request: HttpRequest) -> HttpResponse:
    filters = Filters(request)
    behind = _catch_up(filters)
    sizes = {key: GLIMPSE.get(key, PAGE) for key in (*Lane.values[: len(AT_RISK)], COMING_UP)}
    if filters.search:
        # Someone who is looked for by name must be found, however quiet their case is.
        del sizes[COMING_UP]
        sizes |= {Lane.QUIET.value: PAGE, Lane.CLOSED.value: PAGE}
    context = _lanes(request, filters, sizes)
    quiet = filters.enrollments().filter(lane=Lane.QUIET)
    alarms = Enrollment.objects.visible_to(filters.actor).filter(alarm__gt="").order_by("pk")
    context |= {
        "quiet": quiet.count() - (behind and catching_up.behind(timezone.now(), quiet).count()),
        "behind": behind,
        "alarms": alarms.select_related("household")[:PAGE],
        "alarm_count": alarms.count,
        "no_caseload": not Household.objects.visible_to(actor(request)).exists(),
        **night_context(),
        **panels.for_board(request),
    }
    if not behind and not any(lane.cards for lane in context["lanes"][:2]):
        context["next_quiet"] = quiet.filter(tier=Tier.HOUSEHOLD).first()
    return render(request, "board/board.html", context)


@require_GET
def lane(request: HttpRequest, key: str) -> HttpResponse:
    if key not in LABELS:
        raise Http404
    filters = Filters(request)
    behind = _catch_up(filters)
    context = _lanes(request, filters, {key: 50}) | {"behind": behind}
    return render(request, "board/lane_page.html", context)
