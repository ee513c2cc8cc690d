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
    count = households.count()
    return {
        "words": grouped(confirming.listed(rows.filter(household__in=first))),
        "more_words": count - len(first),
        "said_by": count,
    }
