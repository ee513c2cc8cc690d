"""“Something changed”: taking the news, and what each program must be told."""

from datetime import date

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from caseboard.pages.access import actor, needs, visible
from caseboard.pages.changes import outcomes
from cases.decisions import answering, menu
from cases.ledger import casefile, changes, happenings, standing
from cases.ledger.offers import OF_A_CHANGE, worth_reporting
from cases.lib.refusal import Refusal
from cases.models import Household, Role
from cases.office.entry.change_forms import TOPICS
from cases.rules.kinds import CHOICES


def something_changed(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    if (topic := request.GET.get("topic", "income")) not in TOPICS:
        raise Http404
    if request.method != "POST":
        form = TOPICS[topic](None, household)
    else:
        with transaction.atomic():
            standing.lock(pk)
            form = TOPICS[topic](request.POST, household)
            if form.is_repeat() or form.save(actor(request), timezone.now()):
                return redirect("changes", pk)
    topics = {key: x.title for key, x in TOPICS.items()}
    context = {"household": household, "form": form, "topic": topic, "topics": topics}
    return render(request, "changes/form.html", context)


@require_GET
def result(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    last = happenings.last(household)
    context = {
        "household": household,
        "lines": outcomes.lines(standing.household_cases(pk, timezone.now())),
        "last": last,
        "happened": last and date.fromisoformat(last.data["happened"]),
    }
    return render(request, "changes/result.html", context)


@require_POST
@needs(Role.CASEWORKER)
def settle(request: HttpRequest, pk: int) -> HttpResponse:
    household, posted = visible(request, Household, pk), request.POST
    rows, versions = posted.getlist("enrollment"), posted.getlist("seen")
    choice = posted.get("choice", "")
    if choice not in OF_A_CHANGE or not rows or len(rows) != len(versions):
        raise Refusal("That is not a choice here. Reload the page.")
    try:
        _settle(request, household, choice, dict(zip(rows, versions, strict=True)))
    except answering.Outdated as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{CHOICES[choice].done}.")
    return redirect(household) if "on_household" in posted else redirect("changes", pk)


@transaction.atomic
def _settle(request: HttpRequest, household: Household, choice: str, seen: dict[str, str]) -> None:
    """For all of them or for none."""
    standing.lock(household.pk)
    now = timezone.now()
    cases = [x for x in standing.household_cases(household.pk, now) if str(x.enrollment.pk) in seen]
    if len(cases) != len(seen):
        raise Http404
    for case in cases:
        if case.version != seen[str(case.enrollment.pk)] or not worth_reporting(case):
            raise answering.changed(case.enrollment, "since you opened it")
    for case in cases:
        # One member's answer may have served the next already.
        fresh = casefile.load_one(case.enrollment.pk, case.today)
        if worth_reporting(fresh):
            menu.act(fresh.enrollment.pk, choice, actor=actor(request), now=now, seen=fresh.version)


@require_POST
@needs(Role.CASEWORKER)
def take_back(request: HttpRequest, pk: int) -> HttpResponse:
    household, entry = visible(request, Household, pk), request.POST.get("entry", "")
    try:
        number = int(entry) if entry.isdecimal() and len(entry) < 19 else 0
        happenings.take_back(household, number, actor=actor(request), now=timezone.now())
    except Refusal as refusal:
        messages.error(request, f"{refusal} {changes.latest(household)}")
        return redirect("changes", pk)
    messages.success(request, changes.latest(household))
    return redirect(household)
