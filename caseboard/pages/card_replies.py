"""Drawing a household's card: by itself, with a case's More open, or in reply to a click."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django_htmx.http import trigger_client_event

from caseboard.pages import buttons, panels
from caseboard.pages.access import actor
from cases.models import Enrollment, Role
from cases.office import board, household_cards
from cases.office.board import Card
from cases.office.household_cards import HouseholdCard, Line

# A page that lists quiet cases too names itself in this header: "board" or "household".
EVERY_CASE = "X-Every-Case"


def card_context(request: HttpRequest, cards: list[Card]) -> dict[str, Any]:
    return {
        "cards": cards,
        "may_decide": actor(request).may(Role.CASEWORKER),
        **panels.for_cards(request, cards),
    }


def household_of(enrollment: int) -> int:
    return Enrollment.objects.values_list("household", flat=True).get(pk=enrollment)


def load(request: HttpRequest, household: int, about: int | None) -> HouseholdCard:
    everything, also = EVERY_CASE in request.headers, [about] if about else []
    today = timezone.localdate()
    return household_cards.load([household], today, everything=everything, also=also)[0]


def line_of(home: HouseholdCard, enrollment: int) -> Line | None:
    return next((line for line in home.lines if line.row.pk == enrollment), None)


def more_context(request: HttpRequest, home: HouseholdCard, enrollment: int) -> dict[str, Any]:
    [card] = board.cards([enrollment], timezone.localdate())
    menu = buttons.under_more(card, line_of(home, enrollment))
    return {"card": card, "menu": menu, **card_context(request, [card])}


def draw(
    request: HttpRequest, home: HouseholdCard, about: int | None, **said: object
) -> HttpResponse:
    """With no script on the page, the card is a page of its own, with More open."""
    context: dict[str, Any] = {"home": home, "about": about}
    context["may_decide"] = actor(request).may(Role.CASEWORKER)
    context["back"] = "household" if request.headers.get(EVERY_CASE) == "household" else "board"
    if about and not request.headers.get("HX-Request"):
        context |= more_context(request, home, about)
        return render(request, "board/one_card.html", context | said)
    return render(request, "board/card.html", context | said)


def announce(response: HttpResponse, household: int) -> HttpResponse:
    """So that the counts and the timeline follow. The card itself is fresh already."""
    for event in ("card-changed", f"household-{household}"):
        trigger_client_event(response, event, {"target": "body", "drawn": True}, after="settle")
    return response


def swap(request: HttpRequest, pk: int, said: str = "", problem: str = "") -> HttpResponse:
    """The reply to a form on a card, for an enrollment that the view has checked is visible."""
    return _reply(request, household_of(pk), pk, said, problem)


def swap_household(
    request: HttpRequest, pk: int, said: str = "", problem: str = ""
) -> HttpResponse:
    """The same, for a form that is about the whole household."""
    return _reply(request, pk, None, said, problem)


def _reply(
    request: HttpRequest, household: int, about: int | None, said: str, problem: str
) -> HttpResponse:
    if request.headers.get("HX-Request"):
        home = load(request, household, about)
        return announce(draw(request, home, about, said=said, problem=problem), household)
    messages.add_message(request, messages.ERROR if problem else messages.SUCCESS, problem or said)
    return redirect("card", about) if about else redirect("household", household)
