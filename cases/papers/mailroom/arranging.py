"""Making a scan's unchecked papers fit a new order of its pages. Each is then read by itself."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction

from cases.ledger import standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib import storage
from cases.lib.refusal import Refusal
from cases.models import Document, Proposal, Scan, ScanPage
from cases.papers.mailroom import matching, scans
from cases.papers.mailroom.waking import wake_reader
from cases.papers.storing import withdraw_unchecked


class PagesChanged(Refusal):
    def __init__(self) -> None:
        super().__init__("Those pages have been changed or checked since. Look at them again.")


@dataclass(frozen=True)
class Plan:
    """What becomes of some whole papers. A page that is in none of `papers` is left out."""

    pages: Sequence[ScanPage]  # as they were seen
    papers: Sequence[Sequence[ScanPage]]
    turns: dict[int, int] = field(default_factory=dict)  # by page number, where they change
    by_hand: Sequence[ScanPage] = ()

    def turns_of(self, paper: Sequence[ScanPage]) -> list[int]:
        return [self.turns.get(page.number, page.turns) for page in paper]


def papers_in(pages: Iterable[ScanPage]) -> list[list[ScanPage]]:
    papers = defaultdict(list)
    for page in pages:
        if page.document_id:
            papers[page.document_id].append(page)
    return list(papers.values())


def standing_of(pages: Iterable[ScanPage]) -> list[tuple[int, int | None, int]]:
    return sorted((page.number, page.document_id, page.turns) for page in pages)


def apply(scan: Scan, plan: Plan, text: str, *, actor: Actor, now: datetime) -> bool:
    """Says whether any paper changed. Call outside a transaction."""
    were = papers_in(plan.pages)
    same = [x for x in were if x in plan.papers and plan.turns_of(x) == [p.turns for p in x]]
    ending = [paper[0].document_id for paper in were if paper not in same]
    new = [list(paper) for paper in plan.papers if paper not in same]
    if not (ending or new):
        return False
    made = [scans.paper_of(scan, paper, plan.turns_of(paper)) for paper in new]
    files = [str(document.file.name) for document in made]
    try:
        with transaction.atomic():
            old = _hold(scan, plan, list(filter(None, ending)))
            files += [str(document.file.name) for document in old.values()]
            homes = {document.household_id for document in old.values()}
            for document in old.values():
                withdraw_unchecked(document, actor=actor, now=now)
            for home in [old[pk].household for pk in old] or [None]:
                log.record(home, "document_cut", text, actor=actor, now=now, scan=scan.pk)
            _replace(scan, plan, old, list(zip(new, made, strict=True)))
            scan.pages.filter(pk__in=[x.pk for x in plan.by_hand]).update(
                placed_by=actor.name[:200]
            )
            standing.reassess(list(filter(None, homes)), now, rework=True)
            wake_reader()
    finally:
        storage.discard(files)
    return True


def _hold(scan: Scan, plan: Plan, ending: list[int]) -> dict[int, Document]:
    """Locks in the order that confirming does, then sees that the pages are as they were seen."""
    documents = Document.objects.filter(pk__in=ending)
    standing.lock(*filter(None, documents.values_list("household", flat=True)))
    list(Scan.objects.select_for_update().filter(pk=scan.pk))
    list(Proposal.objects.select_for_update().filter(pk__in=ending).order_by("pk").only("pk"))
    seen, papers = {page.pk for page in plan.pages}, {page.document_id for page in plan.pages}
    today = (x for x in scans.pages_of(scan) if x.pk in seen or x.document_id in papers - {None})
    if standing_of(today) != standing_of(plan.pages):
        raise PagesChanged
    return documents.in_bulk()


def _replace(
    scan: Scan, plan: Plan, old: dict[int, Document], new: list[tuple[list[ScanPage], Document]]
) -> None:
    """A paper keeps the row of the one that it starts in, so that links to it stay good."""
    spare = set(old)
    homes = _households(scan, old, [paper for paper, _ in new])
    scan.pages.filter(document__in=old).update(document=None)
    for (paper, document), home in zip(new, homes, strict=True):
        document.pk = next((x.document_id for x in paper if x.document_id in spare), None)
        document.household_id = home
        document.save()
        spare.discard(document.pk)
        due = {"sha256": scan.sha256, "source": scan.source, "said_kind": scan.said_kind}
        Proposal(document=document, **due).save()
        for page, turns in zip(paper, plan.turns_of(paper), strict=True):
            scan.pages.filter(pk=page.pk).update(document=document, turns=turns)
    Document.objects.filter(pk__in=spare).delete()


def _households(
    scan: Scan, old: dict[int, Document], papers: list[list[ScanPage]]
) -> list[int | None]:
    """What one household sent stays theirs, but for the pages that are plainly another's."""
    homes = {document.household_id for document in old.values()} - {None}
    if not scan.of_one_household or len(homes) != 1:
        return [None] * len(papers)
    texts = ["\n".join(page.text for page in paper) for paper in papers]
    owners = matching.owners_of_pages(texts, scan.site_id)
    return [None if found - homes else next(iter(homes)) for found in owners]
