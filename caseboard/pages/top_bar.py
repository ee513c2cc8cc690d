"""What the top bar says beside its places."""

from collections.abc import Callable

from django.http import HttpRequest

from caseboard.pages.access import actor
from cases.models import Reply, Role
from cases.papers.mailroom import pile


def counts(request: HttpRequest) -> dict[str, Callable[[], int]]:
    """Only a page that draws the bar asks, so a card or a poll counts nothing."""

    def inbox_count() -> int:
        who = actor(request)
        texts = Reply.objects.visible_to(who).filter(in_tray=True)
        return pile.unchecked(who).count() + (texts.count() if who.may(Role.CASEWORKER) else 0)

    return {"inbox_count": inbox_count}
