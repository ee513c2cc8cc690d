"""A site's sheets with the same headings and programs are one series, and go in in order."""

import hashlib

from django.db.models import Q, QuerySet

from cases.imports import drafts, endings, precedents
from cases.imports.tables import Table
from cases.models import DroppedFile, ImportRun


def of(tables: list[Table]) -> str:
    kinds = sorted({(table.signature, table.program) for table in tables})
    return hashlib.sha256(repr(kinds).encode()).hexdigest()


def _others(row: DroppedFile) -> QuerySet[DroppedFile]:
    same = DroppedFile.objects.filter(site=row.site_id, series=row.series, run__isnull=False)
    return same.exclude(pk=row.pk).order_by("run_id")


def repeats_the_last(row: DroppedFile) -> bool:
    last = _others(row).values_list("sha256", "run__state").last()
    return last is not None and last[0] == row.sha256 and last[1] != ImportRun.State.UNDONE


def is_behind_another(row: DroppedFile) -> bool:
    return _others(row).filter(run__state=ImportRun.State.DRAFT, run__lt=row.run_id).exists()


def is_overtaken(row: DroppedFile) -> bool:
    """A later one has been imported. An old export that is dropped again is not news."""
    done = _others(row).filter(run__state=ImportRun.State.DONE)
    later = Q(saved_at__gt=row.saved_at) | Q(run__gt=row.run_id)
    twin = done.filter(sha256=row.sha256).last()
    if done.filter(later | Q(run__gt=twin.run_id) if twin else later).exists():
        return True
    by_hand = ImportRun.objects.filter(
        Q(site=row.site_id) | Q(several_sites=True) if row.site_id else Q(),
        state=ImportRun.State.DONE,
        dropped=None,
        last_entry__gt=0,
        created_at__gt=row.saved_at,
        pk__gt=done.values_list("run", flat=True).last() or 0,
    )
    return by_hand.exists()


def replaced_by(row: DroppedFile, tables: list[Table]) -> list[DroppedFile]:
    """Those that wait and name nobody whom this one does not. A list of changes is not replaced."""
    waiting = _others(row).filter(run__state=ImportRun.State.DRAFT, saved_at__lte=row.saved_at)
    found = []
    for older in waiting:
        if run := ImportRun.objects.filter(dropped=older, state=ImportRun.State.DRAFT).first():
            run.choices = []  # both are read alike
            theirs = drafts.tables(run)
            if endings.last_row_is_short(bytes(run.data), run.name):
                del theirs[-1].rows[-1:]
            if _named(theirs) <= _named(tables):
                found.append(older)
    return found


def _named(tables: list[Table]) -> set[tuple[str, ...]]:
    """Where no column is known to name anyone, a whole row stands for its household."""
    return {
        precedents.subject(table, row) if table.names_anyone else tuple(row.cells)
        for table in tables
        for row in table.rows
    }
