"""Releases and designations: recording, ending, taking back and printing."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from caseboard.pages.access import actor, needs, visible
from caseboard.pages.agency_forms.downloads import download
from caseboard.pages.households.addresses import address
from cases.ledger import casefile
from cases.lib.refusal import Refusal
from cases.models import Enrollment, Entry, Household, Role
from cases.office.entry.authority_form import AuthorityForm, EndingForm
from cases.office.entry.fields import first_error
from cases.packets import release_form
from cases.papers import authorizing, storing
from cases.papers.limits import MAX_BYTES


@needs(Role.CASEWORKER)
def add(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    seen = authorizing.version(authorizing.held_by(household))
    initial = {"seen": seen, "programs": request.GET.getlist("program")}
    form = AuthorityForm(request.POST or None, request.FILES or None, initial=initial)
    if form.is_valid():
        try:
            messages.success(request, _record(request, household, form))
            return redirect(address(household, "details"))
        except authorizing.Changed as refusal:
            form.data = request.POST.copy()
            form.data["seen"] = seen
            again = "attach the file again and save" if request.FILES else "save it again"
            form.add_error(None, f"{refusal} If this is still needed, {again}.")
        except Refusal as refusal:
            form.refuse(refusal)
    context = {"household": household, "form": form, "title": "Record a release or a designation"}
    return render(request, "households/form.html", context)


def _record(request: HttpRequest, household: Household, form: AuthorityForm) -> str:
    who, now, upload = actor(request), timezone.now(), form.cleaned_data["file"]
    paper = upload and storing.store_file(
        upload.read(MAX_BYTES + 1), upload.name, household.site, actor=who, now=now
    )
    seen = form.cleaned_data["seen"] or None
    found = authorizing.record(
        household, form.details(), paper, actor=who, now=now, seen=seen, **form.asking()
    )
    return f"The {found.title.lower()} is on record."


@require_POST
@needs(Role.CASEWORKER)
def end(request: HttpRequest, pk: int) -> HttpResponse:
    household, form = visible(request, Household, pk), EndingForm(request.POST)
    try:
        if not form.is_valid():
            raise first_error(form)
        key, on = form.cleaned_data["key"], form.cleaned_data["on"]
        authorizing.end(household, key, on, actor=actor(request), now=timezone.now())
        messages.success(request, "Ended. Tell the agency too, if it has a copy.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(address(household, "details"))


@require_POST
@needs(Role.CASEWORKER)
def take_back(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Entry, pk).household
    try:
        authorizing.take_back(household, pk, actor=actor(request), now=timezone.now())
        messages.success(request, "Taken back.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(address(household, "details"))


@require_GET
def release_to_sign(request: HttpRequest, pk: int) -> HttpResponse:
    row, now = visible(request, Enrollment, pk), timezone.now()
    case = casefile.load_one(row.pk, timezone.localdate(now))
    data = release_form.hand_out(case, actor=actor(request), now=now)
    return download(data, f"{row.program}-release.pdf")
