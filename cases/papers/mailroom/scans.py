"""A scan's life: a file is taken apart into pages, which are kept until each one is placed."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib import storage
from cases.lib.pdf import pages as pdf_pages
from cases.lib.refusal import Refusal
from cases.models import Document, Proposal, Role, Scan, ScanPage
from cases.models.readings import UNCHECKED
from cases.papers.mailroom.matching import CASE_NUMBER
from cases.papers.mailroom.waking import wake_reader

# A paper that is checked, set aside, or gone to another site with its household, is placed.
_UNPLACED = Q(
    document__proposal__state__in=UNCHECKED,
    document__withdrawn=False,
    document__site=F("scan__site"),
)


def pages_of(scan: Scan) -> QuerySet[ScanPage]:
    """Those that can still be rearranged."""
    return scan.pages.filter(_UNPLACED | Q(document=None)).defer("words")


def scan_of(document: Document) -> Scan | None:
    page = document.scan_pages.filter(_UNPLACED).select_related("scan").defer("words").first()
    return page.scan if page else None


def left_out_around(scan: Scan, document: Document) -> list[ScanPage]:
    """The left-out pages in a paper or touching it, so that whoever checks it sees them."""
    pages = {page.number: page for page in pages_of(scan)}
    out = {number for number, page in pages.items() if page.document_id is None}
    own = [number for number, page in pages.items() if page.document_id == document.pk]
    first, last = min(own, default=0), max(own, default=0)
    while last + 1 in out:
        last += 1
    if out.issuperset(range(1, first)):  # else they follow another paper
        first = 1
    return [pages[number] for number in sorted(out) if first <= number <= last]


def take_apart(document: Document, placed_by: str = "") -> None:
    """Gives an unchecked file of several pages its scan, once. `placed_by` says it is one paper."""
    if document.pages == 1 or scan_of(document):
        return
    data = storage.read(document.file, document.sha256, "this paper")
    files = [storage.keep("scans", page, "pdf") for page in pdf_pages.split(data)]
    with transaction.atomic():
        same = Proposal.objects.filter(pk=document.pk, document__sha256=document.sha256)
        proposal = same.select_for_update().filter(state__in=UNCHECKED).first()
        if proposal and not scan_of(document):
            scan = Scan.objects.create(
                site_id=document.site_id,
                household_id=None if _was_matched(proposal) else document.household_id,
                name=document.name,
                length=len(files),
                sha256=proposal.sha256,
                source=proposal.source,
                said_kind=proposal.said_kind,
                photo_fault=proposal.photo_fault,
                added_at=document.added_at,
                added_by=document.added_by,
            )
            scan.pages.bulk_create(
                ScanPage(
                    scan=scan,
                    number=number,
                    file=name,
                    sha256=digest,
                    document=document,
                    placed_by=placed_by[:200],
                    joined=bool(placed_by),
                )
                for number, (name, digest) in enumerate(files, 1)
            )
    storage.discard([name for name, _ in files])


def _was_matched(proposal: Proposal) -> bool:
    return [proposal.document.household_id, CASE_NUMBER] in proposal.matches


def paper_of(scan: Scan, pages: Sequence[ScanPage], turns: Sequence[int]) -> Document:
    """Stores these pages as one file, and returns its row unsaved. Call outside a transaction."""
    files = [storage.read(page.file, page.sha256, f"page {page.number}") for page in pages]
    name, digest = storage.keep("documents", pdf_pages.join(files, list(turns)), "pdf")
    which = "" if len(pages) == scan.length else f", {spell([page.number for page in pages])}"
    return Document(
        site_id=scan.site_id,
        file=name,
        sha256=digest,
        media_type="application/pdf",
        pages=len(pages),
        name=f"{scan.name}{which}"[-255:],
        confirmed=False,
        added_at=scan.added_at,
        added_by=scan.added_by,
    )


def spell(numbers: Sequence[int]) -> str:
    if len(numbers) == 1:
        return f"page {numbers[0]}"
    return f"pages {numbers[0]} {'and' if len(numbers) == 2 else 'to'} {numbers[-1]}"


def cut_stored(document: Document, *, actor: Actor, now: datetime) -> Document:
    """Puts a copy of a paper on file in the tray, where it is cut as any scan is."""
    actor.require(Role.CASEWORKER)
    if document.pages == 1:
        raise Refusal("That paper has one page, so there is nothing to split.")
    kept = ("site_id", "sha256", "media_type", "pages", "name", "added_at", "added_by")
    with transaction.atomic():
        copy = Document.objects.create(
            file=document.file.name,
            confirmed=False,
            **{field: getattr(document, field) for field in kept},
        )
        Proposal.objects.create(document=copy, sha256=copy.sha256, source="from a file added")
        text = "Put a paper on file back in the Inbox, to be split"
        log.record(None, "document_received", text, actor=actor, now=now, document=copy.pk)
        wake_reader()
    return copy


def let_go(now: datetime) -> None:
    """Deletes the pages that are placed, and each scan that has no other. Call after commit."""
    unplaced = ScanPage.objects.filter(_UNPLACED)
    placed = ScanPage.objects.exclude(document=None).exclude(pk__in=unplaced.values("pk"))
    files = _delete_with_their_backs(placed)
    ended = Scan.objects.filter(~Exists(unplaced.filter(scan=OuterRef("pk"))))
    for scan in ended:
        files += _end(scan, ended, now)
    storage.discard(files)


def _delete_with_their_backs(placed: QuerySet[ScanPage]) -> list[str]:
    """Whoever checked a paper was shown the blank pages after it."""
    files: list[str] = []
    for scan in Scan.objects.filter(pk__in=placed.values("scan")):
        gone = set(placed.filter(scan=scan).values_list("number", flat=True))
        for number in scan.pages.filter(document=None, blank=True).values_list("number", flat=True):
            if number - 1 in gone:
                gone.add(number)
        pages = scan.pages.filter(number__in=gone).exclude(_UNPLACED)
        files += storage.names_of(pages)
        pages.delete()
    return files


def _end(scan: Scan, ended: QuerySet[Scan], now: datetime) -> list[str]:
    """Printed pages that someone dropped are set aside, so that they can be put back."""
    pages, by_household = list(pages_of(scan)), defaultdict(list)
    for page in pages:
        if not page.blank:
            by_household[page.household].append(page)
    aside = {
        home: paper_of(scan, own, [x.turns for x in own]) for home, own in by_household.items()
    }
    with transaction.atomic():
        list(Scan.objects.select_for_update().filter(pk=scan.pk))
        for home, paper in aside.items() if ended.filter(pk=scan.pk).delete()[0] else ():
            paper.household, paper.site_id = home, (home or scan).site_id
            paper.name, paper.withdrawn = f"Dropped from {scan.name}"[:255], True
            paper.save()
            Proposal.objects.create(
                document=paper,
                state=Proposal.State.ASIDE,
                sha256=paper.sha256,
                source=scan.source,
                closed_at=now,
                closed_by=by_household[home][-1].placed_by,
            )
    return [*(str(x.file.name) for x in pages), *(str(x.file.name) for x in aside.values())]
