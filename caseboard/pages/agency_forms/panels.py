from typing import Any

from django.http import HttpRequest

from cases.office.board import Card
from cases.packets.agency_forms.prefill import takes_designation


def for_cards(request: HttpRequest, cards: list[Card]) -> dict[str, Any]:
    return {"takes_designation": {card.row.pk for card in cards if takes_designation(card.case)}}
