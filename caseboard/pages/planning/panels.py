from datetime import date
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from caseboard.pages.access import actor
from cases.ledger import prepared
from cases.models import Caseworker, Household
from cases.office.planning import agenda
from cases.rules import pack


def _covered_by(user: int | None, today: date) -> QuerySet[Caseworker]:
    return Caseworker.objects.filter(covered_by__user=user, away_until__gte=today)


def for_board(request: HttpRequest) -> dict[str, Any]:
    today, who = timezone.localdate(), actor(request)
    warnings: set[str] = set()
    # Which states are in use is looked up only once some pack is old.
    if today > pack.first_review():
        states = Household.objects.visible_to(who).values_list("state", flat=True).distinct()
        warnings = {pack.load(x or settings.CASEBOARD_STATE).overdue(today) for x in states}
    covering = prepared.rows(_covered_by, request.user.pk, today)
    return {"old_packs": sorted(warnings - {""}), "covering_for": covering}


def for_household(request: HttpRequest, household: Household) -> dict[str, Any]:
    return {
        "pack_caveat": pack.load(household.state or settings.CASEBOARD_STATE).caveat,
        "own_tasks": list(household.tasks.filter(done_on=None)),
        "no_start": agenda.without_start_date(household.enrollments.filter(closed_on=None)),
    }
