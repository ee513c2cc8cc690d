"""One household's page. It opens on what is due, the people and the timeline."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from caseboard.pages import panels
from caseboard.pages.access import actor, visible
from caseboard.pages.explain import wording
from caseboard.pages.households import addresses, tabs
from caseboard.pages.paging import paged
from cases.interview import scope
from cases.ledger import catching_up
from cases.messages import notes
from cases.models import AuditEntry, Decision, Household, Role
from cases.office import household_cards

# Shown only when asked for. An answer shows as what it did, and refusals always show.
ROUTINE = ("tool", "viewed", "answered")


@require_GET
def page(request: HttpRequest, pk: int) -> HttpResponse:
    household, show = visible(request, Household, pk), addresses.known(request.GET.get("show"))
    catching_up.catch_up_briefly(timezone.now(), household.enrollments.all())
    if show == addresses.OVERVIEW:
        [home] = household_cards.load([pk], timezone.localdate(), everything=True)
        shown = {"home": home, **_around_the_card(request, household)}
    else:
        shown = tabs.LOAD[show](request, household)
    links = [
        (key, label, addresses.address(household, key), addresses.ANCHORS.get(key, ""))
        for key, label in addresses.TABS.items()
    ]
    context = {**_whose(request, household), "show": show, "tabs": links, **shown}
    return render(request, f"households/tabs/{show}.html", context)


@require_GET
def after_a_click(request: HttpRequest, pk: int) -> HttpResponse:
    """All that a click on the card can change. The note that is being typed is left alone."""
    household = visible(request, Household, pk)
    shown = _around_the_card(request, household)
    return render(request, "households/after_a_click.html", _whose(request, household) | shown)


def _whose(request: HttpRequest, household: Household) -> dict[str, Any]:
    return {"household": household, "may_decide": actor(request).may(Role.CASEWORKER)}


def _unseen_questions(household: Household) -> QuerySet[AuditEntry, int]:
    """A question that a standing permission answered shows only as what the answer did."""
    theirs = Decision.objects.filter(enrollment__household=household).exclude(permissions=None)
    steps = AuditEntry.objects.filter(chain__household=household, action__in=("asked", "permitted"))
    about = steps.filter(payload__decision__in=list(theirs.values_list("pk", flat=True)))
    return about.values_list("pk", flat=True)


def _around_the_card(request: HttpRequest, household: Household) -> dict[str, Any]:
    cards = tabs.cards_of(household)
    entries = AuditEntry.objects.filter(chain__household=household).order_by("-at", "-pk")
    if "everything" not in request.GET:
        entries = entries.exclude(action__in=ROUTINE).exclude(pk__in=_unseen_questions(household))
    if not actor(request).may(Role.ADMINISTRATOR):
        entries = entries.exclude(action=wording.FALLBACK)
    cases = [card.case for card in cards]
    last_answers = (case.last_answer for case in cases)
    return {
        "page": paged(request, entries, 30),
        "undoable": [last.pk for last in last_answers if last and not last.left_office],
        "to_interview": any(scope.due([x]) or x.has_answers_to_check for x in cases),
        **panels.for_household(request, household, cards),
    }


@require_POST
def note(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    text, reached = request.POST.get("note", ""), "reached" in request.POST
    notes.add_note(household, text, reached=reached, actor=actor(request), now=timezone.now())
    return redirect(f"{household.get_absolute_url()}#timeline")
