"""Looking once through each stored paper of several pages, for another household's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from cases.ledger import standing
from cases.ledger.actors import CASEBOARD
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.lib import storage
from cases.lib.batches import batched
from cases.lib.page_layout import Page
from cases.lib.pdf import pages as pdf_files
from cases.lib.refusal import Refusal
from cases.models import Document, Enrollment, Household, Lane, Proposal
from cases.models.households import AT_RISK
from cases.models.papers import Look
from cases.papers.mailroom import strangers
from cases.papers.mailroom.scan_reading import see_or_skip
from cases.papers.reading.reader import FEW_WORDS, ocr_installed
from cases.papers.sharing import marking, stray_letters

AT_A_TIME = 50
_TEXT_UNSEEN = (Look.DUE, Look.UNOPENED)


def unseen() -> QuerySet[Document]:
    rows = Document.objects.filter(look__in=[Look.DUE, Look.OCR], pages__gt=1, confirmed=True)
    return rows.order_by("look", "pages")  # as the index has them


def look_next(now: datetime) -> bool:
    """A little of what is left, for a worker with nothing to read. Says whether there was any."""
    waiting = unseen().filter(withdrawn=False).select_related("household")
    due = Enrollment.objects.filter(lane__in=AT_RISK).values("household")
    for papers in (waiting.filter(household__in=due), waiting):
        if typed := list(papers.filter(look=Look.DUE)[:AT_A_TIME]):
            _look_at_text(typed, now)
            return True
        if ocr_installed() and (scanned := papers.first()):
            _look_by_ocr(scanned, now)
            return True
    return False


def look_at(documents: QuerySet[Document], now: datetime) -> None:
    """At the text of those that are due. It needs no OCR, so nothing leaves the office without."""
    due = documents.filter(confirmed=True, pages__gt=1, look__in=_TEXT_UNSEEN)
    for batch in batched(list(due.select_related("household")), AT_A_TIME):
        _look_at_text(batch, now)


def look_at_ready(rows: QuerySet[Enrollment], now: datetime) -> None:
    """For packets that an earlier release drafted."""
    ready = rows.filter(lane=Lane.READY).order_by().values("household")
    look_at(Document.objects.filter(household__in=ready, withdrawn=False), now)


def look_at_proofs(case: Case, now: datetime) -> bool:
    """Says whether that found a shared one, which changes the case."""
    proofs = {paper.id for proof in case.verdict.proofs for paper in proof.papers}
    due = [x.pk for x in case.documents if x.pages > 1 and x.look in _TEXT_UNSEEN and not x.shared]
    papers = Document.objects.filter(pk__in=proofs.intersection(due))
    look_at(papers, now)
    return papers.filter(shared=True).exists()


def look_at_unchecked(proposal: Proposal, now: datetime) -> None:
    """For one that is set aside or exported: what was read from it is not kept for ever."""
    document = proposal.document
    if document.household and (found := strangers.in_unchecked(proposal, document.household)):
        with transaction.atomic():
            marking.remember(document.sha256, strangers.households(found))
            marking.mark([document.sha256], now)


def _scanned(pages: Iterable[Page]) -> list[int]:
    return [page.number for page in pages if len(page.words) < FEW_WORDS]


def _look_at_text(documents: Sequence[Document], now: datetime) -> None:
    by_sites = defaultdict(list)
    for document in {(x.household_id, x.sha256): x for x in documents}.values():
        by_sites[strangers.sites_of(document)].append(document)
    for sites, papers in by_sites.items():
        read = {paper: strangers.typed_pages(paper) for paper in papers}
        texts = [([page.text for page in read[paper]], _holder(paper)) for paper in papers]
        for paper, found in zip(papers, strangers.among_each(texts, sites), strict=True):
            look = Look.OCR if _scanned(read[paper]) else Look.DONE
            _record(paper, read[paper], found, look, 0, now)


def _look_by_ocr(document: Document, now: datetime) -> None:
    """A few pages, so that a long paper holds up no mail."""
    pages = strangers.typed_pages(document)
    left = [number for number in _scanned(pages) if number > document.seen_to]
    try:
        files = pdf_files.split(storage.read(document.file, document.sha256, "it"))
    except Refusal:
        left = []
    seen = see_or_skip([files[number - 1] for number in left]) if left else []
    for number, page in zip(left, seen, strict=False):
        pages[number - 1] = page
    texts = [page.text for page in pages]
    found = strangers.among(texts, _holder(document), strangers.sites_of(document))
    if len(seen) < len(left):
        _record(document, pages, found, Look.OCR, left[len(seen) - 1], now)
    else:
        _record(document, pages, found, Look.DONE, 0, now)


def _holder(document: Document) -> Household:
    assert document.household is not None
    return document.household


def _record(
    seen: Document,
    pages: list[Page],
    found: list[strangers.Stranger],
    look: Look,
    seen_to: int,
    now: datetime,
) -> None:
    letters = stray_letters.among(pages, found)
    with transaction.atomic():
        standing.lock(_holder(seen).pk, *letters)
        # A person or another worker may have dealt with it meanwhile.
        same = {"household": seen.household_id, "look": seen.look, "seen_to": seen.seen_to}
        rows = marking.copies(seen.sha256).filter(**same)
        if rows.update(look=look if pages else Look.UNOPENED, seen_to=seen_to) and found:
            if not seen.shared:
                which = strangers.pages_are([stranger.page for stranger in found]).lower()
                text = f"{seen}: {which} another household's, so it stays out of packets"
                log.record(
                    seen.household, "document", text, actor=CASEBOARD, now=now, document=seen.pk
                )
            file = marking.remember(seen.sha256, strangers.households(found))
            for household, readings in letters.items():
                stray_letters.raise_case(household, readings, file, now)
        marking.mark([seen.sha256], now)
