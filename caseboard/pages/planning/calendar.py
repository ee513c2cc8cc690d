from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from caseboard.pages.access import actor, needs
from caseboard.pages.planning.views import whose
from cases.ledger import catching_up
from cases.models import CalendarFeed, Role
from cases.office.planning import feed


def _address(request: HttpRequest, path: str) -> str:
    return (
        f"{settings.CASEBOARD_URL}{path}"
        if settings.CASEBOARD_URL
        else request.build_absolute_uri(path)
    )


@needs(Role.CASEWORKER)
def manage(request: HttpRequest) -> HttpResponse:
    who, context, doing = actor(request), whose(request), request.POST.get("do")
    if doing == "stop":
        feed.stop(actor=who, now=timezone.now())
        messages.success(request, "The calendar address no longer works.")
        return redirect(request.get_full_path())
    if doing == "start":
        token = feed.start(context["worker"], actor=who, now=timezone.now())
        context["address"] = _address(request, reverse("calendar_feed", args=[token]))
    context["feed"] = CalendarFeed.objects.filter(user=who.user).first()
    context["public"] = bool(settings.CASEBOARD_URL)
    return render(request, "planning/calendar.html", context)


@login_not_required
@require_safe
def subscribed(request: HttpRequest, token: str) -> HttpResponse:
    found = feed.find(token)
    if found is None:
        raise Http404
    catching_up.catch_up_briefly(timezone.now())
    plan = _address(request, f"{reverse('plan')}?caseworker={found.caseworker_id or ''}")
    text = feed.calendar(found, plan, timezone.now())
    return HttpResponse(text, content_type="text/calendar; charset=utf-8")
