"""Whose pages a file holds, and the one writer of `Document.shared`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from cases.ledger import households, standing
from cases.models import Document, Household
from cases.models.papers import Look, SharedFile

LOOKED = ("look", "seen_to", "excused")


def copies(*digests: str) -> QuerySet[Document]:
    """The papers on file that are in these files. One page cannot be split."""
    return Document.objects.filter(sha256__in=digests, confirmed=True, pages__gt=1)


def remember(digest: str, homes: Iterable[int]) -> SharedFile:
    """The file holds pages of these households. Call in a transaction, and then `mark`."""
    file, _ = SharedFile.objects.select_for_update().get_or_create(sha256=digest)
    file.households = sorted({*file.households, *homes})
    file.save(update_fields=["households"])
    return file


def others_in(document: Document) -> set[int]:
    """The other households that have pages in its file, whatever a person has said of them."""
    return _others(document, list(copies(document.sha256)), _recorded([document.sha256]))


def _recorded(digests: Iterable[str]) -> dict[str, list[int]]:
    return dict(SharedFile.objects.filter(sha256__in=digests).values_list("sha256", "households"))


def _others(paper: Document, rows: Sequence[Document], recorded: dict[str, list[int]]) -> set[int]:
    """A withdrawn copy of the same paper was misfiled. One of another paper is still in there."""
    own = {(x.kind, x.dated, x.gross) for x in rows if x.household_id == paper.household_id}
    held = (x for x in rows if not (x.withdrawn and (x.kind, x.dated, x.gross) in own))
    holders = {x.household_id for x in held if x.household_id}
    return holders.union(recorded.get(paper.sha256, ())) - {paper.household_id}


def mark(digests: Iterable[str], now: datetime, *, but: int | None = None) -> None:
    """Call in the transaction of any write to these files' rows, which reassesses `but` itself."""
    by_file = defaultdict(list)
    for row in copies(*digests):
        by_file[row.sha256].append(row)
    recorded = _recorded(list(by_file))
    changed = {
        row: shared
        for rows in by_file.values()
        for row in rows
        if (shared := bool(_others(row, rows, recorded) - set(row.excused))) != row.shared
    }
    homes = {row.household_id for row in changed if row.household_id and row.household_id != but}
    for row, shared in changed.items():
        Document.objects.filter(pk=row.pk).update(shared=shared)
    # The caller holds a household already, so to wait for another could deadlock.
    unlocked = Household.objects.select_for_update(no_key=True, skip_locked=True)
    free = set(unlocked.filter(pk__in=homes).values_list("pk", flat=True))
    _reassess(free, now)
    if busy := homes - free:
        transaction.on_commit(lambda: _reassess(busy, now), robust=True)


def _reassess(homes: set[int], now: datetime) -> None:
    worked = households.worked_before(homes)
    standing.reassess(sorted(homes - worked), now)
    standing.reassess(sorted(worked), now, rework=True)


def note_new(document: Document, now: datetime) -> None:
    """A paper has been filed. What is known of its pages need not be found out again."""
    if document.pages == 1:
        return
    own = copies(document.sha256).filter(household=document.household_id)
    earlier = own.exclude(pk=document.pk).values(*LOOKED).first()
    seen = sum(page.blank or bool(page.text) for page in document.scan_pages.exclude(words=None))
    # The pile read each page, and a person has answered for any that was in doubt.
    if known := {"look": Look.DONE} if seen == document.pages else earlier:
        own.filter(pk=document.pk).update(**known)
    mark([document.sha256], now, but=document.household_id)
    document.refresh_from_db(fields=["shared", *LOOKED])


def after_merge(kept: Household, gone: int, now: datetime) -> None:
    """Pages of either household are now the kept one's."""
    digests = set(kept.documents.filter(pages__gt=1).values_list("sha256", flat=True))

    def renamed(keys: list[int]) -> list[int]:
        return sorted({kept.pk if pk == gone else pk for pk in keys})

    for file in SharedFile.objects.order_by("pk"):
        if gone in file.households:
            file = remember(file.sha256, [])
            SharedFile.objects.filter(pk=file.pk).update(households=renamed(file.households))
            digests.add(file.sha256)
    for row in Document.objects.exclude(excused=[]).filter(site=kept.site_id, pages__gt=1):
        if gone in row.excused:
            Document.objects.filter(pk=row.pk).update(excused=renamed(row.excused))
            digests.add(row.sha256)
    mark(digests, now, but=kept.pk)
