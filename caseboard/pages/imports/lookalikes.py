"""Possible duplicates, side by side."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from caseboard.pages.access import actor, needs, visible
from cases.imports import duplicates, merging
from cases.lib.refusal import Refusal
from cases.models import Household, Role

PER_PAGE = 20


@needs(Role.CASEWORKER)
def pairs(request: HttpRequest) -> HttpResponse:
    page = Paginator(duplicates.likely(actor(request)), PER_PAGE).get_page(request.GET.get("page"))
    households = Household.objects.visible_to(actor(request))
    found = households.prefetch_related("enrollments", "incomes").in_bulk(
        [pk for pair in page for pk in (pair.one, pair.other)]
    )
    shown = [
        {"shared": shared, "sides": [(found[one], found[other]), (found[other], found[one])]}
        for one, other, shared in page
    ]
    return render(request, "imports/duplicates.html", {"page": page, "pairs": shown})


@require_POST
@needs(Role.CASEWORKER)
def merge(request: HttpRequest, kept: int, other: int) -> HttpResponse:
    try:
        household = merging.merge(kept, other, actor=actor(request), now=timezone.now())
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"Merged into {household.name} ({household.code}).")
    return redirect("import_duplicates")


@require_POST
@needs(Role.CASEWORKER)
def keep_apart(request: HttpRequest, one: int, other: int) -> HttpResponse:
    both = [visible(request, Household, pk) for pk in (one, other)]
    duplicates.keep_apart(*both, actor=actor(request))
    messages.success(request, "Kept as two households.")
    return redirect("import_duplicates")
