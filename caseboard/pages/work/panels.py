from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from caseboard.pages.access import actor
from cases.ledger import prepared
from cases.ledger.actors import Actor
from cases.ledger.casefile import Case
from cases.models import Errand
from cases.office import errands


def _worth_reporting(who: Actor) -> QuerySet[Errand]:
    return errands.listed(who).filter(kind=Errand.Kind.WORTH)


def for_board(request: HttpRequest) -> dict[str, Any]:
    return {"changes_listed": prepared.count(_worth_reporting, actor(request))}


def for_household(cases: Sequence[Case]) -> dict[str, Any]:
    return {"birthdays": errands.coming(cases)}
