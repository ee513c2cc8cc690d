"""An uploaded file, kept between the steps of the import pages."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet

from cases.imports import by_site, endings, importing, mappings, precedents
from cases.imports.report import Progress, Report, no_progress
from cases.imports.spreadsheets import bad_rows_file
from cases.imports.tables import Table
from cases.ledger.actors import Actor
from cases.lib.refusal import Refusal
from cases.models import ImportRun, Role, Site

KEPT = timedelta(days=1)


def upload(
    data: bytes, name: str, *, actor: Actor, now: datetime, site: Site | None = None
) -> ImportRun:
    run = importing.new_run(name, actor, now, site)
    actor.require(Role.CASEWORKER, at=run.site_id)
    found = importing.understood(data, run.name, run.site)
    run.several_sites = actor.all_sites and by_site.names_another(found, run.site)
    run.data = data
    run.save()
    return run


def forget_files(before: datetime) -> None:
    """An upload holds household data outside any household, so it is not kept long.

    One from the watched folder waits for a person, however long that takes.
    """
    is_over = Q(dropped=None) | Q(imported_at__lte=before)
    _forget(ImportRun.objects.filter(is_over, created_at__lte=before))


def forget_files_of(site_id: int) -> None:
    """All of them: a file may list a household under any spelling, or in someone's notes."""
    _forget(ImportRun.objects.filter(Q(site=site_id) | Q(several_sites=True)))


def _forget(runs: QuerySet[ImportRun]) -> None:
    runs.filter(state=ImportRun.State.DRAFT).delete()
    runs.exclude(data=b"").update(data=b"")


def discard(run: ImportRun, *, actor: Actor) -> None:
    actor.require(Role.CASEWORKER, at=run.site_id)
    ImportRun.objects.filter(pk=run.pk, state=ImportRun.State.DRAFT).delete()


def tables(run: ImportRun) -> list[Table]:
    if run.state != ImportRun.State.DRAFT:
        raise Refusal(f"{run.name} has already been imported.")
    found = importing.understood(bytes(run.data), run.name, run.site, only_people=None)
    if run.choices:
        mappings.apply_choices(found, run.choices)
    return found


def choose(run: ImportRun, choices: list[mappings.Choice], *, actor: Actor) -> None:
    actor.require(Role.CASEWORKER, at=run.site_id)
    run.choices = choices
    if not ImportRun.objects.filter(pk=run.pk).update(choices=choices):
        raise Refusal(importing.REMOVED)


def preview(
    run: ImportRun, *, actor: Actor, now: datetime, progress: Progress = no_progress
) -> Report:
    return importing.import_tables(
        tables(run), run, actor=actor, now=now, dry_run=True, progress=progress
    )


def bad_rows(run: ImportRun, *, actor: Actor, now: datetime) -> bytes:
    """As XLSX: those that a draft would skip, or that its import did."""
    actor.require(Role.CASEWORKER, at=run.site_id)
    if run.state == ImportRun.State.DRAFT:
        found = tables(run)
        report = importing.import_tables(found, run, actor=actor, now=now, dry_run=True)
        return bad_rows_file(found, report.errors)
    if not run.data:
        raise Refusal("The rows to fix are no longer kept. Upload the file again to see them.")
    return bytes(run.data)


def confirm(
    run: ImportRun,
    *,
    skip_bad_rows: bool,
    actor: Actor,
    now: datetime,
    progress: Progress = no_progress,
    chosen: Collection[str] = (),
    answers: Collection[str] = (),
    check: Callable[[Report], None] | None = None,
) -> Report:
    found, mid_line = tables(run), endings.stops_mid_line(bytes(run.data))
    report = importing.import_tables(
        found,
        run,
        actor=actor,
        now=now,
        skip_bad_rows=skip_bad_rows,
        progress=progress,
        chosen=chosen,
        answers=answers,
        check=check,
    )
    if report.written:
        with transaction.atomic():
            mappings.remember(found, run.site)
            precedents.remember(found, run.site, run.name, report, stops_mid_line=mid_line)
            if report.errors:
                run.data = bad_rows_file(found, report.errors)
                run.save(update_fields=["data"])
    return report
