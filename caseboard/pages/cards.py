"""One card: drawing it, and the clicks that swap it."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import trigger_client_event

from caseboard.pages import panels
from caseboard.pages.access import actor, needs, visible
from cases.decisions import answering, menu, undoing
from cases.decisions.values import EVERYONE
from cases.ledger import standing
from cases.lib.refusal import Refusal
from cases.messages import notes
from cases.models import Decision, Enrollment, Role
from cases.office import board
from cases.office.board import Card
from cases.rules.kinds import CHOICES


def card_context(request: HttpRequest, cards: list[Card]) -> dict[str, Any]:
    return {
        "cards": cards,
        "may_decide": actor(request).may(Role.CASEWORKER),
        **panels.for_cards(request, cards),
    }


def _draw(request: HttpRequest, template: str, pk: int, **said: str) -> HttpResponse:
    [found] = board.cards([pk], timezone.localdate())
    return render(request, template, {"card": found, **said, **card_context(request, [found])})


def swap(request: HttpRequest, pk: int, said: str = "", problem: str = "") -> HttpResponse:
    """The reply to a form on a card, for an enrollment that the view has checked is visible."""
    if not request.headers.get("HX-Request"):
        messages.add_message(
            request, messages.ERROR if problem else messages.SUCCESS, problem or said
        )
        return redirect("card", pk)
    response = _draw(request, "board/card.html", pk, said=said, problem=problem)
    return _tell_siblings(
        response, Enrollment.objects.values_list("household", flat=True).get(pk=pk)
    )


def _tell_siblings(response: HttpResponse, household: int) -> HttpResponse:
    """One answer or paper can settle the household's other cards too."""
    return trigger_client_event(response, f"household-{household}", after="settle")


@require_GET
def card(request: HttpRequest, pk: int) -> HttpResponse:
    row = visible(request, Enrollment, pk)
    standing.catch_up(timezone.now())
    if not request.headers.get("HX-Request"):
        return _draw(request, "board/one_card.html", pk)
    response = _draw(
        request, "board/card.html", pk, said=request.GET.get("after", "") and "Updated."
    )
    if "after" in request.GET and not row.work_due:
        return _tell_siblings(response, row.household_id)
    return response


def _clicked(
    request: HttpRequest, row: int, give: Callable[..., Decision], pk: int
) -> HttpResponse:
    choice = request.POST.get("choice", "")
    if choice not in CHOICES:
        raise Refusal("That is not a choice here. Reload the page.")
    keys = (*(value.key for value in CHOICES[choice].values), EVERYONE)
    values = {key: request.POST[key] for key in keys if request.POST.get(key)}
    try:
        decision = give(pk, choice, values, actor=actor(request), now=timezone.now())
    except answering.Outdated as outdated:
        return swap(request, row, problem=str(outdated))
    return swap(request, row, said=f"{decision.done}.")


@require_POST
@needs(Role.CASEWORKER)
def answer(request: HttpRequest, pk: int) -> HttpResponse:
    decision = visible(request, Decision, pk)
    return _clicked(request, _clicked_card(request, decision), answering.answer, pk)


def _clicked_card(request: HttpRequest, decision: Decision) -> int:
    """Members on one letter share a decision, and each may have a card on the page."""
    target = request.headers.get("HX-Target", "").removeprefix("card-")
    same_home = Enrollment.objects.filter(household=decision.enrollment.household_id)
    own = {str(pk): pk for pk in same_home.values_list("pk", flat=True)}
    return own.get(target, decision.enrollment_id)


@require_POST
@needs(Role.CASEWORKER)
def act(request: HttpRequest, pk: int) -> HttpResponse:
    return _clicked(request, visible(request, Enrollment, pk).pk, menu.act, pk)


@require_POST
@needs(Role.CASEWORKER)
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    decision = visible(request, Decision, pk)
    undoing.undo(pk, actor=actor(request), now=timezone.now())
    said = f"Undid “{decision.done}”."
    if not request.headers.get("HX-Request"):
        messages.success(request, said)
        return redirect(decision.enrollment.household)
    return swap(request, decision.enrollment_id, said=said)


@require_POST
def note(request: HttpRequest, pk: int) -> HttpResponse:
    row = visible(request, Enrollment, pk)
    notes.add_note(
        row.household,
        request.POST.get("note", ""),
        reached="reached" in request.POST,
        actor=actor(request),
        now=timezone.now(),
    )
    return swap(request, pk, said="Note saved.")
