"""A row for each service and outcome: what a funder's totals are counted from."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, datetime

from cases.ledger.actors import Actor
from cases.models import Role
from cases.office.reports import counting, reading
from cases.office.reports.tables import Scope


@dataclass(frozen=True, slots=True)
class Activity:
    """What is undone leaves no row. docs/reports.md lists the values of each field."""

    id: str
    household_id: str
    date: date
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
    recorded_at: datetime
    # Caseboard's own keys.
    household: int
    enrollment: int | None
    site_id: int


def rows(
    actor: Actor,
    first: date | None = None,
    last: date | None = None,
    *,
    site: int | None = None,
    program: str = "",
    since: datetime | None = None,
    households: Collection[int] | None = None,
) -> Iterator[Activity]:
    """By `household`, `date`, `recorded_at` and `id`, read 500 households at a time.

    `since` keeps those recorded at or after it, and `households` those of these keys.
    """
    actor.require(Role.CASEWORKER)
    scope = Scope(actor, first or date.min, last or date.max, program, site)
    return (
        Activity(
            id=event.id,
            household_id=place.code,
            date=event.day,
            activity=event.kind,
            program=event.program,
            outcome=event.outcome,
            worker=event.worker or place.caseworker or event.recorder,
            site=place.site,
            county=place.county,
            filed_by=event.filed_by,
            about=event.about,
            source=event.source,
            caseworker=place.caseworker,
            recorded_at=event.at,
            household=home.id,
            enrollment=event.enrollment,
            site_id=place.site_id,
        )
        for home, event, place in reading.placed(scope, since, households)
        if event.kind != counting.CLOSURE
    )
