"""What each area of the product adds to the board, the cards and a household's page."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest

from caseboard.pages.access import actor
from caseboard.pages.accounts import panels as accounts
from caseboard.pages.agency_forms import panels as agency_forms
from caseboard.pages.budget import panels as budget
from caseboard.pages.changes import panels as changes
from caseboard.pages.imports import panels as imports
from caseboard.pages.interview import panels as interview
from caseboard.pages.outreach import panels as outreach
from caseboard.pages.permissions import panels as permissions
from caseboard.pages.planning import panels as planning
from caseboard.pages.reading import panels as reading
from caseboard.pages.said import panels as said
from caseboard.pages.settings import still_to_do
from caseboard.pages.sharing import panels as sharing
from caseboard.pages.top_bar import in_the_inbox
from caseboard.pages.work import panels as work
from cases.models import Household
from cases.office.board import Card


def for_board(request: HttpRequest) -> dict[str, Any]:
    found = {
        **accounts.for_board(request),
        **imports.for_board(request),
        **outreach.for_board(request),
        **permissions.for_board(request),
        **planning.for_board(request),
        **reading.for_board(request),
        **said.for_board(request),
        **sharing.for_board(request),
        **still_to_do.for_board(request),
        **work.for_board(request),
    }
    # These are counted already, so the top bar need not ask again.
    waiting = in_the_inbox(actor(request), found["mail"]["count"], found["post"]["tray"])
    return found | {"inbox_count": waiting}


def for_cards(request: HttpRequest, cards: list[Card]) -> dict[str, Any]:
    return {
        **agency_forms.for_cards(request, cards),
        **interview.for_cards(cards),
        **outreach.for_cards(request, cards),
        **permissions.for_cards(request, cards),
    }


def for_household(
    request: HttpRequest, household: Household, cards: Sequence[Card] = ()
) -> dict[str, Any]:
    cases = [card.case for card in cards]
    return {
        **changes.for_household(cases),
        **budget.people_of(household),
        **outreach.for_household(request, household),
        **planning.for_household(request, household),
        **work.for_household(cases),
    }
