from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest

from caseboard.pages.access import actor
from cases.ledger.casefile import Case
from cases.models import Errand
from cases.office import errands


def for_board(request: HttpRequest) -> dict[str, Any]:
    return {"changes_listed": errands.listed(actor(request)).filter(kind=Errand.Kind.WORTH).count()}


def for_household(cases: Sequence[Case]) -> dict[str, Any]:
    return {"birthdays": errands.coming(cases)}
