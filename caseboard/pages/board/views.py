"""The morning board. Looking at it never starts a night."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from caseboard.pages import panels
from caseboard.pages.board import lanes
from caseboard.pages.board.filters import Filters
from caseboard.pages.board.lanes import Shown as Shown
from caseboard.pages.board.night import night_context
from cases.ledger import catching_up, prepared
from cases.ledger.actors import Actor
from cases.models import Enrollment, Household, Lane, Role
from cases.office.morning import Morning, elsewhere
from cases.rules.verdict import Tier

MOST_ALARMS = 25


def _begin(request: HttpRequest) -> tuple[Filters, Morning, dict[str, Any]]:
    """Checks the most urgent of the cases asked for, and says how many are still to check."""
    filters, now = Filters(request), timezone.now()
    rows = filters.enrollments()
    behind = catching_up.catch_up_briefly(now, rows) and catching_up.behind(now, rows).count()
    chosen = (filters.search, filters.program, filters.caseworker, filters.site_id)
    today = Morning(filters.actor, timezone.localdate(now), chosen)
    context = {"filters": filters, "behind": behind, "counts": lanes.counted(today)}
    return filters, today, context | {"may_decide": filters.actor.may(Role.CASEWORKER)}


def _other_sites(filters: Filters, today: Morning) -> dict[str, Any]:
    site = filters.site_id
    return {"elsewhere": elsewhere(filters.actor, today.today, site)} if site else {}


def _doubted(actor: Actor) -> QuerySet[Enrollment]:
    return Enrollment.objects.visible_to(actor).filter(alarm__gt="")


def _first_doubted(actor: Actor) -> QuerySet[Enrollment]:
    return _doubted(actor).select_related("household").order_by("pk")[:MOST_ALARMS]


@require_GET
def morning(request: HttpRequest) -> HttpResponse:
    filters, today, context = _begin(request)
    doubted = prepared.count(_doubted, filters.actor)
    anyone = any(count for _, _, count in context["counts"])
    context |= {
        "lanes": (lanes.found if filters.search else lanes.to_work)(request, today),
        "alarms": prepared.rows(_first_doubted, filters.actor) if doubted else [],
        "alarm_count": doubted,
        "no_caseload": not (anyone or Household.objects.visible_to(filters.actor).exists()),
        **_other_sites(filters, today),
        **night_context(),
        **panels.for_board(request),
    }
    if not (context["behind"] or today.lane(Lane.NEEDS_YOU) or today.lane(Lane.READY)):
        quiet = filters.enrollments().filter(lane=Lane.QUIET, tier=Tier.HOUSEHOLD)
        context["next_quiet"] = quiet.first()
    return render(request, "board/board.html", context)


@require_GET
def counts(request: HttpRequest) -> HttpResponse:
    """Asked for after each click, since a card stays where it is while she works."""
    return render(request, "board/counts.html", _begin(request)[2])


@require_GET
def lane(request: HttpRequest, key: str) -> HttpResponse:
    if key not in lanes.LABELS:
        raise Http404
    filters, today, context = _begin(request)
    context |= _other_sites(filters, today)
    context["lanes"] = lanes.one(request, today, key)
    return render(request, "board/lane_page.html", context)
