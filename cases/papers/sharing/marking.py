"""The one writer of `Document.shared`."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from cases.ledger import households, standing
from cases.models import Document, Household
from cases.models.papers import Look

LOOKED = ("look", "seen_to", "others", "excused")


def copies(*digests: str) -> QuerySet[Document]:
    """The papers on file that are in these files. One page cannot be split."""
    found = Document.objects.filter(sha256__in=digests, confirmed=True, pages__gt=1)
    return found.exclude(look=Look.SPLIT)


def others_in(document: Document, rows: Iterable[Document]) -> set[int]:
    """The households whose pages were seen in it, or that hold one of these `rows` of its file."""
    holders = {row.household_id for row in rows if row.household_id and not row.withdrawn}
    return (holders | set(document.others)) - {document.household_id}


def mark(digests: Iterable[str], now: datetime, *, but: int | None = None) -> None:
    """Call in the transaction of any write to these files' rows, which reassesses `but` itself."""
    by_file = defaultdict(list)
    for row in copies(*digests):
        by_file[row.sha256].append(row)
    changed = {
        row: shared
        for rows in by_file.values()
        for row in rows
        if (shared := _is_shared(row, rows)) != row.shared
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


def _is_shared(row: Document, rows: list[Document]) -> bool:
    return row.look == Look.SPLITTING or bool(others_in(row, rows) - set(row.excused))


def note_new(document: Document, now: datetime) -> None:
    """A paper has been filed. What is known of its pages need not be found out again."""
    if document.pages == 1:
        return
    own = copies(document.sha256).filter(household=document.household_id)
    earlier = own.exclude(pk=document.pk).exclude(look=Look.SPLITTING).values(*LOOKED).first()
    seen = sum(page.blank or bool(page.text) for page in document.scan_pages.exclude(words=None))
    # The pile read each page, and a person has answered for any that was in doubt.
    if known := {"look": Look.DONE} if seen == document.pages else earlier:
        own.filter(pk=document.pk).update(**known)
    mark([document.sha256], now, but=document.household_id)
    document.refresh_from_db(fields=["shared", *LOOKED])


def after_merge(kept: Household, gone: int, now: datetime) -> None:
    """Pages of either household are now the kept one's."""
    digests = set(kept.documents.filter(pages__gt=1).values_list("sha256", flat=True))
    for row in Document.objects.exclude(others=[], excused=[]).filter(
        site=kept.site_id, pages__gt=1
    ):
        if gone in (*row.others, *row.excused):
            row.others, row.excused = (
                sorted({kept.pk if pk == gone else pk for pk in keys})
                for keys in (row.others, row.excused)
            )
            row.save(update_fields=["others", "excused"])
            digests.add(row.sha256)
    mark(digests, now, but=kept.pk)


def remember(rows: Iterable[Document], holders: set[int]) -> None:
    """These households' copies are about to go, and their pages will still be in the file."""
    for row in rows:
        others = (holders | set(row.others)) - {row.household_id}
        Document.objects.filter(pk=row.pk).update(others=sorted(others))
