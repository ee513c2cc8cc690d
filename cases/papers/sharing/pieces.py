"""After a split: each paper takes the piece that is plainly it, and the rest are withdrawn."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.db import transaction

from cases.ledger import standing
from cases.ledger.actors import CASEBOARD
from cases.ledger.audit import log
from cases.lib import storage
from cases.models import Document, Proposal
from cases.models.papers import Look
from cases.models.readings import UNCHECKED
from cases.papers.mailroom import matching, scans
from cases.papers.mailroom.pile import AMOUNT, DATED
from cases.papers.sharing import marking
from cases.papers.storing import withdraw_unchecked


@dataclass(frozen=True)
class Piece:
    proposal: Proposal
    owners: list[set[int]]  # of each page

    def read(self, keys: tuple[str, ...]) -> set[str]:
        reading = self.proposal.reading
        each = (reading.values, *reading.further)
        return {str(values[key].value) for values in each for key in keys if key in values}


def settle(now: datetime) -> None:
    by_file = defaultdict(list)
    for row in Document.objects.filter(shared=True, look=Look.SPLITTING):
        by_file[row.site_id, row.sha256].append(row)
    for (site, digest), rows in by_file.items():
        cut = Proposal.objects.filter(sha256=digest, document__site=site)
        waiting = cut.filter(state__in=UNCHECKED, document__withdrawn=False)
        proposals = list(waiting.select_related("document"))
        # A file that is still one piece has not been cut, and a person must say where.
        if len(proposals) > 1 and not any(proposal.pending for proposal in proposals):
            for piece, papers in _plainly(rows, _pieces(proposals, site)):
                _take(piece, papers, now)
        if not waiting.exists():
            for row in rows:
                _withdraw(row, now)


def _pieces(proposals: list[Proposal], site: int) -> list[Piece]:
    texts = [page.text for proposal in proposals for page in proposal.reading.pages]
    owners = iter(matching.owners_of_pages(texts, site))
    return [Piece(x, [next(owners) for _ in x.reading.pages]) for x in proposals]


def _plainly(rows: list[Document], pieces: list[Piece]) -> list[tuple[Document, list[Document]]]:
    """Each piece that is plainly some of one household's papers, with those papers."""
    found = defaultdict(list)
    for row in rows:
        alone = sum((x.household_id, x.kind) == (row.household_id, row.kind) for x in rows) == 1
        fitting = [x for x in pieces if _is_theirs(x, row, pieces) and _says_so(x, row, alone)]
        # With no letter on record, its dates have yet to be confirmed.
        if len(fitting) == 1 and (row.kind != "notice" or row.notices.exists()):
            found[fitting[0].proposal.document].append(row)
    return [(x, own) for x, own in found.items() if len({row.household_id for row in own}) == 1]


def _is_theirs(piece: Piece, row: Document, pieces: list[Piece]) -> bool:
    if any(owners - {row.household_id} for owners in piece.owners):
        return False
    amounts = set(map(Decimal, piece.read(AMOUNT)))
    if not (any(piece.owners) or (row.gross in amounts and str(row.dated) in piece.read(DATED))):
        return False
    # A page that names nobody may be the other household's, unless theirs were found elsewhere.
    placed = {pk for other in pieces for owners in other.owners for pk in owners}
    return len(piece.owners) == 1 or all(piece.owners) or placed >= set(row.others)


def _says_so(piece: Piece, row: Document, alone: bool) -> bool:
    """Of two stubs in one file, only its date tells which a piece is."""
    dates = piece.read(DATED)
    agrees = str(row.dated) in dates or (alone and not (dates and row.dated))
    return piece.proposal.kind == row.kind and agrees


def _take(piece: Document, rows: list[Document], now: datetime) -> None:
    """The papers keep their rows, and so their letters, their values and what was filed."""
    homes = {pk for pk in (rows[0].household_id, piece.household_id) if pk}
    with transaction.atomic():
        standing.lock(*homes)
        unchanged = Proposal.objects.select_for_update().filter(
            pk=piece.pk, state=Proposal.State.READ, document__sha256=piece.sha256
        )
        waiting = Document.objects.filter(pk__in=[x.pk for x in rows], look=Look.SPLITTING)
        if not (unchanged.first() and (rows := list(waiting))):
            return
        file = {name: getattr(piece, name) for name in ("sha256", "pages", "name")}
        own = {"look": Look.DONE, "others": [], "excused": [], "shared": False}
        waiting.update(file=piece.file.name, **file, **own)
        for row in rows:
            text = f"{row} is now only its own pages"
            said: dict[str, Any] = {"document": row.pk, "sha256": piece.sha256}
            log.record(row.household, "document", text, actor=CASEBOARD, now=now, **said)
        pages = list(storage.names_of(piece.scan_pages.all()))
        withdraw_unchecked(piece, actor=CASEBOARD, now=now)
        Document.objects.filter(pk=piece.pk).delete()
        marking.mark([piece.sha256], now)
        standing.reassess(homes, now, rework=True)
    storage.discard(pages)
    scans.let_go(now)


def _withdraw(row: Document, now: datetime) -> None:
    assert row.household_id is not None
    with transaction.atomic():
        standing.lock(row.household_id)
        waiting = Document.objects.filter(pk=row.pk, look=Look.SPLITTING)
        if waiting.update(look=Look.SPLIT, withdrawn=True):
            text = f"Withdrew {row}, now that its file has been split and checked"
            log.record(row.household, "document", text, actor=CASEBOARD, now=now, document=row.pk)
            standing.reassess([row.household_id], now, rework=True)
