"""The whole list of words to confirm, and the form that it shares with the board."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from caseboard.pages.access import actor, needs
from caseboard.pages.paging import paged
from caseboard.pages.said.rows import grouped
from cases.decisions import confirming
from cases.ledger import catching_up
from cases.lib.refusal import Refusal
from cases.models import Role

ON_A_PAGE = 25  # households


@require_http_methods(["GET", "POST"])
@needs(Role.CASEWORKER)
def said(request: HttpRequest) -> HttpResponse:
    rows = confirming.with_words(actor(request))
    if request.method == "POST":
        _remember_unticked(request)
        try:
            _save(request)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect("said" if "listed" in request.POST and rows.exists() else "board")
    catching_up.catch_up_briefly(timezone.now())
    page = paged(request, confirming.households(rows), ON_A_PAGE)
    words = grouped(confirming.listed(rows.filter(household__in=list(page))))
    return render(request, "said/list.html", {"page": page, "words": words})


def _ids(request: HttpRequest, name: str) -> list[int]:
    return [int(x) for x in request.POST.getlist(name) if x.isdecimal() and len(x) < 19]


def _remember_unticked(request: HttpRequest) -> None:
    """Or her next click would confirm what she has just left out."""
    left_out = {*request.session.get("unticked", ()), *_ids(request, "shown")}
    request.session["unticked"] = sorted(left_out - {*_ids(request, "word")})[-confirming.MOST :]


def _save(request: HttpRequest) -> None:
    who, now = actor(request), timezone.now()
    if wrong := _ids(request, "not_right"):
        answer = confirming.set_aside(wrong[0], actor=who, now=now)
        messages.success(request, f"Set aside for {answer.enrollment}. Its reminders go on.")
        return
    result = confirming.confirm(_ids(request, "word"), actor=who, now=now)
    if result.confirmed:
        count = len(result.confirmed)
        messages.success(request, f"Confirmed {count}. Each can be undone on its household's page.")
    for sentence in result.left:
        messages.warning(request, sentence)
