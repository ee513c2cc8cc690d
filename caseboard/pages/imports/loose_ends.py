"""One table for what has no deadline left, so that it floods no board."""

import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone

from caseboard.pages.access import actor, needs
from caseboard.pages.paging import paged
from cases.ledger import casefile, shelf
from cases.lib.refusal import Refusal
from cases.models import Enrollment, Role
from cases.rules import fold

PER_PAGE = 100


@needs(Role.CASEWORKER)
def table(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _save(request)
        return redirect("loose_ends")
    ids = shelf.listed(actor(request)).order_by("pk").values_list("pk", flat=True)
    page = paged(request, ids, PER_PAGE)
    rows = Enrollment.objects.filter(pk__in=list(page)).order_by("pk")
    lines = [
        (case.enrollment, entry.pk, entry.data["lines"])
        for case in casefile.load(rows, timezone.localdate())
        for entry in case.record.open(fold.SHELVED)
    ]
    return render(request, "imports/shelf.html", {"page": page, "lines": lines})


def _save(request: HttpRequest) -> None:
    ticked = [int(x) for x in request.POST.getlist("line") if re.fullmatch("[0-9]{1,17}", x)]
    put_back, saved = "put_back" in request.POST, 0
    for pk in ticked:
        try:
            shelf.clear(pk, put_back=put_back, actor=actor(request), now=timezone.now())
        except Refusal as refusal:
            messages.warning(request, str(refusal))
        else:
            saved += 1
    if saved:
        messages.success(request, f"Saved {saved} line{pluralize(saved)}.")
    elif not ticked:
        messages.warning(request, "Nothing was saved. Tick a line first.")
