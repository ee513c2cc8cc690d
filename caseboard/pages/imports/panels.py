from datetime import timedelta
from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from caseboard.pages.access import actor
from cases.imports import past_dates
from cases.ledger import prepared, shelf
from cases.models import ImportRun, Role
from cases.office.folder import standing

REMINDED_FOR = timedelta(days=7)


def for_board(request: HttpRequest) -> dict[str, Any]:
    who = actor(request)
    if not who.may(Role.CASEWORKER):
        return {}
    recent = ImportRun.objects.visible_to(who).filter(
        state=ImportRun.State.DONE, imported_at__gte=timezone.now() - REMINDED_FOR
    )
    return {
        "folder": standing.as_seen_by(who, timezone.now(), 1) if standing.is_on() else None,
        "overdue_on_arrival": prepared.count(past_dates.to_check, who),
        "loose_ends": prepared.count(shelf.listed, who),
        "last_import": recent.only("name", "counts").order_by("imported_at", "pk").last(),
    }
