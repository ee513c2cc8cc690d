"""A scan's pages as thumbnails, where a click cuts, joins, turns or drops."""

import io
from dataclasses import dataclass, field

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET
from django_htmx.http import HttpResponseClientRedirect

from caseboard.pages.access import actor, visible
from caseboard.pages.reading.mail import likeliest
from cases.ledger.actors import Actor
from cases.ledger.audit import log, looks
from cases.lib import storage
from cases.lib.refusal import Refusal
from cases.models import Household, Proposal, Scan
from cases.papers.mailroom import checking, page_acts, pile, scan_progress, scans
from cases.papers.mailroom.page_acts import Spot
from cases.papers.reading.files import turned
from cases.papers.reading.pdfs import pdf_picture
from cases.papers.reading.reader import ocr_installed

SMALL, LARGE = 440, 1600  # pixels on the long side


@dataclass
class Row:
    """A paper, with the pages that are left out in it or after it."""

    paper: Proposal | None
    hint: tuple[Household, str] | None
    spots: list[Spot] = field(default_factory=list)


def scan(request: HttpRequest, pk: int) -> HttpResponse:
    who, now, said, problem = actor(request), timezone.now(), "", ""
    if not Scan.objects.filter(pk=pk).exists():
        return _finished(request)
    found = visible(request, Scan, pk)
    if request.method == "POST":
        try:
            said = _act(request, found)
        except Refusal as refusal:
            problem = str(refusal)
    if not (counted := scan_progress.with_counts(who).filter(pk=pk).first()):
        return _finished(request)
    rows = _rows(found, who)
    papers = [row.paper for row in rows if row.paper]
    if request.method == "GET" and not request.headers.get("HX-Request"):
        homes = {paper.document.household for paper in papers}
        events = [log.event_about(x, "viewed", "Viewed the pages of a scan") for x in homes]
        looks.record_many(events, actor=who, now=now)
    context = {
        "scan": counted,
        "rows": rows,
        "first": next((paper for paper in papers if not paper.pending), None),
        "being_read": any(paper.pending for paper in papers),
        "said": said,
        "refused": problem,
        "ocr_installed": ocr_installed(),
    }
    return render(request, "reading/scan.html", context)


def _act(request: HttpRequest, found: Scan) -> str:
    act, number, seen = (*request.POST.get("act", "").split(":"), "", "")[:3]
    page = int(number) if number.isdecimal() and len(number) < 5 else 0
    return page_acts.do(found, act, page, seen, actor=actor(request), now=timezone.now())


def _finished(request: HttpRequest) -> HttpResponse:
    messages.success(request, "Every page of that scan has been placed.")
    if request.headers.get("HX-Request"):
        return HttpResponseClientRedirect(reverse("mail"))
    return redirect("mail")


def _rows(found: Scan, who: Actor) -> list[Row]:
    spots = page_acts.spots(list(scans.pages_of(found)))
    papers = pile.unchecked(who).in_bulk({spot.page.document_id for spot in spots} - {None})
    hints = likeliest(papers.values(), who)
    rows: dict[int | None, Row] = {}
    key = next((spot.page.document_id for spot in spots if spot.page.document_id), None)
    for spot in spots:
        key = spot.page.document_id or key
        rows.setdefault(key, Row(papers.get(key), hints.get(key or 0))).spots.append(spot)
    return list(rows.values())


def cut_document(request: HttpRequest, pk: int) -> HttpResponse:
    """From a paper to its pages. One that has no scan yet is taken apart, and read again."""
    proposal = visible(request, Proposal, pk)
    if request.method == "POST" and not scans.scan_of(proposal.document):
        scans.take_apart(proposal.document)
        if scans.scan_of(proposal.document):
            checking.read_again(proposal, actor=actor(request), now=timezone.now())
    if found := scans.scan_of(proposal.document):
        return redirect(f"{found.get_absolute_url()}#paper-{pk}")
    return redirect("check_document", pk)


@require_GET
def picture(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """A thumbnail is as the page was scanned, so that turning it fetches nothing."""
    page = scans.pages_of(visible(request, Scan, pk)).filter(number=number).first()
    if page is None:
        raise Http404
    data, file = storage.read(page.file, page.sha256, f"page {number}"), io.BytesIO()
    large = "large" in request.GET
    image = (
        turned(pdf_picture(data, 1, LARGE), page.turns) if large else pdf_picture(data, 1, SMALL)
    )
    image.save(file, "JPEG", quality=80)
    return HttpResponse(file.getvalue(), content_type="image/jpeg")
