"""One card: drawing it, and the clicks that swap it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import trigger_client_event

from caseboard.pages import buttons, panels
from caseboard.pages.access import actor, needs, visible
from cases.decisions import answering, menu, undoing
from cases.ledger import catching_up
from cases.ledger.doubts import Unsure
from cases.lib.refusal import Refusal
from cases.messages import notes
from cases.models import Decision, Enrollment, Role
from cases.office import board
from cases.office.board import Card
from cases.rules.kinds import CHOICES, EVERYONE, MEMBERS, SURE, values_of


def card_context(request: HttpRequest, cards: list[Card]) -> dict[str, Any]:
    return {
        "cards": cards,
        "may_decide": actor(request).may(Role.CASEWORKER),
        **panels.for_cards(request, cards),
    }


def _draw(request: HttpRequest, template: str, pk: int, **said: object) -> HttpResponse:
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
    catching_up.catch_up_briefly(timezone.now(), Enrollment.objects.filter(pk=pk))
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
    posted, choice = request.POST, request.POST.get("choice", "")
    if choice not in CHOICES:
        raise Refusal("That is not a choice here. Reload the page.")
    keys = (*(value.key for value in CHOICES[choice].values), EVERYONE, SURE)
    values = {key: str(posted[key]) for key in keys if posted.get(key)}
    values |= {MEMBERS: ",".join(posted.getlist(MEMBERS))} if posted.get(MEMBERS) else {}
    if "picking" in posted and values.keys().isdisjoint((EVERYONE, MEMBERS)):
        raise Refusal(
            "Not saved. Tick who moved." if choice == "moved_away" else "Tick who it is for."
        )
    try:
        who, seen = actor(request), posted.get("seen")
        decision = give(pk, choice, values, actor=who, now=timezone.now(), seen=seen)
    except (answering.Outdated, Unsure) as refusal:
        return _not_saved(request, row, choice, values, refusal)
    return swap(request, row, said=f"{decision.done}.")


def _not_saved(
    request: HttpRequest, row: int, choice: str, values: dict[str, str], refusal: Refusal
) -> HttpResponse:
    """The fresh card, with what she typed."""
    [card] = board.cards([row], timezone.localdate())
    asked = values_of(choice, card.row.program)
    typed = [f"{x.label}: {values[x.key]}" for x in asked if x.key in values]
    if not (typed and (button := buttons.again(card, choice, values))):
        kept = f" You had typed {'; '.join(typed)}." if typed else ""
        return swap(request, row, problem=f"{refusal}{kept}")
    warning = str(refusal) if isinstance(refusal, Unsure) else ""
    problem = f"Not saved yet. {warning}" if warning else str(refusal)
    page = "board/card.html" if request.headers.get("HX-Request") else "board/one_card.html"
    return _draw(request, page, row, problem=problem, again=button, warning=warning)


@require_POST
@needs(Role.CASEWORKER)
def answer(request: HttpRequest, pk: int) -> HttpResponse:
    decision = visible(request, Decision, pk)
    row = _clicked_card(request, decision)
    return _clicked(request, row, partial(menu.press, card=row), pk)


def _clicked_card(request: HttpRequest, decision: Decision) -> int:
    """Members on one letter share a decision, and each may have a card on the page."""
    target = request.POST.get("card") or request.headers.get("HX-Target", "").removeprefix("card-")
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
