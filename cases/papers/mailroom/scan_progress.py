"""How far the scans in the pile have come."""

from django.db.models import Count, F, Q, QuerySet

from cases.ledger.actors import Actor
from cases.models import Scan


def with_counts(actor: Actor) -> QuerySet[Scan]:
    """Each with its `read` and `unread` pages, and its `papers` to check."""
    unread = Q(pages__words__isnull=True, pages__document__isnull=False)
    return Scan.objects.visible_to(actor).annotate(
        unread=Count("pages", filter=unread),
        read=F("length") - F("unread"),
        papers=Count("pages__document", distinct=True),
    )


def worth_showing(actor: Actor) -> QuerySet[Scan]:
    """A file that turned out to be one paper is just that paper."""
    return with_counts(actor).filter(Q(unread__gt=0) | Q(papers__gt=1)).order_by("pk")
