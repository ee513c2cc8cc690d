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
from cases.models import Document, Household, Proposal, Scan, ScanPage
from cases.papers.mailroom import matching, scans
from cases.papers.mailroom.waking import wake_reader
from cases.papers.storing import concerned, withdraw_unchecked


class PagesChanged(Refusal):
    def __init__(self) -> None:
        super().__init__("Those pages have been changed or checked since. Look at them again.")


@dataclass(frozen=True)
class Plan:
    """What becomes of some whole papers. A page that is in none of `papers` is left out."""

    pages: Sequence[ScanPage]  # as they were seen
    papers: Sequence[Sequence[ScanPage]]
    turns: dict[int, int] = field(default_factory=dict)  # by page number, where they change
    by_hand: ScanPage | None = None  # the page that a person placed
    joined: bool = False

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
    ending = [paper for paper in were if paper not in same]
    new = [list(paper) for paper in plan.papers if paper not in same]
    if not (ending or new):
        return False
    made = [scans.paper_of(scan, paper, plan.turns_of(paper)) for paper in new]
    for document, home in zip(made, _households(scan, new), strict=True):
        document.household_id = home
    dropped = not any(plan.by_hand in paper for paper in new)
    owner = _only_owner(scan, plan.by_hand) if plan.by_hand and dropped else None
    files = [str(document.file.name) for document in made]
    try:
        with transaction.atomic():
            old = _hold(scan, plan, [pk for paper in ending if (pk := paper[0].document_id)])
            files += [str(document.file.name) for document in old.values()]
            homes = concerned(list(old.values()))
            for about in Household.objects.filter(pk__in=homes) or [None]:
                log.record(about, "document_cut", text, actor=actor, now=now, scan=scan.pk)
            gone = _replace(scan, plan, old, list(zip(new, made, strict=True)))
            for document in gone:
                _hand_on_letters(document, made, actor, now)
                document.delete()
            if plan.by_hand:
                scan.pages.filter(pk=plan.by_hand.pk).update(
                    placed_by=actor.name[:200],
                    joined=plan.joined,
                    household=owner,
                    was_in=plan.by_hand.document_id,
                )
            standing.reassess(sorted(homes), now, rework=True)
            wake_reader()
    finally:
        storage.discard(files)
    return True


def _hold(scan: Scan, plan: Plan, ending: list[int]) -> dict[int, Document]:
    """Locks in the order that confirming does, then sees that the pages are as they were seen."""
    documents = Document.objects.filter(pk__in=ending)
    standing.lock(*concerned(list(documents.all())))
    list(Scan.objects.select_for_update().filter(pk=scan.pk))
    list(Proposal.objects.select_for_update().filter(pk__in=ending).order_by("pk").only("pk"))
    seen, papers = {page.pk for page in plan.pages}, {page.document_id for page in plan.pages}
    today = (x for x in scans.pages_of(scan) if x.pk in seen or x.document_id in papers - {None})
    if standing_of(today) != standing_of(plan.pages):
        raise PagesChanged
    return documents.in_bulk()


def _replace(
    scan: Scan, plan: Plan, old: dict[int, Document], new: list[tuple[list[ScanPage], Document]]
) -> list[Document]:
    """A paper keeps the row of the one that it starts in. Returns the rows that are left over."""
    spare = dict(old)
    scan.pages.filter(document__in=old).update(document=None)
    for paper, document in new:
        if row := next((x.document_id for x in paper if x.document_id in spare), None):
            document.pk = spare.pop(row).pk
        document.save()
        as_it_came = ("sha256", "source", "said_kind", "photo_fault")
        Proposal(document=document, **{name: getattr(scan, name) for name in as_it_came}).save()
        for page, turns in zip(paper, plan.turns_of(paper), strict=True):
            scan.pages.filter(pk=page.pk).update(document=document, turns=turns)
    return list(spare.values())


def _hand_on_letters(gone: Document, made: list[Document], actor: Actor, now: datetime) -> None:
    """A case that a paper raised stays raised until its pages have been read again."""
    if made:
        gone.notices.update(document=made[0])
    else:
        withdraw_unchecked(gone, actor=actor, now=now)


def _households(scan: Scan, papers: list[list[ScanPage]]) -> list[int | None]:
    """What one household sent stays theirs, but for the pages that are plainly another's."""
    sender = Household.objects.filter(scans=scan, site=scan.site_id).first()
    if sender is None:
        return [None] * len(papers)
    texts = ["\n".join(page.text for page in paper) for paper in papers]
    owners = matching.owners_of_pages(texts, scan.site_id)
    return [None if found - {sender.pk} else sender.pk for found in owners]


def _only_owner(scan: Scan, page: ScanPage) -> int | None:
    [owners] = matching.owners_of_pages([page.text], scan.site_id)
    return owners.pop() if len(owners) == 1 else None
