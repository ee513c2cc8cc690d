"""One look at the folder. The schedule asks for it every few seconds."""

import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db.models import F
from filelock import FileLock, Timeout

from cases.lib import unwritable
from cases.lib.refusal import Refusal
from cases.models import DroppedFile, Site, WatchedFolder
from cases.models.folder import UNTAKEN
from cases.office.folder import copies, disk, sheets, site_folders, taking
from cases.papers.storing import plain_name

logger = logging.getLogger(__name__)
State = DroppedFile.State

SETTLED = timedelta(seconds=15)  # unchanged for so long by our own clock, never by the file's
TRIED_AGAIN = timedelta(minutes=5)
MOST_TRIES = 2  # a file that stops the server must not do so for ever
AT_A_LOOK = 20
EMPTIED = (
    "The watched folder is suddenly empty, even of Caseboard's own folder, so its drive may not "
    "be connected. If someone only cleared it, this ends with the next file."
)


def look(now: datetime) -> None:
    if settings.CASEBOARD_DEMO or unwritable.importing():
        return
    with suppress(Timeout), FileLock(settings.CASEBOARD_HOME / "folder.lock", timeout=0):
        if setting := settings.CASEBOARD_WATCH_DIR:
            _look_in(setting, now)
        copies.tend(now)


def _look_in(setting: str, now: datetime) -> None:
    WatchedFolder.objects.exclude(path=setting).delete()
    folder, _ = WatchedFolder.objects.get_or_create(path=setting, defaults={"looked_at": now})
    sites = site_folders.by_name()
    folded = {name.casefold(): site for name, site in sites.items()}
    try:
        root = disk.root_of(setting)
        if folder.marked and not any(root.iterdir()):
            raise Refusal(EMPTIED)
        listed = {disk.spelled(found.path): found for found in disk.listing(root, folded)}
    except Refusal as refusal:
        fault = str(refusal)
    except OSError as error:
        fault = disk.unreadable(error)
    else:
        is_ready = _make_folders(root, [*sites] if len(sites) > 1 else [])
        folder.marked |= is_ready
        _note(listed, folded, now)
        _take_due(listed, now)
        fault = "" if copies.put_away() and is_ready else disk.READ_ONLY
    sheets.check_all(now)
    found = {"looked_at": now, "fault": fault, "marked": folder.marked}
    WatchedFolder.objects.filter(pk=folder.pk).update(**found)


def _make_folders(root: Path, for_sites: list[str]) -> bool:
    try:
        disk.make_folder(root / disk.TAKEN)
        there = {path.name.casefold() for path in root.iterdir()}
        for name in for_sites:
            if name.casefold() not in there:
                disk.make_folder(root / name)
    except OSError:
        return False
    return True


def _note(listed: dict[str, disk.Found], sites: dict[str, Site], now: datetime) -> None:
    """Gives each file a row, and starts the wait again for one that has changed."""
    new = dict(listed)
    for row in DroppedFile.objects.exclude(path=""):
        found = listed.get(row.path)
        as_it_was = DroppedFile.objects.filter(pk=row.pk, state=row.state)
        if found and found.stamp == row.stamp:
            del new[row.path]
        elif row.state not in UNTAKEN:
            as_it_was.update(path="")
        elif found and row.state == State.ARRIVING:
            del new[row.path]
            as_it_was.update(**_as_found(found, sites, now))
        else:
            as_it_was.delete()
    rows = (
        DroppedFile(path=path, seen_at=now, **_as_found(found, sites, now))
        for path, found in new.items()
    )
    DroppedFile.objects.bulk_create(rows, ignore_conflicts=True)


def _as_found(found: disk.Found, sites: dict[str, Site], now: datetime) -> dict[str, object]:
    return {
        "name": plain_name(found.path.name)[-255:],
        "site": next(iter(sites.values())) if len(sites) == 1 else sites.get(found.under),
        "stamp": found.stamp,
        "saved_at": datetime.fromtimestamp(min(max(found.saved, 0), now.timestamp()), UTC),
        "due_at": now + SETTLED,
        "reason": "",
        "tries": 0,
    }


def _take_due(listed: dict[str, disk.Found], now: datetime) -> None:
    """Oldest first, so that of two exports the later has the last word."""
    rows = DroppedFile.objects.filter(state__in=UNTAKEN, due_at__lte=now).select_related("site")
    ready = [
        (row, listed[row.path])
        for row in rows.order_by("saved_at", "name")
        if row.path in listed and not listed[row.path].unfinished
    ]
    ready.sort(key=lambda each: each[0].state == State.STUCK)
    for row, found in ready[:AT_A_LOOK]:
        unclaimed = DroppedFile.objects.filter(pk=row.pk, due_at=row.due_at)
        if unclaimed.update(due_at=now + TRIED_AGAIN, tries=F("tries") + 1):
            _try(row, found, now)


def _try(row: DroppedFile, found: disk.Found, now: datetime) -> None:
    untaken = DroppedFile.objects.filter(pk=row.pk, state__in=UNTAKEN)
    failed = "Caseboard failed while reading it. Save it again, or add it by hand."
    try:
        if found.hindrance:
            raise Refusal(found.hindrance)
        if row.tries >= MOST_TRIES:
            untaken.update(state=State.STUCK, reason=failed, due_at=None)
        elif (data := disk.read(found)) is not None:
            taking.take(row, data, now)
    except Refusal as refusal:
        untaken.update(state=State.STUCK, reason=str(refusal), tries=0)
    except Exception as error:  # one file must not hold up the rest
        logger.exception("A file in the watched folder could not be taken")
        cause = unwritable.cause(error)
        untaken.update(state=State.STUCK, reason=cause or failed, tries=row.tries + (not cause))
