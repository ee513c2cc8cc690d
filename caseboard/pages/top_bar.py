"""What the top bar says beside its places."""

from collections.abc import Callable

from django.http import HttpRequest

from caseboard.pages.access import actor
from cases.ledger.actors import Actor
from cases.models import Reply, Role
from cases.papers.mailroom import pile


def in_the_inbox(who: Actor, papers: int, texts: int) -> int:
    return papers + (texts if who.may(Role.CASEWORKER) else 0)


def counts(request: HttpRequest) -> dict[str, Callable[[], int]]:
    """Only a page that draws the bar asks, so a card or a poll counts nothing."""

    def inbox_count() -> int:
        who = actor(request)
        texts = Reply.objects.visible_to(who).filter(in_tray=True)
        return in_the_inbox(who, pile.unchecked(who).count(), texts.count())

    return {"inbox_count": inbox_count}
