"""Which rows have changed since a client last asked.

No writer has to say so. A reader compares each row's digest with the one last seen, and stamps
those that differ. So a change is stamped only once it is committed, however it was made, and the
stamps of one list are committed in order.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from caseboard.api.errors import Failure
from cases.ledger.audit import log
from cases.lib.batches import batched
from cases.lib.digests import Digests
from cases.models import AuditEntry, FeedClock, Revision

TICK = timedelta(microseconds=1)
AT_A_TIME = 2000


def note(
    feed: str, found: Digests, known: QuerySet[Revision], among: Collection[int] | None = None
) -> None:
    """`found` are all the rows that `known` is about, or all of those `among` these keys."""
    known = known if among is None else known.filter(row__in=among)
    live = known.exclude(digest=None).values_list("row", "site", "digest")
    before = {(row, site): digest for row, site, digest in live.iterator()}
    changed = [key for key in before.keys() | found.keys() if before.get(key) != found.get(key)]
    for batch in batched(sorted(changed), AT_A_TIME):
        with transaction.atomic():
            at = _tick(feed)
            Revision.objects.bulk_create(
                [
                    Revision(feed=feed, row=row, site_id=site, digest=found.get((row, site)), at=at)
                    for row, site in batch
                ],
                update_conflicts=True,
                unique_fields=["feed", "row", "site"],
                update_fields=["digest", "at"],
            )


def _tick(feed: str) -> datetime:
    """The clock stays locked until the commit."""
    now = timezone.now()
    clocks = FeedClock.objects.select_for_update()
    clock, _ = clocks.get_or_create(feed=feed, defaults={"at": now})
    clock.at = max(now, clock.at + TICK)
    clock.save()
    return clock.at


def _restored() -> datetime | None:
    restores = AuditEntry.objects.filter(chain=log.OFFICE, action=log.RESTORED)
    return restores.order_by("-number").values_list("at", flat=True).first()


def latest(feed: str) -> datetime:
    """Whatever is stamped from now on is stamped later than this."""
    at = FeedClock.objects.filter(feed=feed).values_list("at", flat=True).first()
    if at and at >= (_restored() or at):
        return at
    with transaction.atomic():
        return _tick(feed)


def check_since(since: datetime) -> None:
    """A fast clock, or a restore that took the stamps back, would look like no change."""
    if since > timezone.now() and not FeedClock.objects.filter(at__gte=since).exists():
        text = "That time has not come yet here. Give the next_since of your last reading."
        raise Failure.of_fields(422, [("since", text)])
    if since < (_restored() or since):
        raise Failure(410, "A backup has been restored. Read everything again, without `since`.")
