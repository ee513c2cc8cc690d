"""Writing a backup, while the server runs."""

import json
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, closing, nullcontext
from datetime import datetime
from itertools import chain, starmap
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.conf import settings
from django.core.files.storage import default_storage

from caseboard.backup import archive, history, tables
from caseboard.backup.sealing import Sealer
from cases.ledger.actors import Actor
from cases.ledger.audit import heads, log
from cases.lib import storage
from cases.lib.refusal import Refusal

TRIES = 3
OFFICE_FILES = (".env", "locale/**/*.[pm]o")  # what an office may have put in its home


def back_up(path: Path, passphrase: str, *, actor: Actor, now: datetime) -> list[str]:
    """Writes the archive and records it. Returns the stored files that were already lost."""
    lost = write(path, passphrase, now)
    text = f"Backed up to {path.name}" + (", encrypted" if passphrase else "")
    log.record(None, history.MADE, text, actor=actor, now=now, lost_files=len(lost))
    return lost


def write(path: Path, passphrase: str, now: datetime) -> list[str]:
    """Needs no particular schema. An older file at `path` stays until the new one is whole."""
    try:
        with storage.written(path) as out:
            return _write_whole(out, passphrase, now)
    except OSError as error:
        raise Refusal(f"Cannot write the backup {path}: {error.strerror}.") from error


def for_download(name: str, passphrase: str, *, actor: Actor, now: datetime) -> IO[bytes]:
    """A file that is gone once it is closed. It may never arrive, so it puts off no nightly one."""
    try:
        with ExitStack() as stack:
            out = stack.enter_context(tempfile.TemporaryFile(dir=settings.CASEBOARD_HOME))
            lost = _write_whole(out, passphrase, now)
            out.seek(0)
            text = f"Downloaded the backup {name}"
            log.record(None, "exported", text, actor=actor, now=now, lost_files=len(lost))
            stack.pop_all()
    except OSError as error:
        raise Refusal(f"Cannot make the backup: {error.strerror}.") from error
    return out


def _write_whole(out: IO[bytes], passphrase: str, now: datetime) -> list[str]:
    for _ in range(TRIES):
        out.seek(0)
        out.truncate()
        saved, lost = _write_archive(out, passphrase, now)
        # A file erased, with its row, after the tables were read: those tables are stale.
        if not lost or set(lost) <= set(storage.names_in_use(saved, among=lost)):
            break
    return lost


def _write_archive(
    out: IO[bytes], passphrase: str, now: datetime
) -> tuple[list[tables.Table], list[str]]:
    stream: Any = closing(Sealer(out, passphrase)) if passphrase else nullcontext(out)
    with stream as target, ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
        migrations = tables.applied()
        saved = tables.as_of(migrations)
        # Before the tables, so that it names no entry which they lack.
        stored = saved["cases.chain"]._base_manager.values_list("key", "length", "head")
        known = chain(heads.kept(), starmap(heads.Head, stored.iterator()))
        _add(zipped, archive.HEADS, (f"{head}\n".encode() for head in known))
        with tables.one_moment():
            for label, table in saved.items():
                _add(zipped, f"{archive.TABLES}{label}.jsonl", tables.dump(table))
            last_ids = {label: tables.last_id(table) for label, table in saved.items()}
            names = sorted(set(storage.names_in_use(saved.values())))
        lost = [name for name in names if not _add_stored(zipped, name)]
        _add_home(zipped)
        manifest = {
            "format": archive.FORMAT,
            "made_at": now.isoformat(),
            "migrations": migrations,
            "last_ids": last_ids,
            "lost_files": lost,
            "settings": {k: getattr(settings, v) for k, v in archive.OFFICE_SETTINGS.items()},
        }
        _add(zipped, archive.MANIFEST, [json.dumps(manifest, indent=1).encode()])
    return list(saved.values()), lost


def _add(zipped: ZipFile, name: str, chunks: Iterable[bytes]) -> None:
    with zipped.open(name, "w", force_zip64=True) as member:
        member.writelines(chunks)


def _add_stored(zipped: ZipFile, name: str) -> bool:
    try:
        stored = default_storage.open(name, "rb")
    except FileNotFoundError:
        return False
    # A ZipInfo is stored as it is: photos and PDFs are compressed already.
    with stored, zipped.open(ZipInfo(archive.FILES + name), "w") as member:
        shutil.copyfileobj(stored, member)
    return True


def _add_home(zipped: ZipFile) -> None:
    home = settings.CASEBOARD_HOME
    _add(zipped, f"{archive.HOME}secret_key", [settings.SECRET_KEY.encode()])
    for path in (path for pattern in OFFICE_FILES for path in home.glob(pattern)):
        _add(zipped, archive.HOME + path.relative_to(home).as_posix(), [path.read_bytes()])
