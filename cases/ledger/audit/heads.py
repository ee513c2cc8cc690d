"""The chains' heads, kept outside the database.

Whoever can write to the database can drop a chain's last entries and set its head to match. So
each commit also appends the new heads to a file. A process has a file of its own for each day,
which needs no lock; `compact` folds the old ones into one.
"""

import logging
import os
import re
import secrets
import threading
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from filelock import FileLock

from cases.lib import storage
from cases.lib.batches import batched
from cases.models import AuditEntry

EARLIER = "earlier.log"
_LINE = re.compile(rb"([\w:]+) (\d{1,9}) ([0-9a-f]{64})\s*")
_RUN = secrets.token_hex(4)  # containers that share a folder all have the same process id
_appending = threading.Lock()
logger = logging.getLogger(__name__)


class Head(NamedTuple):
    chain: str
    number: int
    hash: str

    def __str__(self) -> str:
        return f"{self.chain} {self.number} {self.hash}"


def _folder() -> Path:
    folder = Path(
        settings.CASEBOARD_AUDIT_HEADS or Path(settings.MEDIA_ROOT).parent / "audit-heads"
    )
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _day(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y%m%d}"


def note(heads: list[Head]) -> None:
    """After a commit, which a failure here must not seem to undo. The next head covers this one."""
    name = f"{_day(datetime.now(UTC))}-{os.getpid()}-{_RUN}.log"
    try:
        with _appending, (_folder() / name).open("ab") as out:
            # On a line of its own, since a full disk may have cut the last one short.
            out.write("".join(f"\n{head}" for head in heads).encode())
    except OSError as error:
        logger.error("The audit head could not be kept outside the database: %s", error.strerror)


def parse(lines: Iterable[bytes]) -> Iterator[Head]:
    """Skips a line that a full disk or a power cut left unfinished."""
    for line in lines:
        if found := _LINE.fullmatch(line):
            yield Head(found[1].decode(), int(found[2]), found[3].decode())


def _read(paths: Iterable[Path]) -> Iterator[Head]:
    for path in paths:
        with path.open("rb") as lines:
            yield from parse(lines)


def _lock() -> FileLock:
    return FileLock(_folder() / "heads.lock")


def kept() -> Iterator[Head]:
    with _lock():
        yield from _read(sorted(_folder().glob("*.log")))


def compared(heads: Iterable[Head]) -> Iterator[tuple[Head, bool]]:
    """Each head, and whether the database still has that very entry."""
    for batch in batched(heads, 200):
        entries = AuditEntry.objects.filter(
            chain__in={head.chain for head in batch}, number__in={head.number for head in batch}
        )
        stored = set(entries.values_list("chain", "number", "hash"))
        yield from ((head, head in stored) for head in batch)


def compact(now: datetime) -> None:
    """Keeps each chain's latest head, and every head that the database no longer agrees with."""
    with _lock():
        yesterday = _day(now - timedelta(days=1))
        old = [path for path in _folder().glob("[0-9]*.log") if path.name < yesterday]
        if not old:
            return
        latest: dict[str, Head] = {}
        disputed = set()
        for head, agrees in compared(_read([*_folder().glob(EARLIER), *old])):
            if agrees:
                latest[head.chain] = max(head, latest.get(head.chain, head))
            else:
                disputed.add(head)
        _replace([*latest.values(), *disputed])
        for path in old:
            path.unlink()


def start_from(lines: Iterable[bytes], now: datetime) -> None:
    """For a restore. Heads from later than its backup are set aside, not destroyed."""
    with _lock():
        for path in _folder().glob("*.log"):
            path.replace(path.with_suffix(f".before-restore-{now:%Y%m%d%H%M%S}"))
        _replace(parse(lines))


def _replace(heads: Iterable[Head]) -> None:
    with storage.written(_folder() / EARLIER) as out:
        out.writelines(f"{head}\n".encode() for head in heads)
