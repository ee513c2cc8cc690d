"""The Inbox: dropping in many files, and the papers and texts that wait for a person."""

from collections.abc import Iterable

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.views.decorators.http import require_GET
from django_htmx.http import HttpResponseStopPolling, trigger_client_event

from caseboard.pages import sites
from caseboard.pages.access import actor, visible
from caseboard.pages.outreach import texts
from caseboard.pages.paging import paged
from caseboard.pages.reading import panels
from caseboard.pages.sharing import panels as sharing
from caseboard.serving import LARGEST_REQUEST
from cases.ledger.actors import Actor
from cases.lib.refusal import Refusal
from cases.models import Household, Proposal
from cases.models.readings import UNREAD
from cases.papers.limits import MAX_SCAN_BYTES, MAX_SCAN_PAGES
from cases.papers.mailroom import pile, scan_progress
from cases.papers.mailroom.checking import KEPT_ASIDE
from cases.papers.mailroom.receiving import one_paper, receive
from cases.papers.reading.reader import ocr_installed


def mail(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _take_in(request)
        return redirect("mail")
    return inbox(request, papers_key="page", texts_key="texts")


def inbox(request: HttpRequest, papers_key: str, texts_key: str) -> HttpResponse:
    who = actor(request)
    page = paged(request, pile.unchecked(who), 50, papers_key)
    hints = likeliest(page, who)
    context = {
        "page": page,
        "papers_key": papers_key,
        "papers": [(paper, hints.get(paper.pk)) for paper in page],
        "scans": scan_progress.worth_showing(who),
        "mail": pile.summary(who),
        "aside": paged(request, pile.aside(who), 20, "aside"),
        "ocr_installed": ocr_installed(),
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "most_bytes": LARGEST_REQUEST,
        "scan_megabytes": MAX_SCAN_BYTES // 2**20,
        "scan_pages": MAX_SCAN_PAGES,
        "kept_days": KEPT_ASIDE.days,
        **sharing.for_mail(request),
        **texts.for_inbox(request, texts_key),
    }
    return render(request, "reading/mail.html", context)


def likeliest(papers: Iterable[Proposal], who: Actor) -> dict[int, tuple[Household, str]]:
    """For each paper's key, the household that fits it best, and why."""
    first = {paper.pk: paper.matches[0] for paper in papers if paper.matches}
    homes = Household.objects.visible_to(who).in_bulk([pk for pk, _ in first.values()])
    return {paper: (homes[pk], why) for paper, (pk, why) in first.items() if pk in homes}


def _take_in(request: HttpRequest) -> None:
    """Each paper stands alone: a bad one is named, and the rest are kept."""
    who, uploads, added = actor(request), request.FILES.getlist("files"), []
    poor = "keep_poor" in request.POST
    together = "one_paper" in request.POST and len(uploads) > 1
    if not uploads:
        messages.error(request, "Choose the files first.")
    for pages in [uploads] if together else [[upload] for upload in uploads]:
        files = ((page.read(MAX_SCAN_BYTES + 1), page.name or "") for page in pages)
        try:
            if together:
                data, name = one_paper(files, keep_poor=poor), f"{pages[0].name} and more"
            else:
                data, name = next(files)
            document = receive(
                data,
                name,
                site=sites.chosen_or_own(request),
                actor=who,
                now=timezone.now(),
                source="in the mail",
                keep_poor=poor,
                uncut=together,
                days_post=True,
            )
            added.append(document.pages)
        except Refusal as refusal:
            messages.error(request, f"Not added. {refusal}")
    if added:
        what = "paper" if together or max(added) == 1 else "file"
        messages.success(request, f"Added {len(added)} {what}{pluralize(added)}.")


@require_GET
def household_papers(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    context = {"household": household, **panels.for_household(request, household)}
    return render(request, "reading/on_household.html", context)


@require_GET
def household_progress(request: HttpRequest, pk: int) -> HttpResponse:
    """A card asks until its household's papers are read, and is then drawn again."""
    papers = pile.unchecked(actor(request)).filter(
        document__household=visible(request, Household, pk)
    )
    if papers.filter(state__in=UNREAD).exists():
        return HttpResponse(status=204)
    return trigger_client_event(HttpResponseStopPolling(), f"household-{pk}", {"target": "body"})
