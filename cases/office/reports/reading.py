"""The events that a report covers. The Reports page and the funder's rows both count these."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import datetime

from django.utils import timezone

from cases.models import Entry, Household, Site
from cases.office.reports import counting, histories
from cases.office.reports.counting import Event
from cases.office.reports.histories import History
from cases.office.reports.places import Place, Places
from cases.office.reports.tables import Scope


def events(scope: Scope) -> Iterable[Event]:
    """For the page's tables, which count no screenings."""
    if scope.events is not None:
        return scope.events
    if _only_site(scope) is not None:
        return (event for _, event, _ in placed(scope))
    homes = histories.load(histories.active(scope.first, scope.last), cases_only=True)
    return (event for _, event in _within(scope, homes))


def once(scope: Scope) -> Scope:
    """For several tables of one page."""
    return replace(scope, events=list(events(scope)))


def placed(
    scope: Scope, since: datetime | None = None, households: Collection[int] | None = None
) -> Iterator[tuple[History, Event, Place]]:
    """Each belongs to the site that had its household then, whichever has it now."""
    site, places = _only_site(scope), Places()
    ids = set(
        histories.active(scope.first, scope.last, since) if households is None else households
    )
    if site is not None and households is None:
        ids &= _ever_at(site)
    for home, event in _within(scope, histories.load(ids)):
        if since is None or event.at >= since:
            place = places.of(home, event)
            if site in (None, place.site_id):
                yield home, event, place


def _within(scope: Scope, homes: Iterable[History]) -> Iterator[tuple[History, Event]]:
    zone = timezone.get_current_timezone()
    for home in homes:
        for event in counting.events(home, zone):
            if scope.first <= event.day <= scope.last and scope.program in ("", event.program):
                yield home, event


def _only_site(scope: Scope) -> int | None:
    """None if it covers every site, and 0 for one that the reader may not see."""
    site = scope.site
    if not scope.actor.all_sites:
        site = scope.actor.site.pk if site in (None, scope.actor.site.pk) else 0
    return site if site is not None and Site.objects.exclude(pk=site).exists() else None


def _ever_at(site: int) -> set[int]:
    gone = Entry.objects.filter(enrollment=None).exclude(household__site=site).order_by()
    return {
        *Household.objects.filter(site=site).values_list("pk", flat=True),
        *gone.filter(claims__site_id=site).values_list("household", flat=True),
    }
