"""One caseworker's page: going away, the hand-over list, and how much fits in a day."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from caseboard.pages.access import actor, needs, visible
from caseboard.pages.planning.forms import AwayForm, CapacityForm
from caseboard.pages.planning.views import listed
from cases.ledger import catching_up
from cases.lib.refusal import Refusal
from cases.models import Caseworker, Role
from cases.office.planning import agenda, cover, tasks


@needs(Role.CASEWORKER)
def caseworker(request: HttpRequest, pk: int) -> HttpResponse:
    worker, who, now = visible(request, Caseworker, pk), actor(request), timezone.now()
    today, doing = timezone.localdate(now), request.POST.get("do")
    form = AwayForm(worker, request.POST if doing == "away" else None)
    capacity = CapacityForm(
        request.POST if doing == "capacity" else None,
        initial={"cases_a_day": worker.daily_capacity},
    )
    if doing == "back":
        cover.come_back(worker, actor=who, now=now)
        messages.success(request, f"{worker} is back.")
        return redirect(request.path)
    if capacity.is_valid():
        cover.set_capacity(worker, capacity.cleaned_data["cases_a_day"], actor=who)
        messages.success(request, "Saved.")
        return redirect(request.path)
    if form.is_valid():
        try:
            cover.go_away(worker, **form.cleaned_data, actor=who, now=now)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(request.path)
    context = {"worker": worker, "form": form, "capacity": capacity, "today": today}
    if worker.away_until and cover.is_away(worker, today):
        catching_up.catch_up_briefly(now)
        own = tasks.of(who, worker, today).filter(done_on=None)
        context |= listed(request, agenda.caseload(who, worker, today), worker.away_until)
        context |= {"turns": tasks.turns(own, today, worker.away_until, today)}
    return render(request, "planning/caseworker.html", context)
