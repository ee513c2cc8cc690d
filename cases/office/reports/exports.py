"""The funder's files and the CRM's. Households' ids leave with them, so each goes on record."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import chain

from django.utils import timezone

from cases.imports import exporting
from cases.imports.spreadsheets import as_csv, as_xlsx
from cases.ledger.actors import Actor
from cases.ledger.audit.log import record
from cases.lib.batches import batched
from cases.lib.refusal import Refusal
from cases.models import Site
from cases.office.reports import activity, status, workbook
from cases.office.reports.activity import Activity
from cases.rules.names import PROGRAMS

COLUMNS = (
    *("household_id", "date", "activity", "program", "outcome", "worker", "site", "county"),
    *("filed_by", "about", "source", "caseworker", "id"),
)


def activity_file(
    kind: str,
    first: date | None = None,
    last: date | None = None,
    *,
    actor: Actor,
    now: datetime,
    site: Site | None = None,
    program: str = "",
) -> Iterator[bytes]:
    """The rows as "csv", or the workbook as "xlsx", a piece at a time."""
    if first and last and first > last:
        raise Refusal(f"The period begins on {_day(first)}, after it ends on {_day(last)}.")
    rows = activity.rows(actor, first, last, site=site.pk if site else None, program=program)
    what = f"{PROGRAMS[program]} activity" if program else "activity"
    covers = f"{what} of {exporting.whose(actor, site)}"
    covers += f" from {_day(first)}" if first else ""
    covers += f" to {_day(last or timezone.localdate(now))}"
    if kind == "xlsx":
        title = f"The {covers}, as recorded on {_day(timezone.localdate(now))}"
        pieces = iter([workbook.write(rows, title)])
    else:
        pieces = _csv(chain([(*COLUMNS, "recorded_at")], map(_cells, rows)))
    record(None, "exported", f"Exported the {covers}.", actor=actor, now=now)
    return pieces


def status_file(
    kind: str, *, actor: Actor, now: datetime, site: Site | None = None
) -> Iterator[bytes]:
    households, _ = exporting.chosen(actor, site)
    status.bring_up_to_date(households, now)
    text = f"Exported the status of each case of {exporting.whose(actor, site)}."
    record(None, "exported", text, actor=actor, now=now)
    rows = status.rows(households, now)
    return iter([as_xlsx([("Status", rows)])]) if kind == "xlsx" else _csv(rows)


def _day(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"


def _cells(row: Activity) -> list[str]:
    recorded = timezone.localtime(row.recorded_at).isoformat(timespec="seconds")
    return [*(str(getattr(row, name)) for name in COLUMNS), recorded]


def _csv(rows: Iterable[Sequence[str]]) -> Iterator[bytes]:
    return (as_csv(batch, "utf-8") for batch in batched(rows))
