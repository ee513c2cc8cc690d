"""After a split: a paper keeps its whole file until a person confirms the piece that is it."""

from collections import defaultdict
from datetime import datetime

from django.db import transaction

from cases.ledger import retracting, standing
from cases.ledger.actors import CASEBOARD, Actor
from cases.ledger.audit import log
from cases.ledger.entries import Act
from cases.lib import storage
from cases.models import Document, Notice, Packet, Proposal
from cases.models.papers import SharedFile, in_pile
from cases.papers.sharing import marking, stray_letters

_TELLING = ("dated", "program", "gross")
_VALUES = (*_TELLING, "frequency", "earner", "hours")
_BLANK = (None, "")


def take(confirmed: Proposal, *, actor: Actor, now: datetime) -> None:
    """The old row stays, with its letters and filings. The caller locks and reassesses."""
    cut = Document.objects.filter(pk=confirmed.pk, confirmed=True).exclude(sha256=confirmed.sha256)
    if not (piece := cut.first()):
        return
    own = marking.copies(confirmed.sha256).filter(household=piece.household_id, withdrawn=False)
    same = [row for row in own.filter(kind=piece.kind) if _agrees(row, piece)]
    if not same:
        return
    row = max(same, key=lambda x: sum(getattr(x, n) == getattr(piece, n) for n in _VALUES))
    _drop_repeats(row, piece, Act(actor.name, now))
    Notice._base_manager.filter(document=piece, confirmed=True).update(document=row)
    said = {name: value for name in _VALUES if (value := getattr(piece, name)) not in _BLANK}
    Document.objects.filter(pk=row.pk).update(**said)
    _give_file(row, piece, f"{row} is now only its own pages", actor, now)
    pages = list(storage.names_of(piece.scan_pages.all()))
    piece.delete()
    transaction.on_commit(lambda: storage.discard(pages), robust=True)


def _agrees(row: Document, piece: Document) -> bool:
    pairs = ((getattr(row, name), getattr(piece, name)) for name in _TELLING)
    recorded, new = ({x.due for x in paper.notices.all()} for paper in (row, piece))
    same_deadline = not recorded or new <= recorded
    return same_deadline and all(a == b or a in _BLANK or b in _BLANK for a, b in pairs)


def _drop_repeats(row: Document, piece: Document, act: Act) -> None:
    """A letter that has been answered or settled must not come back as a new one."""
    recorded, letters = list(row.notices.all()), defaultdict(list)
    for new in piece.notices.exclude(letter__in=[x.letter for x in recorded]):
        letters[new.enrollment, new.letter].append(any(_repeats(new, old) for old in recorded))
    for (case, letter), repeats in letters.items():
        if all(repeats):
            retracting.letter(case, letter, act)


def _repeats(new: Notice, old: Notice) -> bool:
    def adds(*names: str) -> bool:
        return any(getattr(new, name) not in (*_BLANK, getattr(old, name)) for name in names)

    if adds("enrollment_id", "kind", "dated", "due", "person", "months_used", "stops_on", "amount"):
        return False
    news = set(new.asks) - set(old.asks) or adds("interview_on", "moved_end_to")
    return old.cycle < new.cycle or not news


def _give_file(row: Document, piece: Document, text: str, actor: Actor, now: datetime) -> None:
    if others := marking.others_in(row):  # its packets hold the whole file still
        for packet in Packet.objects.filter(enrollment__household=row.household_id):
            if row.pk in packet.documents:
                packet.others = sorted(others.union(packet.others or ()))
                packet.save(update_fields=["others"])
    marking.remember(row.sha256, filter(None, [row.household_id]))
    names = ("sha256", "pages", "name", "shared", *marking.LOOKED)
    own = {name: getattr(piece, name) for name in names}
    Document.objects.filter(pk=row.pk).update(file=piece.file.name, **own)
    log.record(
        row.household, "document", text, actor=actor, now=now, document=row.pk, sha256=piece.sha256
    )
    marking.mark([row.sha256, piece.sha256], now, but=row.household_id)
    transaction.on_commit(lambda: storage.discard([str(row.file.name)]), robust=True)


def settle(now: datetime) -> None:
    """Ends each split that has no piece left to check. Call after commit."""
    splitting = SharedFile.objects.filter(state=SharedFile.State.SPLITTING)
    for file in splitting:
        if not in_pile(file.sha256).exists():
            for row in marking.copies(file.sha256):
                _give_way(row, now)
            splitting.filter(pk=file.pk).update(state=SharedFile.State.SPLIT)
    stray_letters.lower(now)


def _give_way(row: Document, now: datetime) -> None:
    """To its piece, if that was confirmed with other values. Any other is to be split again."""
    assert row.household_id is not None
    with transaction.atomic():
        standing.lock(row.household_id)
        cut = Document.objects.filter(proposal__sha256=row.sha256)
        aside = cut.filter(confirmed=False, proposal__kind__in=[row.kind, ""])
        own = cut.filter(household=row.household_id, confirmed=True, withdrawn=False)
        alike = own.filter(kind=row.kind, program__in=[row.program, ""]).exclude(sha256=row.sha256)
        unchanged = marking.copies(row.sha256).filter(pk=row.pk, shared=True)
        if (piece := alike.first()) and not aside.exists() and unchanged.update(withdrawn=True):
            text = f"Withdrew {row}, now that its file has been split and checked"
            _give_file(row, piece, text, CASEBOARD, now)
            standing.reassess([row.household_id], now, rework=True)
