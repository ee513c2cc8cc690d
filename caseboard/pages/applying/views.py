"""A new application: the screening at the counter, and starting what the household picks."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from caseboard.pages import sites
from caseboard.pages.access import actor, visible
from cases.ledger import edits, standing
from cases.lib.refusal import Refusal
from cases.lib.values import parse_date
from cases.models import Household
from cases.office import new_applications, screenings
from cases.office.entry.screening_form import NewcomerForm, ScreeningForm


def newcomer(request: HttpRequest) -> HttpResponse:
    who, now, typed = actor(request), timezone.now(), request.POST or None
    new = Household(site=sites.chosen_or_own(request))
    form = NewcomerForm(typed, instance=new, among=sites.offered(request))
    sites.add_field(form, request)
    questions = ScreeningForm(typed, form.instance)
    if typed and all([form.is_valid(), questions.is_valid()]):
        with transaction.atomic():
            edits.save(form.instance, form.changed_data, actor=who, now=now)
            if questions.save(form.instance, actor=who, now=now):
                screenings.record(form.instance, actor=who, now=now)
                return redirect("apply", form.instance.pk)
            transaction.set_rollback(True)
    return render(request, "applying/newcomer.html", {"form": form, "questions": questions})


def screen(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    if request.method != "POST":
        return _page(request, household, ScreeningForm(None, household))
    who, now = actor(request), timezone.now()
    if "done" in request.POST:
        if screenings.record(household, actor=who, now=now):
            messages.success(request, "The screening is on record.")
        return redirect(household)
    with transaction.atomic():
        standing.lock(pk)
        household = visible(request, Household, pk)
        form = ScreeningForm(request.POST, household)
        if form.is_valid() and form.save(household, actor=who, now=now):
            screenings.record(household, actor=who, now=now)
            return redirect("apply", pk)
    return _page(request, household, form)


def _page(
    request: HttpRequest, household: Household, form: ScreeningForm, problem: str = ""
) -> HttpResponse:
    found = new_applications.options(household, timezone.localdate())
    ticked = request.POST.getlist("option") if problem else [x.key for x in found if x.likely]
    context = {"household": household, "form": form, "options": found, "ticked": ticked}
    return render(request, "applying/screen.html", context | {"problem": problem})


@require_POST
def start(request: HttpRequest, pk: int) -> HttpResponse:
    household, sent = visible(request, Household, pk), request.POST
    who, now = actor(request), timezone.now()
    if "tip" in sent:
        rows = new_applications.start_from_tip(household, sent["tip"], actor=who, now=now)
    else:
        try:
            filed = parse_date(sent["filed"]) if sent.get("filed") else None
            keys = sent.getlist("option")
            with transaction.atomic():
                screenings.record(household, actor=who, now=now)
                rows = new_applications.start(household, keys, actor=who, now=now, filed=filed)
        except Refusal as refusal:
            return _page(request, household, ScreeningForm(None, household), str(refusal))
    messages.success(request, f"Applying for {', '.join(row.title for row in rows)}.")
    return redirect(household)
