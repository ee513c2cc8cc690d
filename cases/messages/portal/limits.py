"""How much one link may be used."""

from datetime import datetime, timedelta

from django.db.models import F

from cases.models import Link

LIMITS = {
    "request": (200, timedelta(hours=1)),
    "file": (40, timedelta(days=1)),
    "call": (3, timedelta(days=1)),
    "change": (10, timedelta(days=1)),
    "word": (20, timedelta(days=1)),
    "hours": (10, timedelta(days=1)),
}


def allow(link: Link, kind: str, now: datetime, count: int = 1) -> bool:
    """Counts the use, unless it would pass the limit."""
    most, period = LIMITS[kind]
    use, _ = link.uses.get_or_create(kind=kind, defaults={"since": now})
    row = link.uses.filter(pk=use.pk)
    if use.since <= now - period:
        row.filter(since=use.since).update(since=now, count=0)
    return row.filter(count__lte=most - count).update(count=F("count") + count) == 1
