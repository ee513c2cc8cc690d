"""The week plan and the watch list."""

from datetime import date, timedelta
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from caseboard.pages.access import actor
from caseboard.pages.paging import paged
from caseboard.pages.planning.forms import FARTHEST
from cases.ledger import catching_up
from cases.models import Caseworker, Enrollment
from cases.office import board
from cases.office.planning import agenda, cover, week

PAGE = 200


def _has_none_of_the_work(worker: Caseworker, today: date) -> bool:
    """Their own empty week would then pass for a quiet one."""
    theirs = (worker.households, worker.tasks, worker.covers.filter(away_until__gte=today))
    return not any(rows.exists() for rows in theirs) and worker.site.households.exists()


def whose(request: HttpRequest) -> dict[str, Any]:
    """The chosen caseworker: by default the one signed in, and with none the whole office."""
    who = actor(request)
    staff = list(Caseworker.objects.visible_to(who))
    asked = request.GET.get("caseworker")
    today = timezone.localdate()
    if asked is None:
        own = (x for x in staff if x.user_id == request.user.pk)
        worker = next((x for x in own if not _has_none_of_the_work(x, today)), None)
    else:
        worker = next((x for x in staff if str(x.pk) == asked), None)
    return {
        "staff": staff,
        "worker": worker,
        "whose": f"caseworker={worker.pk if worker else ''}",
        "today": today,
        "away": [x for x in staff if cover.is_away(x, today) and worker in (None, x, x.covered_by)],
    }


def asked_day(request: HttpRequest, key: str) -> date | None:
    try:
        day = date.fromisoformat(request.GET.get(key, ""))
    except ValueError:
        return None
    return day if abs(day - timezone.localdate()) <= FARTHEST else None


def listed(request: HttpRequest, rows: QuerySet[Enrollment], last: date) -> dict[str, Any]:
    page = paged(request, agenda.due_by(rows, last).values_list("pk", flat=True), PAGE)
    return {"page": page, "cards": board.cards(page, timezone.localdate()), "last": last}


@require_GET
def plan(request: HttpRequest) -> HttpResponse:
    catching_up.catch_up_briefly(timezone.now())
    context = whose(request)
    who, worker, today = actor(request), context["worker"], context["today"]
    days = week.plan(who, worker, asked_day(request, "week"), today)
    context |= {
        "days": days,
        "before": days[0].on - timedelta(7) if days[0].on > today else None,
        "after": days[0].on + timedelta(7),
        "no_start": agenda.without_start_date(agenda.caseload(who, worker, today)),
    }
    return render(request, "planning/week.html", context)


@require_GET
def watch_list(request: HttpRequest) -> HttpResponse:
    catching_up.catch_up_briefly(timezone.now())
    context = whose(request)
    rows = agenda.caseload(actor(request), context["worker"], context["today"])
    context |= listed(request, rows, context["today"] + agenda.WATCH)
    return render(request, "planning/watch_list.html", context)
