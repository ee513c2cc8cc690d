"""What lies in the folder. Nothing here knows the database, and no link is followed."""

import os
import stat
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

from django.conf import settings

from cases.imports.limits import MOST_BYTES
from cases.lib.refusal import Refusal

KEPT_DAYS = 30
TAKEN = f"Taken (deleted after {KEPT_DAYS} days)"
MOST_FILES = 2000  # in one folder
SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
SCANS = (".pdf", ".tif", ".tiff", ".jpg", ".jpeg", ".png", ".heic", ".heif")
EITHER = ".txt"
UNFINISHED = (".tmp", ".temp", ".part", ".partial", ".filepart", ".crdownload", ".download")
_LITTER = {"thumbs.db", "desktop.ini", "icon\r", "lost+found", "system volume information"}
_HIDDEN = (".", "~$", "$RECYCLE", "@eaDir", "#recycle")

READ_ONLY = (
    "Caseboard may not change the watched folder, so files that it has taken stay there. "
    "Let it write to the folder."
)


@dataclass(frozen=True)
class Found:
    path: Path
    stamp: str = ""
    size: int = 0
    saved: float = 0
    under: str = ""  # the site's folder that it is in
    unfinished: bool = False  # by its name, or because a program has it open
    hindrance: str = ""  # why it cannot be taken, whatever it holds


def spelled(path: Path) -> str:
    return quote(os.fsencode(path))


def path_of(text: str) -> Path:
    return Path(os.fsdecode(unquote_to_bytes(text)))


def stamp_of(about: os.stat_result) -> str:
    """A copy may keep its size and its old time, but not the time of its last change."""
    return f"{about.st_size} {about.st_mtime_ns} {about.st_ctime_ns}"


def is_as_moved(path: Path, stamp: str) -> bool:
    """Moving a file is itself a change, so that part of the stamp is left out."""
    return stamp_of(path.lstat()).split()[:2] == stamp.split()[:2]


def root_of(setting: str) -> Path:
    """Refuses a folder that cannot be watched. It changes nothing, so a page may ask."""
    root = Path(os.path.expanduser(setting))  # noqa: PTH111 (Path's raises for an unknown user)
    if not root.is_absolute():
        raise Refusal("The watched folder needs its whole path, from the top of the disk.")
    try:
        root = root.resolve(strict=True)
        os.scandir(root).close()
    except (FileNotFoundError, NotADirectoryError, RuntimeError, ValueError):
        raise Refusal(
            "The watched folder is not there, so nothing is coming in. "
            "Connect its drive, or correct its path in Settings."
        ) from None
    except OSError as error:
        raise Refusal(unreadable(error)) from None
    ours = [settings.CASEBOARD_HOME, settings.MEDIA_ROOT, settings.CASEBOARD_BACKUP_DIR]
    holds_ours = any(Path(str(own)).resolve().is_relative_to(root) for own in ours if own)
    if holds_ours or root.is_relative_to(Path(settings.MEDIA_ROOT).resolve()):
        raise Refusal(
            "The watched folder holds Caseboard's own files, so nothing is taken from it. "
            "Choose a folder that is used for nothing else."
        )
    return root


def unreadable(error: OSError) -> str:
    return f"The watched folder cannot be read, so nothing is coming in: {error.strerror}."


def listing(root: Path, site_folders: Collection[str]) -> list[Found]:
    """`site_folders` are in lower case."""
    found: list[Found] = []
    for each, is_folder in _entries(root):
        name = each.path.name.casefold()
        if not is_folder:
            found.append(each)
            continue
        try:
            inside = [*_entries(each.path)]
        except (OSError, Refusal):
            why = f"This folder cannot be read, or holds more than {MOST_FILES:,} files."
            found.append(replace(each, hindrance=why))
            continue
        if name in site_folders:
            found += [replace(file, under=name) for file, _ in inside]
        elif inside:
            found.append(each)
    return found


def _entries(folder: Path) -> Iterator[tuple[Found, bool]]:
    """Each with whether it is a folder."""
    with os.scandir(folder) as entries:
        names = {entry.name for entry in islice(entries, MOST_FILES + 1)}
    if len(names) > MOST_FILES:
        raise Refusal(
            f"The watched folder holds more than {MOST_FILES:,} files, so none is taken. "
            "Choose a folder that is used for nothing else, or drop fewer at a time."
        )
    for name in sorted(names - {TAKEN}):
        if name.startswith(_HIDDEN) or name.casefold() in _LITTER:
            continue
        path = folder / name
        try:
            about = path.lstat()
        except FileNotFoundError:
            continue
        # Excel's and LibreOffice's locks, and the half that a browser fills beside the name.
        in_use = not names.isdisjoint((f"~${name}", f".~lock.{name}#", f"{name}.part"))
        unfinished = in_use or path.suffix.lower() in UNFINISHED
        found = Found(path, stamp_of(about), about.st_size, about.st_mtime, unfinished=unfinished)
        yield replace(found, hindrance=_hindrance(path, about)), stat.S_ISDIR(about.st_mode)


def _hindrance(path: Path, about: os.stat_result) -> str:
    if stat.S_ISDIR(about.st_mode):
        return "This folder is not named for a site, so nothing in it is taken. Move its files out."
    if not stat.S_ISREG(about.st_mode):
        return "It is a link or a device, and not a file. Put a copy of the file itself there."
    if path.suffix.lower() not in (*SHEETS, *SCANS, EITHER):
        return "It is not a spreadsheet, a PDF or a picture. Save it as one, or take it out."
    if about.st_size > MOST_BYTES:
        return f"It is larger than {MOST_BYTES // 2**20} MB. Split it into smaller files."
    return ""


def _plainly(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0))


def read(found: Found) -> bytes | None:
    """None if it has changed or gone since it was listed."""
    try:
        with open(found.path, "rb", opener=_plainly) as file:
            data = file.read(found.size + 1) or b""
        is_same = len(data) == found.size and stamp_of(found.path.lstat()) == found.stamp
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Refusal(f"It cannot be opened: {error.strerror}.") from None
    return data if is_same else None


def make_folder(path: Path) -> None:
    """One that Caseboard can move files into and out of. Raises OSError."""
    path.mkdir(exist_ok=True)
    if path.is_symlink() or not os.access(path, os.W_OK) or not os.access(path.parent, os.W_OK):
        raise PermissionError
