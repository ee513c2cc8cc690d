from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from caseboard.pages.access import actor
from caseboard.pages.said.rows import grouped
from cases.decisions import confirming
from cases.ledger import prepared
from cases.ledger.actors import Actor
from cases.ledger.prepared import IDS
from cases.models import Enrollment, Role

ON_THE_BOARD = 4  # households


def _households(who: Actor) -> QuerySet[Enrollment, int]:
    return confirming.households(confirming.with_words(who))


def _cases(who: Actor) -> QuerySet[Enrollment]:
    return confirming.with_words(who).filter(household__in=IDS).select_related("household")


def for_board(request: HttpRequest) -> dict[str, Any]:
    who = actor(request)
    if not (who.may(Role.CASEWORKER) and (households := prepared.rows(_households, who))):
        return {}
    first = households[:ON_THE_BOARD]
    return {
        "words": grouped(confirming.words_on(prepared.rows(_cases, who, ids=first))),
        "more_words": len(households) - len(first),
        "said_by": len(households),
    }
