from typing import Any

from django.http import HttpRequest

from caseboard.pages.access import actor
from caseboard.pages.said.rows import grouped
from cases.decisions import confirming
from cases.models import Role

ON_THE_BOARD = 4  # households


def for_board(request: HttpRequest) -> dict[str, Any]:
    if not (who := actor(request)).may(Role.CASEWORKER):
        return {}
    rows = confirming.with_words(who)
    households = confirming.households(rows)
    if not (first := list(households[:ON_THE_BOARD])):
        return {}
    return {
        "words": grouped(confirming.listed(rows.filter(household__in=first))),
        "more_words": households.count() - len(first) if len(first) == ON_THE_BOARD else 0,
    }
