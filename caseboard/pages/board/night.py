"""The board's one line about the night, and the button that starts one."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import trigger_client_event

from caseboard.pages.access import actor, needs
from cases.ledger import catching_up, prepared
from cases.models import Enrollment, Role, Site
from nightdesk import nights, queueing, stalls
from nightdesk.models import Job


def _failed(night: int) -> QuerySet[Job]:
    return Job.objects.filter(night=night, outcome="failed")


def night_context() -> dict[str, Any]:
    now, last, running = timezone.now(), nights.last_finished(), nights.running()
    since = last.started_at if last else Site.first().created_at
    return {
        "last_night": last,
        "last_night_failed": prepared.count(_failed, last.pk) if last else 0,
        "running_night": running,
        "cases_left": running.jobs.filter(finished_at=None).count() if running else 0,
        "night_overdue": not running and now - since > nights.OVERDUE,
        "stall": stalls.find(now),
        "today": timezone.localdate(now),
    }


@require_GET
def line(request: HttpRequest) -> HttpResponse:
    """Asked for again and again by an open board, which says what it last showed."""
    context = night_context()
    was_behind, mine = "behind" in request.GET, Enrollment.objects.visible_to(actor(request))
    context["behind"] = was_behind and catching_up.behind(timezone.now(), mine).exists()
    response = render(request, "board/night.html", context)
    shown = f"{context['today']}.{context['last_night'].pk if context['last_night'] else ''}"
    if request.GET.get("shown", shown) != shown or was_behind != context["behind"]:
        return trigger_client_event(response, "board-changed")
    return response


@require_POST
@needs(Role.CASEWORKER)
def start(request: HttpRequest) -> HttpResponse:
    # Read first: a small night can be over before this reply is drawn.
    before = night_context()
    night = nights.start(actor=actor(request), now=timezone.now())
    queueing.send("plan_night", [night.pk], queueing.CLICKS)
    if not request.headers.get("HX-Request"):
        return redirect("board")
    return render(request, "board/night.html", before | {"running_night": night})
