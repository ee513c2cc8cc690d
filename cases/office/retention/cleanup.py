"""Removes what can be made again. Never evidence, a filed packet or anything outside the home."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from cases.ledger import standing
from cases.ledger.audit import log
from cases.lib import storage
from cases.lib.batches import batched
from cases.models import AuditEntry, Decision, Packet, Site

GRACE = timedelta(days=30)
BUDGET = 2000
STRAYS = "abandoned drafts"


@dataclass(frozen=True)
class Spare:
    """A kind of row that is no longer needed."""

    name: str
    rows: Callable[[datetime], QuerySet[Any]]  # those that were done with before this moment
    household: str  # the way from a row to its household


def _superseded_drafts(before: datetime) -> QuerySet[Packet]:
    """The grace runs from when it was replaced: someone may have taken it to the agency."""
    replaced = Decision.objects.filter(
        enrollment=OuterRef("enrollment"),
        opened_at__gt=OuterRef("drafted_at"),
        opened_at__lt=before,
    )
    in_force = Decision.objects.filter(packet=OuterRef("pk")).exclude(
        state=Decision.State.SUPERSEDED
    )
    drafts = Packet.objects.filter(Exists(replaced), ~Exists(in_force))
    # Whatever else points to it, a filing or a message that carried it, keeps it.
    relation: Any
    for relation in Packet._meta.get_fields(include_hidden=True):
        if hasattr(relation, "on_delete") and relation.related_model is not Decision:
            users = relation.related_model._base_manager
            drafts = drafts.exclude(Exists(users.filter(**{relation.field.name: OuterRef("pk")})))
    return drafts


DRAFTS = Spare("superseded drafts", _superseded_drafts, "enrollment__household")


def clean_up(
    spares: Iterable[Spare], now: datetime, *, budget: int = BUDGET, dry_run: bool = False
) -> Counter[str]:
    """Counts what was removed, or would be, by kind. At most `budget` things in all."""
    before = now - GRACE
    removed: Counter[str] = Counter()
    for spare in spares:
        found = spare.rows(before).order_by("pk").values_list("pk", spare.household)
        for pk, household in list(found[: budget - removed.total()]):
            removed[spare.name] += dry_run or _remove_row(spare.rows(before), pk, household)
    for name in islice(_strays(before), budget - removed.total()):
        removed[STRAYS] += dry_run or (_is_stray(name, before) and bool(storage.discard([name])))
    return +removed


def _remove_row(spare: QuerySet[Any], pk: int, household: int) -> bool:
    """Its conditions are checked again, under the lock that any change to them would hold."""
    with transaction.atomic():
        standing.lock(household)
        row = spare.filter(pk=pk)
        files = list(storage.names_of(row))
        deleted, _ = row.delete()
    storage.discard(files)
    return bool(deleted)


def _strays(before: datetime) -> Iterator[str]:
    """Packets that were drawn but never got a row, and files that a crash left half written."""
    root = Path(settings.MEDIA_ROOT)
    since = _database_began()
    old = (
        name
        for path in sorted({*(root / "packets").rglob("*"), *root.rglob("*.part")})
        if _is_stray(name := path.relative_to(root).as_posix(), before)
        and path.stat().st_mtime > since.timestamp()
    )
    for batch in batched(old):
        yield from sorted(set(batch) - set(storage.names_in_use(among=batch)))


def _database_began() -> datetime:
    """An earlier file may be a packet that was filed in a database since lost or rolled back."""
    restores = AuditEntry.objects.filter(chain=log.OFFICE, action=log.RESTORED)
    restored = restores.order_by("-number").first()
    return restored.at if restored else Site.first().created_at


def _is_stray(name: str, before: datetime) -> bool:
    """Storing a file anew renews its time, so one that is about to get a row is never old."""
    path = Path(settings.MEDIA_ROOT) / name
    return storage.is_ours(name) and path.is_file() and path.stat().st_mtime < before.timestamp()
