"""Where each case stands today, for a CRM to read back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime

from django.db.models import QuerySet
from django.utils import timezone

from cases.imports.exporting import as_text
from cases.ledger import catching_up, sites
from cases.lib.batches import batched
from cases.models import Enrollment, Household, Lane, MergedCode, Site
from cases.office.reports import counting, histories
from cases.office.reports.counting import Event
from cases.papers.sharing import looking

COLUMNS = (
    *("household_id", "program", "member", "case_number", "lane", "next_date", "next_kind"),
    *("follow_up", "ends", "filed", "filed_what", "filed_by", "outcome", "outcome_date"),
    *("last_contact", "caseworker", "site", "warning", "merged_ids"),
)
_FORMS = (counting.APPLICATION, counting.RECERTIFICATION, counting.INTERIM, counting.SENT_AGAIN)
_OUTCOMES = (counting.APPROVAL, counting.DENIAL, counting.CLOSURE)
_STORED = {
    "household_id": "household__code",
    "next_date": "act_by",
    "last_contact": "household__last_contact",
    "caseworker": "household__caseworker__name",
    "site": "household__site",
    "warning": "alarm",
} | {
    name: name
    for name in ("program", "member", "case_number", "lane", "next_kind", "follow_up", "ends")
}


def bring_up_to_date(households: QuerySet[Household], now: datetime) -> None:
    """As the board does before it shows a lane."""
    catching_up.catch_up(now)
    looking.look_at_ready(Enrollment.objects.filter(household__in=households), now)


def rows(households: QuerySet[Household], now: datetime) -> Iterator[Sequence[str]]:
    """The headings, then every case, closed ones too, by site and id."""
    yield COLUMNS
    names = {site.pk: name for site, name in sites.labels(Site.objects.all()).items()}
    for batch in batched(pk for *_, pk in sorted(households.values_list("site", "code", "pk"))):
        yield from _rows(batch, names, timezone.localdate(now))


def _rows(ids: list[int], site_names: dict[int, str], today: date) -> Iterator[list[str]]:
    happened, zone = defaultdict(list), timezone.get_current_timezone()
    for home in histories.load(ids, cases_only=True):
        for event in counting.events(home, zone):
            happened[event.enrollment].append(event)
    merged = defaultdict(list)
    former = MergedCode.objects.filter(household__in=ids, left_site=None)
    for pk, code in former.values_list("household", "code"):
        merged[pk].append(code)
    place = {pk: at for at, pk in enumerate(ids)}
    cases = Enrollment.objects.filter(household__in=ids)
    stored = cases.values("pk", "household", "recheck_on", *_STORED.values())
    for case in sorted(stored, key=lambda x: (place[x["household"]], x["program"], x["member"])):
        row = {column: case[name] for column, name in _STORED.items()}
        row |= _latest(happened[case["pk"]])
        row["site"] = site_names.get(row["site"])
        row["merged_ids"] = "; ".join(sorted(merged[case["household"]]))
        # A setting changed while this was being written. The board would not call it quiet.
        if row["lane"] == Lane.QUIET and (case["recheck_on"] or date.max) <= today:
            row["lane"] = Lane.NOT_WORKED
        yield [as_text(row.get(column)) for column in COLUMNS]


def _latest(events: list[Event]) -> dict[str, object]:
    """Last year's approval must not pass for the answer to this year's form."""
    found: dict[str, object] = {}
    for event in sorted(events, key=lambda x: (x.at, x.kind in _OUTCOMES)):
        if event.kind in _OUTCOMES:
            found |= {"outcome": event.outcome, "outcome_date": event.day}
        elif event.kind in _FORMS:
            found |= {"filed": event.day, "filed_what": event.about, "filed_by": event.filed_by}
            if event.about != counting.INTERIM:
                found |= {"outcome": "" if event.period else "pending", "outcome_date": None}
    return found
