"""Importing a caseload: all of it in one transaction, or none of it."""

from collections.abc import Callable, Collection
from contextlib import nullcontext
from datetime import datetime

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from cases.imports import absent, by_site, cell_memory, mappings
from cases.imports.claims import Sheet
from cases.imports.gathering import gather
from cases.imports.matching import Match, match
from cases.imports.parsing import read_rows, read_tables
from cases.imports.people import lists
from cases.imports.plan import plan
from cases.imports.records import HouseholdRecord
from cases.imports.report import Progress, Report, no_progress
from cases.imports.tables import Table
from cases.imports.writing import Writer, describe
from cases.ledger import sites, standing
from cases.ledger.actors import Actor
from cases.ledger.audit.log import record
from cases.lib import unwritable
from cases.lib.batches import batched
from cases.lib.refusal import Refusal
from cases.models import AuditEntry, ImportRun, Role, Site

PREVIEWED = 200
REMOVED = (
    "This upload was removed, so nothing was imported. That happens after a day, when someone "
    "cancels it, when a newer file in the watched folder replaces it, or when one of your "
    "households is erased. Upload the file again."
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
    site: Site | None = None,
) -> Report:
    """Bad rows are in the report's `errors`; a file that cannot be read at all is a Refusal."""
    tables = understood(data, name, site or actor.site)
    run = new_run(name, actor, now, site)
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
    return sites.named(name, actor) or actor.site


def understood(data: bytes, name: str, site: Site, only_people: bool | None = False) -> list[Table]:
    """With None for `only_people`, its headings decide."""
    tables = read_tables(data, name)
    by_site.look_for_column(tables)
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
    check: Callable[[Report], None] | None = None,
) -> Report:
    """`chosen` are the keys of the conflicts that the sheet wins; `answers`, of picked options.

    `check` sees the report last, and may raise so that nothing is saved.
    """
    actor.require(Role.CASEWORKER, at=run.site_id)
    report = Report(only_people=any(table.only_people for table in tables))
    # A person's rows are all their incomes, so none can be left for later.
    skip_bad_rows &= not report.only_people
    rows = read_rows(tables, run.name, report, timezone.localdate(now), progress)
    records = {
        x: gather(own, report) for x, own in by_site.sort(rows, run.site, actor, report).items()
    }
    run.several_sites |= [*records] != [run.site]
    # Only a writer holds the database, so that a long preview keeps nobody waiting.
    dry_run = dry_run or bool(report.errors and not skip_bad_rows)
    with nullcontext() if dry_run else unwritable.long_transaction():
        if not dry_run:
            sites.lock(run.site_id, *(site.pk for site in records))
            _refuse_if_done(run)
        matches = _match(records, tables, report, answers, actor)
        report.written = not dry_run and (skip_bad_rows or not report.errors)
        sheet = Sheet(cell_memory.signature(tables), overwrite, chosen)
        _work(matches, sheet, run, report, actor, now, progress)
        if check:
            check(report)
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
    sites.lock(site_id)


def _match(
    records: dict[Site, list[HouseholdRecord]],
    tables: list[Table],
    report: Report,
    answers: Collection[str],
    actor: Actor,
) -> dict[Site, list[Match]]:
    matches = {site: match(own, site, report, answers) for site, own in records.items()}
    if not report.answered.issuperset(answers):
        raise Refusal("Nothing was imported: households have changed since that preview.")
    labels = sites.several(actor)
    for site, own in matches.items():
        report.absent += absent.find(own, tables, site, report)
        if labels:
            report.sites[labels[site]] = len(own)
            by_site.warn_of_twins(own, site, matches, report)
    return matches


def _refuse_if_done(run: ImportRun) -> None:
    if run.pk is None:
        return
    state = ImportRun.objects.filter(pk=run.pk).values_list("state", flat=True).first()
    if state is None:
        raise Refusal(REMOVED)
    if state != ImportRun.State.DRAFT:
        raise Refusal(f"{run.name} has already been imported.")


def _work(
    matches: dict[Site, list[Match]],
    sheet: Sheet,
    run: ImportRun,
    report: Report,
    actor: Actor,
    now: datetime,
    progress: Progress,
) -> None:
    writer, changed, done = None, False, 0
    every = [found for own in matches.values() for found in own]
    if report.written:
        for ids in batched(sorted(found.stored for found in every if found.stored)):
            standing.lock(*ids)
    for site, batch in ((site, batch) for site, own in matches.items() for batch in batched(own)):
        plans = plan(batch, report, timezone.localdate(now), sheet)
        if report.only_people and report.errors:  # Some show only beside those on record.
            report.written, writer = False, None
        plans = [planned for planned in plans if planned.writes or planned.remember]
        for planned in (x for x in plans if x.writes):
            changed = True
            if len(report.changes) < PREVIEWED:
                whose = site.name if run.several_sites else ""
                report.changes += [change._replace(site=whose) for change in describe(planned)]
            else:
                report.more_changes = True
        if report.written and plans:
            writer = writer if writer and writer.site == site else _begin(run, actor, now, site)
            writer.write(plans)
        done += len(batch)
        progress("Saving households" if report.written else "Comparing", done, len(every))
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


def _begin(run: ImportRun, actor: Actor, now: datetime, site: Site) -> Writer:
    if run.pk is None:
        run.save()
    return Writer(run, actor, now, site)
