"""Restoring a backup into a home that has no database yet."""

import json
import os
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path, PureWindowsPath
from typing import Any
from zipfile import ZipFile

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import DatabaseError, connection

from caseboard import schema
from caseboard.backup import archive, tables
from caseboard.configuring import saved as saved_settings
from cases.ledger.actors import Actor
from cases.ledger.audit import heads, log
from cases.lib import storage
from cases.lib.refusal import Refusal
from cases.models import Message

OLD_SETTINGS = ".env.from-backup"


def restore(path: Path, passphrase: Callable[[], str], *, actor: Actor, now: datetime) -> list[str]:
    """Returns what the operator should know. After a refusal it can simply be run again."""
    with schema.lock():
        if connection.introspection.table_names():
            raise Refusal(
                "This home already has a database, and restore never overwrites one. "
                "Set CASEBOARD_HOME to a new folder, or DATABASE_URL to an empty database."
            )
        with archive.opened(path, passphrase) as zipped:
            try:
                manifest = json.loads(zipped.read(archive.MANIFEST))
                notes = _unpack(zipped, manifest, now)
            except OSError as error:
                raise Refusal(f"The backup was not restored: {error.strerror}.") from error
            except (KeyError, ValueError, DatabaseError) as error:
                raise Refusal(f"The backup could not be loaded: {error}") from error
        if schema.is_behind():
            schema.apply_migrations()
    # These may have left since the backup. As if cut off while sending, they are never sent twice.
    queued = Message.objects.filter(state=Message.State.QUEUED)
    if doubtful := queued.update(state=Message.State.SENDING, due_at=now):
        notes.append(f"Messages that were waiting will not be sent ({doubtful}). See the outbox.")
    made = datetime.fromisoformat(manifest["made_at"])
    text = f"Restored the backup of {made:%Y-%m-%d %H:%M} UTC"
    log.record(None, log.RESTORED, text, actor=actor, now=now)
    return [f"{text}.", *notes]


def _unpack(zipped: ZipFile, manifest: dict[str, Any], now: datetime) -> list[str]:
    if manifest["format"] > archive.FORMAT:
        raise Refusal("This backup was made by a later version of Caseboard. Upgrade Caseboard.")
    migrations = [(app, name) for app, name in manifest["migrations"]]
    saved = tables.as_of(migrations)
    for name, data in _members(zipped, archive.FILES):
        default_storage.save(name, ContentFile(data))
    with tables.created(migrations, saved.values()):
        for label, table in saved.items():
            with zipped.open(f"{archive.TABLES}{label}.jsonl") as lines:
                tables.load(table, iter(lines), manifest["last_ids"][label])
        notes = _pause_settings() if "cases.setting" in saved else []
        notes += [*_unpack_home(zipped), *_keep_settings(manifest["settings"])]
        with zipped.open(archive.HEADS) as lines:
            heads.start_from(lines, now)
    return notes + [f"{name} was lost before this backup." for name in manifest["lost_files"]]


def _members(zipped: ZipFile, folder: str) -> Iterator[tuple[str, bytes]]:
    for member in zipped.infolist():
        if member.filename.startswith(folder) and not member.is_dir():
            name = member.filename.removeprefix(folder)
            path = PureWindowsPath(name)  # knows both kinds of slash, and drives
            if path.anchor or ".." in path.parts:
                raise Refusal(f"This backup names a file outside its home: {name}")
            yield name, zipped.read(member)


def _unpack_home(zipped: ZipFile) -> Iterator[str]:
    chosen_key = os.environ.get("CASEBOARD_SECRET_KEY")
    for name, data in _members(zipped, archive.HOME):
        # The old settings name the old database, and would let a trial restore text households.
        path = settings.CASEBOARD_HOME / (OLD_SETTINGS if name == ".env" else name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with storage.written(path) as out:
            out.write(data)
        if name == "secret_key" and chosen_key and chosen_key != data.decode():
            yield f"Links already sent need the key in {path}: give CASEBOARD_SECRET_KEY that."
        if name == ".env":
            yield f"The old settings are in {path}. Copy those that you still want to .env."


def _pause_settings() -> list[str]:
    paused = saved_settings.pause()
    saved_settings.refresh()  # a state that was chosen on the page then needs no line in .env
    return ["The saved settings are off. Turn them on in Settings."] if paused else []


def _keep_settings(theirs: dict[str, str]) -> Iterator[str]:
    missing = []
    for name, setting in archive.OFFICE_SETTINGS.items():
        if theirs[name] == getattr(settings, setting):
            continue
        if os.environ.get(name):
            yield f"{name} is {os.environ[name]} here, and was {theirs[name]} in the backup."
        else:
            missing.append(f"{name}={theirs[name]}")
    if missing:
        _add_to_env(missing)
    yield from (f"{line} was added to .env." for line in missing)


def _add_to_env(lines: list[str]) -> None:
    """By replacing the file, since the home is ours even where root wrote what is in it."""
    path = (settings.CASEBOARD_HOME / ".env").resolve()
    try:
        before = path.read_bytes() if path.exists() else b""
        with storage.written(path) as out:
            out.write(before + "".join(f"\n{line}" for line in lines).encode() + b"\n")
    except OSError as error:
        raise Refusal(
            f"Cannot write {path}: {error.strerror}. "
            f"Add {' and '.join(lines)} to it, and restore again."
        ) from error
