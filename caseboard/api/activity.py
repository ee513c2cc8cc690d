"""The rows behind the funder's report. They are derived, so a household's change together."""

import datetime
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from caseboard.api import access
from caseboard.api.fields import Day
from caseboard.api.paging import Page, Paging, Reading
from cases.lib import digests
from cases.lib.batches import batched
from cases.models import Household, Role
from cases.office.reports import activity
from cases.office.reports.activity import Activity

router = Router(tags=["activity"])


class Asked(Paging):
    first: Day = Field(None, alias="from")
    last: Day = Field(None, alias="to")


class Service(BaseModel):
    id: str
    household_id: str
    household: int = Field(description="The household's `id`.")
    enrollment: int | None
    date: datetime.date
    activity: str
    program: str
    outcome: str
    worker: str
    site: str
    county: str
    filed_by: str
    about: str
    source: str
    caseworker: str
    recorded_at: datetime.datetime


class Services(Page[Service]):
    removed: list[int] = Field(
        description="With `since`, on the first page: each `household` whose rows you should "
        "drop. All that it has now are in these pages."
    )


def _rows(reading: Reading, households: list[int] | None, *days: Any) -> Iterator[Activity]:
    site = reading.site.pk if reading.site else None
    return activity.rows(reading.actor, *days, site=site, households=households)


def _digests(reading: Reading, households: list[int] | None) -> digests.Digests:
    rows = _rows(reading, households)
    return digests.of_facts((row.household, row.site_id, row) for row in rows)


@router.get("/activity", response=Services)
def list_activity(request: HttpRequest, asked: Query[Asked]) -> Any:
    """A row for each service, by household, as `export_activity` gives them."""
    access.actor(request).require(Role.CASEWORKER)
    reading, homes = Reading(request, "activity", asked), Household.objects.order_by("pk")
    own = None
    if asked.household_id:
        homes = homes.filter(code=asked.household_id)
        own = None if asked.since else list(homes.values_list("pk", flat=True))
    if reading.is_first:
        reading.begin(_digests(reading, own), own)
    changed = reading.changed() if asked.since else None
    homes = homes if changed is None else homes.filter(pk__in=changed)

    def from_household(first: int) -> Iterator[Activity]:
        for batch in batched(homes.filter(pk__gte=first).values_list("pk", flat=True)):
            yield from _rows(reading, batch, asked.first, asked.last)

    home, done = reading.carried.get("after", (0, 0))
    count = reading.carried.get("count") or sum(1 for _ in from_household(0))
    start = asked.offset
    rest = (x for n, x in enumerate(from_household(home)) if x.household != home or n >= done)
    found = list(islice(rest, start + asked.limit + 1))
    page, carry = found[start : start + asked.limit], None
    if len(found) > start + asked.limit:
        last = page[-1].household
        given = sum(x.household == last for x in found[:-1]) + done * (last == home)
        carry = {"after": (last, given), "count": count}
    on_it = sorted({row.household for row in page})
    reading.end(_digests(reading, on_it), on_it)
    if changed is not None and asked.household_id:
        changed = changed.filter(row__in=homes.values("pk"))
    removed = list(changed) if changed is not None and reading.is_first else []
    return reading.page([*map(asdict, page)], count, carry) | {"removed": removed}
