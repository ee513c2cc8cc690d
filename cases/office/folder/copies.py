"""A taken file is moved aside. It is deleted after a month, or with any household of its site."""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from django.db.models import Q
from django.utils import timezone

from cases.imports import drafts
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.models import DroppedFile, Household, ImportRun
from cases.models.folder import UNTAKEN
from cases.office.folder import disk

State = DroppedFile.State

FOLDER = Actor("Watched folder")
KEPT = timedelta(days=disk.KEPT_DAYS)
FOLLOWED = timedelta(days=1)  # a writer that had stalled goes on into the moved file
_WAITS = Q(run__state=ImportRun.State.DRAFT)


def place_for(path: Path, now: datetime) -> Path:
    """Beside it, so that it stays on its disk and with those who may see its site's folder."""
    name = f"{timezone.localdate(now)} {secrets.randbelow(10**8):08} {path.stem[-50:]}{path.suffix}"
    return path.parent / disk.TAKEN / name


def put_away() -> bool:
    """Whether every taken file could be moved."""
    all_moved = True
    for row in DroppedFile.objects.exclude(path="").exclude(state__in=UNTAKEN):
        path, copy = disk.path_of(row.path), disk.path_of(row.copy)
        try:
            with suppress(FileNotFoundError):
                if disk.stamp_of(path.lstat()) == row.stamp:
                    disk.make_folder(copy.parent)
                    path.rename(copy)
        except OSError:
            all_moved = False
        else:
            DroppedFile.objects.filter(pk=row.pk).update(path="")
    return all_moved


def tend(now: datetime) -> None:
    moved = DroppedFile.objects.filter(path="")
    due = Q(due_at__lte=now) & ~_WAITS
    expired = set(moved.filter(due).values_list("pk", flat=True))
    for row in moved.exclude(copy="").filter(due | Q(seen_at__gt=now - FOLLOWED)):
        with suppress(OSError):  # its drive is away or read-only, so the row stays for a later look
            if _settle(row, row.pk in expired, now):
                moved.filter(pk=row.pk).update(copy="")
    if expired:
        over = moved.filter(due, copy="", seen_at__lte=now - KEPT)
        over.exclude(state=State.ERASED).delete()


def _settle(row: DroppedFile, is_expired: bool, now: datetime) -> bool:
    """Whether the copy is gone. One that has changed holds news, so it is dropped again."""
    copy = disk.path_of(row.copy)
    home = copy.parent.parent
    if not copy.exists():
        return any(home.iterdir())
    if not disk.is_as_moved(copy, row.stamp):
        copy.rename(home / copy.name)
        return True
    if is_expired:
        copy.unlink()
        text = "Deleted a taken file from the watched folder"
        log.record(None, "folder", text, actor=FOLDER, now=now, sha256=row.sha256)
    return is_expired


def forget_those_of(site_id: int, now: datetime) -> None:
    """For an erasure, before it removes the drafts. Any file may name the household."""
    may_be_its = Q(site=site_id) | Q(site=None) | Q(run__several_sites=True)
    taken = DroppedFile.objects.filter(may_be_its).exclude(state__in=UNTAKEN)
    taken.filter(_WAITS).update(state=State.ERASED)
    taken.filter(series="").update(name="A scan")
    taken.update(due_at=now, reason="")


def forget_where_it_was(household: Household) -> None:
    """For an erasure: the files of the sites that it has left name it too."""
    left = household.merged_codes.exclude(left_site=None).values_list("left_site", flat=True)
    for site_id in sorted(set(left)):
        forget_those_of(site_id, timezone.now())
        drafts.forget_files_of(site_id)
