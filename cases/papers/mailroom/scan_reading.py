"""Reading a scan a few pages at a time, and cutting it where its papers seem to start."""

import subprocess
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from cases.ledger.actors import CASEBOARD
from cases.lib import storage
from cases.lib.page_layout import Page
from cases.lib.refusal import Refusal
from cases.models import Document, ScanPage
from cases.papers.mailroom import arranging, matching
from cases.papers.reading import cutting
from cases.papers.reading.own_process import see_apart

_AT_A_TIME = 25


def read_some(document: Document) -> bool:
    """Says whether every page is now read."""
    unread = document.scan_pages.filter(words__isnull=True)
    pages = list(unread[:_AT_A_TIME])
    files = [storage.read(page.file, page.sha256, f"page {page.number}") for page in pages]
    for page, seen in zip(pages, see_or_skip(files) if files else [], strict=False):
        unread.filter(pk=page.pk).update(words=seen.to_json(), blank=seen.blank)
    return not unread.exists()


def forget_wordless(document: Document) -> None:
    """So that they are read and cut again, now that OCR may be installed."""
    wordless = [x.pk for x in document.scan_pages.filter(blank=False) if not x.as_read.words]
    document.scan_pages.filter(pk__in=wordless).update(words=None, proposed=False)


def see_or_skip(files: list[bytes]) -> list[Page]:
    """A page that stops the reader goes to a person with no words, and the rest are still read."""
    for some in (files, files[:1]):
        with suppress(Refusal, subprocess.CalledProcessError):
            return see_apart(some)
    return [Page(1)]


def cut(document: Document, now: datetime) -> bool:
    """Once for each page, when all are read. Says whether the paper changed."""
    pages = list(document.scan_pages.all())
    if all(page.proposed for page in pages):
        return False
    scan = pages[0].scan
    starts = {paper[0] for paper in cutting.propose([page.as_read for page in pages])}
    kept = [page for page in pages if page.placed_by or not page.blank] or pages
    papers: list[list[ScanPage]] = []
    whose: set[int] = set()
    texts = [page.text for page in kept]
    for page, owners in zip(kept, matching.owners_of_pages(texts, scan.site_id), strict=True):
        anothers = whose and owners and not whose & owners
        if not papers or ((page.number in starts or anothers) and not page.joined):
            papers.append([])
            whose = set()
        papers[-1].append(page)
        whose |= owners
    turns = {page.number: page.turns or page.as_read.turns for page in kept}
    text = f"Cut a scan into {len(papers)} papers" if papers[1:] else "Tidied a paper's pages"
    plan = arranging.Plan(pages, papers, turns)
    changed = arranging.apply(scan, plan, text, actor=CASEBOARD, now=now)
    scan.pages.filter(pk__in=[page.pk for page in pages]).update(proposed=True)
    return changed


def known(document: Document) -> tuple[dict[int, Page], list[int]]:
    """The pages that need no second OCR, and those that a person turned, numbered as its file's."""
    words, turned = {}, []
    for number, page in enumerate(document.scan_pages.filter(words__isnull=False), 1):
        seen = page.as_read
        if seen.turns != page.turns:
            turned.append(number)
        elif seen.words or seen.blank:
            words[number] = replace(seen, number=number, turns=0)
    return words, turned
