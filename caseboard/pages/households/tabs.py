"""What the other tabs of a household's page load. Each loads only its own."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.utils import timezone

from caseboard.pages.agency_forms import panels as agency_forms
from caseboard.pages.authority import panels as authority
from caseboard.pages.budget import panels as budget
from caseboard.pages.outreach import panels as outreach
from caseboard.pages.permissions import panels as permissions
from caseboard.pages.planning import panels as planning
from caseboard.pages.portal import panels as portal
from caseboard.pages.reading import panels as reading
from cases.models import Filing, Household, Notice, Renewal
from cases.models.households import RANK
from cases.office import board
from cases.rules import fold


def cards_of(household: Household) -> list[board.Card]:
    ids = household.enrollments.order_by(*RANK).values_list("pk", flat=True)
    return sorted(board.cards(ids, timezone.localdate()), key=lambda c: bool(c.row.closed_on))


def _papers(request: HttpRequest, household: Household) -> dict[str, Any]:
    cards = cards_of(household)
    own, titled = {"enrollment__household": household}, "enrollment__household"
    return {
        "cards": cards,
        "documents": household.documents.order_by("withdrawn", "-added_at", "-pk"),
        "notices": Notice.objects.filter(**own).select_related(titled).reverse(),
        "filings": Filing.objects.filter(**own).select_related(titled, "packet").reverse(),
        "renewals": Renewal.objects.filter(**own).select_related(titled).order_by("-pk"),
        "removable": _removable(cards),
        **agency_forms.for_cards(request, cards),
        **reading.for_household(request, household),
    }


def _removable(cards: list[board.Card]) -> set[UUID | None]:
    """Letters that are open, and an approval that nothing has come after."""
    letters = {notice.letter for card in cards for notice in card.case.letters}
    last = (x.case.record.set_by.get("ends") for x in cards)
    doubted = (entry for x in cards for entry in x.case.record.open(fold.DOUBTED))
    return letters | {entry.letter for entry in (*last, *doubted) if entry}


def _messages(request: HttpRequest, household: Household) -> dict[str, Any]:
    return {
        **outreach.for_household(request, household),
        **portal.for_household(request, household),
        **permissions.for_household(request, household),
    }


def _details(request: HttpRequest, household: Household) -> dict[str, Any]:
    cards = cards_of(household)
    return {
        "cards": cards,
        **authority.for_household(household, [card.case for card in cards]),
        **planning.for_household(request, household),
    }


LOAD = {
    "papers": _papers,
    "estimate": budget.for_household,
    "messages": _messages,
    "details": _details,
}
