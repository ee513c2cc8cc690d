"""Taking a file that has settled. Its record and its draft or paper are saved together."""

import hashlib
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction

from cases.imports import by_site, endings, importing, precedents
from cases.imports.tables import SITE, Table
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.models import DroppedFile, ImportRun, Site
from cases.models.folder import UNTAKEN
from cases.models.readings import POOR_PHOTOS
from cases.office.folder import copies, disk, series
from cases.office.folder.copies import FOLDER
from cases.papers.mailroom.receiving import Rejected, receive

State = DroppedFile.State

STALLED = timedelta(minutes=2)
MID_LINE = "It stops in the middle of a line, so more may be coming."
OVERSTEPS = "It was dropped for one site, and has rows that name another."


def take(row: DroppedFile, data: bytes, now: datetime) -> None:
    row.sha256, site = hashlib.sha256(data).hexdigest(), row.site or Site.first()
    untaken = DroppedFile.objects.filter(pk=row.pk, state__in=UNTAKEN)
    tables = _tables(row, site, data)
    if row.site is None and not _says_whose(tables):
        untaken.update(state=State.UNPLACED, reason="", due_at=None, tries=0)
    elif not tables:
        _take_scan(row, site, data, now)
    elif endings.stops_mid_line(data) and row.reason != MID_LINE:
        untaken.update(state=State.ARRIVING, reason=MID_LINE, due_at=now + STALLED, tries=0)
    else:
        _take_sheet(row, site, data, tables, now)


def _says_whose(tables: list[Table]) -> bool:
    read = [table for table in precedents.read_ones(tables) if table.rows]
    return bool(read) and all(
        SITE in table.meanings and all(x.cells[table.meanings.index(SITE)] for x in table.rows)
        for table in read
    )


def _tables(row: DroppedFile, site: Site, data: bytes) -> list[Table]:
    """None for a scan. A text file is a sheet if it has columns, and one names people."""
    suffix = disk.path_of(row.path).suffix.lower()
    if suffix in disk.SHEETS:
        return importing.understood(data, row.name, site, only_people=None)
    if suffix == disk.EITHER:
        with suppress(Refusal):
            tables = importing.understood(data, row.name, site, only_people=None)
            if any(x.names_anyone and sum(bool(m.field) for m in x.meanings) > 1 for x in tables):
                return tables
    return []


def _take_sheet(
    row: DroppedFile, site: Site, data: bytes, tables: list[Table], now: datetime
) -> None:
    row.series, several = series.of(tables), by_site.names_another(tables, site)
    # One site's folder is no way to write to another's households.
    oversteps = several and row.site is not None
    row.site = None if several else site
    replaced = series.replaced_by(row, tables)
    with transaction.atomic():
        importing.lock_imports(site.pk)
        if series.repeats_the_last(row):
            _record(row, State.REPEATED, "a sheet that had come before", now)
            return
        row.run = importing.new_run(row.name, FOLDER, now, site)
        row.run.data, row.run.several_sites = data, several
        row.run.save()
        for older in () if oversteps else replaced:
            if ImportRun.objects.filter(dropped=older, state=ImportRun.State.DRAFT).delete()[0]:
                DroppedFile.objects.filter(pk=older.pk).update(state=State.REPLACED)
        _record(row, State.CHECKING, "a sheet", now)
        if oversteps:
            DroppedFile.objects.filter(pk=row.pk).update(state=State.CHECKED, reason=OVERSTEPS)


def _take_scan(row: DroppedFile, site: Site, data: bytes, now: datetime) -> None:
    add = partial(
        receive,
        data,
        row.name,
        site=site,
        actor=FOLDER,
        now=now,
        source="from the watched folder",
        days_post=True,
        also=lambda: _record(row, State.MAILED, "a scan", now),
    )
    try:
        try:
            add()
        except Rejected as rejected:
            if rejected.code not in POOR_PHOTOS:
                raise
            add(keep_poor=True, photo_fault=rejected.code)  # nobody is there to take another
    except Rejected as rejected:
        if rejected.code != "duplicate":
            raise
        with transaction.atomic():
            _record(row, State.REPEATED, "a scan that had come before", now)


def _record(row: DroppedFile, state: str, what: str, now: datetime) -> None:
    """Call in a transaction. The audit gets no name, which may be a household's."""
    if not DroppedFile.objects.filter(pk=row.pk, state__in=UNTAKEN, stamp=row.stamp).update(
        state=state,
        site=row.site,
        reason="",
        tries=0,
        sha256=row.sha256,
        series=row.series,
        run=row.run,
        seen_at=now,
        copy=disk.spelled(copies.place_for(disk.path_of(row.path), now)),
        due_at=now + copies.KEPT,
    ):
        raise Refusal("Another worker has taken it.")
    text = f"Took {what} from the watched folder"
    log.record(None, "folder", text, actor=FOLDER, now=now, sha256=row.sha256)
