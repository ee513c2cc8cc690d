"""An unchecked paper is in plain sight: on the board, on its cards and on its household's page."""

from typing import Any

from django.http import HttpRequest

from caseboard.pages.access import actor
from cases.models import Household
from cases.office.board import Card
from cases.papers.mailroom import pile
from cases.papers.reading.reader import ocr_installed


def for_board(request: HttpRequest) -> dict[str, Any]:
    return {"mail": pile.summary(actor(request))}


def for_cards(request: HttpRequest, cards: list[Card]) -> dict[str, Any]:
    """Released. A household's card now finds its own papers."""
    homes = {card.row.household_id for card in cards}
    papers = pile.unchecked(actor(request)).filter(document__household__in=homes)
    return {"papers_on_cards": list(papers)}


def for_household(request: HttpRequest, household: Household) -> dict[str, Any]:
    papers = list(pile.unchecked(actor(request)).filter(document__household=household))
    return {
        "unchecked_papers": papers,
        "being_read": any(paper.pending for paper in papers),
        "ocr_installed": ocr_installed(),
    }
