"""Stored files. Each is named by its hash and written before the row that points to it."""

import hashlib
import os
import secrets
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from typing import IO, Any

from django.apps import apps
from django.core.files.base import ContentFile, File
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import models
from django.db.models.fields.files import FieldFile

from cases.lib.batches import batched
from cases.lib.refusal import Refusal


@contextmanager
def written(path: Path) -> Iterator[IO[bytes]]:
    """The file is whole and on the disk before its name exists, even across a power cut."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.part")
    draft.touch(mode=0o600)
    try:
        with draft.open("wb") as out:
            yield out
            out.flush()
            os.fsync(out.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class DurableStorage(FileSystemStorage):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_overwrite=True, **options)

    def _save(self, name: str, content: "File[Any]") -> str:
        path = Path(self.path(name))
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with written(path) as out:
            out.writelines(content.chunks())
        return name


def keep(folder: str, data: bytes, extension: str) -> tuple[str, str]:
    """Returns the stored name and the SHA-256."""
    digest = hashlib.sha256(data).hexdigest()
    name = f"{folder}/{digest[:2]}/{digest}.{extension.lstrip('.')}"
    try:
        return default_storage.save(name, ContentFile(data)), digest
    except OSError as error:
        raise Refusal(f"The file could not be stored: {error.strerror}.") from error


def read(file: FieldFile, sha256: str, what: str) -> bytes:
    try:
        with file.storage.open(str(file.name), "rb") as stored:
            data: bytes = stored.read()
    except OSError as error:
        raise Refusal(
            f"The file of {what} is missing. Add it again, or restore a backup."
        ) from error
    if hashlib.sha256(data).hexdigest() != sha256:
        raise Refusal(f"The file of {what} is damaged. Add it again, or restore a backup.")
    return data


def location(file: FieldFile) -> str:
    return file.path if isinstance(file.storage, FileSystemStorage) else file.url


def file_fields(table: type[models.Model]) -> list[str]:
    return [f.name for f in table._meta.concrete_fields if isinstance(f, models.FileField)]


def names_of(rows: models.QuerySet[Any]) -> Iterator[str]:
    for field in file_fields(rows.model):
        yield from filter(None, rows.order_by().values_list(field, flat=True).iterator())


def names_in_use(
    tables: Iterable[type[models.Model]] | None = None, *, among: Collection[str] | None = None
) -> Iterator[str]:
    """The stored files that some row points to. Rows with the same content share one file."""
    for table in apps.get_models() if tables is None else tables:
        rows = table._base_manager.order_by()
        if among is None:
            yield from names_of(rows)
            continue
        for field, batch in product(file_fields(table), batched(among)):
            yield from rows.filter(**{f"{field}__in": batch}).values_list(field, flat=True)


def is_ours(name: str) -> bool:
    """False if a link leads out of the storage's own folder."""
    if not isinstance(default_storage, FileSystemStorage):
        return True
    root = Path(default_storage.location).resolve()
    return (root / name).resolve() == root / name


def discard(names: Collection[str]) -> list[str]:
    """Deletes those that no row points to, and returns them. Call once the rows are gone."""
    unused = [name for name in set(names) - set(names_in_use(among=names)) if is_ours(name)]
    for name in unused:
        default_storage.delete(name)
    return unused
