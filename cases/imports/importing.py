"""Importing a caseload: all of it in one transaction, or none of it."""

from collections.abc import Collection
from contextlib import nullcontext
from datetime import datetime

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from cases.imports import absent, cell_memory, mappings
from cases.imports.claims import Sheet
from cases.imports.matching import Match, match
from cases.imports.parsing import read_households, read_tables
from cases.imports.people import lists
from cases.imports.plan import plan
from cases.imports.report import Progress, Report, no_progress
from cases.imports.tables import Table
from cases.imports.writing import Writer, describe
from cases.ledger import standing
from cases.ledger.actors import Actor
from cases.ledger.audit.log import record
from cases.lib import unwritable
from cases.lib.batches import batched
from cases.lib.refusal import Refusal
from cases.models import AuditEntry, ImportRun, Role, Site

PREVIEWED = 200
REMOVED = (
    "This upload was removed, so nothing was imported. That happens after a day, when someone "
    "cancels it, or when one of your households is erased. Upload the file again."
)


def import_caseload(
    data: bytes,
    name: str,
    *,
    actor: Actor,
    now: datetime,
    dry_run: bool = False,
    skip_bad_rows: bool = False,
    overwrite: bool = False,
) -> Report:
    """Bad rows are in the report's `errors`; a file that cannot be read at all is a Refusal."""
    tables = understood(data, name, actor.site)
    run = new_run(name, actor, now)
    return import_tables(
        tables,
        run,
        actor=actor,
        now=now,
        dry_run=dry_run,
        skip_bad_rows=skip_bad_rows,
        overwrite=overwrite,
    )


def new_run(name: str, actor: Actor, now: datetime, site: Site | None = None) -> ImportRun:
    """Not saved yet."""
    printable = "".join(filter(str.isprintable, name))[-255:]
    return ImportRun(site=site or actor.site, name=printable, by=actor.name[:300], created_at=now)


def site_named(name: str | None, actor: Actor) -> Site:
    """With no name, the actor's own."""
    if not name:
        return actor.site
    sites = Site.objects.visible_to(actor).order_by("pk")
    found = [site for site in sites if name.casefold() in (site.name.casefold(), str(site.pk))]
    if len(found) != 1:
        known = ", ".join(f"{site.pk} ({site})" for site in sites)
        raise Refusal(f'"{name}" is not the name of one site. Use one of: {known}.')
    return found[0]


def understood(data: bytes, name: str, site: Site, only_people: bool | None = False) -> list[Table]:
    """With None for `only_people`, its headings decide."""
    tables = read_tables(data, name)
    if only_people or (only_people is None and lists.looks_like_one(tables)):
        lists.read_as_list(tables)
    mappings.recall(tables, site)
    return tables


def import_tables(
    tables: list[Table],
    run: ImportRun,
    *,
    actor: Actor,
    now: datetime,
    dry_run: bool = False,
    skip_bad_rows: bool = False,
    progress: Progress = no_progress,
    overwrite: bool = False,
    chosen: Collection[str] = (),
    answers: Collection[str] = (),
) -> Report:
    """`chosen` are the keys of the conflicts that the sheet wins; `answers`, of picked options."""
    actor.require(Role.CASEWORKER, at=run.site_id)
    report = Report(only_people=any(table.only_people for table in tables))
    # A person's rows are all their incomes, so none can be left for later.
    skip_bad_rows &= not report.only_people
    records = read_households(tables, run.name, report, timezone.localdate(now), progress)
    # Only a writer holds the database, so that a long preview keeps nobody waiting.
    dry_run = dry_run or bool(report.errors and not skip_bad_rows)
    with nullcontext() if dry_run else unwritable.long_transaction():
        if not dry_run:
            lock_imports(run.site_id)
            _refuse_if_done(run)
        matches = match(records, run.site, report, answers)
        report.absent = absent.find(matches, tables, run.site, report)
        report.written = not dry_run and (skip_bad_rows or not report.errors)
        sheet = Sheet(cell_memory.signature(tables), overwrite, chosen)
        _work(matches, sheet, run, report, actor, now, progress)
        if not (dry_run or report.written):
            transaction.set_rollback(True)
    if report.only_people:
        report.created, report.updated = report.people_created, report.people_updated
        report.unchanged = report.people_unchanged
    for problems in (report.errors, report.warnings):
        problems.sort(key=lambda problem: (problem.sheet, problem.row or 0))
    if report.absent:
        report.warnings.append(absent.warning(report.absent))
    return report


def lock_imports(site_id: int) -> None:
    """One import, undo, merge, erasure or corrected rule at a time for a site."""
    Site.objects.select_for_update(no_key=True).get(pk=site_id)


def _refuse_if_done(run: ImportRun) -> None:
    if run.pk is None:
        return
    state = ImportRun.objects.filter(pk=run.pk).values_list("state", flat=True).first()
    if state is None:
        raise Refusal(REMOVED)
    if state != ImportRun.State.DRAFT:
        raise Refusal(f"{run.name} has already been imported.")


def _work(
    matches: list[Match],
    sheet: Sheet,
    run: ImportRun,
    report: Report,
    actor: Actor,
    now: datetime,
    progress: Progress,
) -> None:
    writer, changed, done = None, False, 0
    if report.written:
        for ids in batched(sorted(found.stored for found in matches if found.stored)):
            standing.lock(*ids)
    for batch in batched(matches):
        plans = plan(batch, report, timezone.localdate(now), sheet)
        if report.only_people and report.errors:  # Some show only beside those on record.
            report.written, writer = False, None
        plans = [planned for planned in plans if planned.writes or planned.remember]
        for planned in (x for x in plans if x.writes):
            changed = True
            if len(report.changes) < PREVIEWED:
                report.changes += describe(planned)
            else:
                report.more_changes = True
        if report.written and plans:
            writer = writer or _begin(run, actor, now)
            writer.write(plans)
        done += len(batch)
        progress("Saving households" if report.written else "Comparing", done, len(matches))
    if writer and changed:
        record(None, "imported", f"Imported {run.name}: {_done(report)}.", actor=actor, now=now)
        run.last_entry = AuditEntry.objects.aggregate(last=Max("pk"))["last"]
    if writer or (report.written and run.pk):
        run.state, run.imported_at, run.by = ImportRun.State.DONE, now, actor.name[:300]
        run.data, run.counts = b"", report.counts()
        run.save()


def _done(report: Report) -> str:
    cases = (
        f"{report.households_created} new households, "
        f"{report.created} new enrollments, {report.updated} updated"
    )
    people = f"{report.people_created} new people, {report.people_updated} updated"
    if report.only_people:
        return people
    return f"{cases}; {people}" if report.people_created or report.people_updated else cases


def _begin(run: ImportRun, actor: Actor, now: datetime) -> Writer:
    if run.pk is None:
        run.save()
    return Writer(run, actor, now)
