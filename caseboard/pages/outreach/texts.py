"""The texts in the Inbox: those that wait for a person, and the latest of the rest."""

from typing import Any

from django.http import HttpRequest

from caseboard.pages.access import actor
from caseboard.pages.paging import paged
from cases.ledger import households
from cases.models import Household, Reply, Role

SHOWN = 5  # few, so that they never push a letter that is due out of sight


def for_inbox(request: HttpRequest, key: str) -> dict[str, Any]:
    who, typed = actor(request), request.GET.get("q", "").strip()
    if not who.may(Role.CASEWORKER):
        return {}
    theirs, texts = Household.objects.visible_to(who), Reply.objects.visible_to(who)
    page = paged(request, texts.filter(in_tray=True).select_related("household"), SHOWN, key)
    sharing = list(theirs.filter(phone__in=[reply.phone for reply in page if reply.phone]))
    found = list(households.search(theirs, typed).order_by("last_name", "pk")[:6]) if typed else []
    rows = [
        (reply, list(dict.fromkeys([*(x for x in sharing if x.phone == reply.phone), *found])))
        for reply in page
    ]
    landed = texts.filter(in_tray=False).exclude(household=None).select_related("household")
    return {
        "texts": page,
        "texts_key": key,
        "rows": rows,
        "typed": typed,
        "nobody_found": typed and not found,
        "landed": landed.order_by("-pk")[:20],
    }
