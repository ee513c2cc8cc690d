"""Checking the cases that time, the rules or a setting may have moved, most urgent first.

A request checks a few. A worker or a command checks the rest.
"""

import time
from collections.abc import Callable
from datetime import datetime

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from cases.ledger import standing
from cases.lib import unwritable
from cases.lib.batches import batched
from cases.models import Enrollment, Lane, Site
from cases.models.office import present_rules

IN_A_REQUEST = 40  # enrollments
AT_A_TIME = 100
TURN = 0.03  # seconds between batches: SQLite has no queue, so a waiting writer must find a gap


def behind(now: datetime, among: QuerySet[Enrollment] | None = None) -> QuerySet[Enrollment]:
    """Their stored lane may be wrong, so none of them may be shown as Quiet."""
    rows = Enrollment.objects.all() if among is None else among
    return rows.filter(recheck_on__lte=timezone.localdate(now))


def catch_up(now: datetime, between: Callable[[], object] = lambda: None) -> None:
    """Brings the whole board up to today, whether or not a night has run."""
    for number, batch in enumerate(batched(_most_urgent_first(now, None), AT_A_TIME)):
        if number and not connection.in_atomic_block:
            between()
            time.sleep(TURN if connection.vendor == "sqlite" else 0)
        _check(batch, now)


def catch_up_briefly(now: datetime, among: QuerySet[Enrollment] | None = None) -> bool:
    """For a page, which says what is still behind. Returns whether any may be."""
    with unwritable.if_possible():
        if not (batch := list(_most_urgent_first(now, among)[:IN_A_REQUEST])):
            return False
        _check(batch, now)
    return True


def _most_urgent_first(
    now: datetime, among: QuerySet[Enrollment] | None
) -> QuerySet[Enrollment, int]:
    notice_new_rules(now)
    # On an expression, or SQLite walks every row in an index's order to find the few that are due.
    urgency = (F("act_by").asc(nulls_first=True), F("pk") + 0)
    return behind(now, among).order_by(*urgency).values_list("pk", flat=True)


def _check(ids: list[int], now: datetime) -> None:
    """Another process may have checked some of them since they were listed."""
    due = behind(now).filter(pk__in=ids).values_list("household", flat=True)
    standing.reassess(sorted(set(due)), now)


def notice_new_rules(now: datetime) -> None:
    edition = present_rules()
    for site in Site.objects.exclude(rules_edition=edition):
        with transaction.atomic():
            # The site's row first, as every lock on a whole site is taken.
            stale = Site.objects.filter(pk=site.pk).exclude(rules_edition=edition)
            if stale.update(rules_edition=edition):
                recheck_site(site, now)


@transaction.atomic
def recheck_site(site: Site, now: datetime) -> None:
    """After the rules or the office's settings change. It only marks the cases."""
    standing.lock_site(site)
    standing.screen_again(site.households.all())
    followed = Enrollment.objects.filter(household__site=site).exclude(lane=Lane.CLOSED)
    followed.update(recheck_on=timezone.localdate(now))
