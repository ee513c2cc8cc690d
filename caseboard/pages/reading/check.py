"""One paper beside what was read from it, to be confirmed or corrected in one step."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRefresh

from caseboard.pages.access import actor, needs, visible
from caseboard.pages.reading import marks, offers, onward
from caseboard.pages.reading.forms import CheckForm, read_from
from cases.ledger import households
from cases.ledger.audit import looks
from cases.lib import storage
from cases.lib.refusal import Refusal
from cases.models import Household, Proposal, Role
from cases.models.readings import UNCHECKED
from cases.papers.letter_details import NoticeDetails
from cases.papers.mailroom import checking, pile, scans
from cases.papers.mailroom.arranging import PagesChanged
from cases.papers.reading.reader import ocr_installed, page_image
from cases.rules.days import spell
from cases.rules.names import DOCUMENT_KINDS, PROGRAMS

MOST_FOUND = 8
# The field that each kind of letter is sent to give.
MAIN_DATE = {"interview": "interview_on", "approval": "ends"}
MAIN_DATE |= dict.fromkeys(("renewal", "proofs", "interim", "shutoff"), "due")


def check(request: HttpRequest, pk: int) -> HttpResponse:
    proposal, now = visible(request, Proposal, pk), timezone.now()
    document = proposal.document
    if proposal.state == Proposal.State.ASIDE:
        messages.warning(request, f"{proposal.closed_by} discarded that paper. It is listed below.")
        return redirect(reverse("mail", query={"aside": 1}))
    if proposal.state not in UNCHECKED:
        said = f"{proposal.closed_by} has dealt with that paper, so this is what comes next."
        messages.warning(request, said)
        return onward.go(request, document.household)
    if "skip" in request.GET:
        return onward.go(request, None, past=pk)
    if _was_recut(request, proposal):  # so what she typed may be from another paper's page
        messages.warning(request, "Not confirmed: its pages have been changed. Check it again.")
        return redirect(onward.check_url(request, pk))
    asked = request.POST if request.method == "POST" else request.GET
    household = _chosen(request, asked.get("household")) or document.household
    suggested = pile.suggested(proposal, actor(request))
    # What she sends is never added to: a household is only proposed on the page.
    by_name = _only_fit(suggested) if request.method == "GET" and not document.household else None
    household = household or by_name
    doubts = pile.doubts_of_anyones(proposal)
    if household:
        doubts = list(pile.doubts(proposal, household, timezone.localdate(now)))
    grave = proposal.scam or any(doubt.grave for doubt in doubts)
    blocked = any(doubt.blocks for doubt in doubts)
    form = CheckForm(request.POST or None, proposal, household, grave and not blocked)
    if form.is_valid() and household:
        try:
            return _confirm(request, proposal, household, form)
        except Refusal as refusal:
            form.refuse(refusal)
    if request.method == "GET" and not request.headers.get("HX-Request"):
        text = "Viewed an unchecked paper"
        looks.record(document.household, text, actor=actor(request), now=now, document=pk)
    context = {
        "proposal": proposal,
        "document": document,
        "form": form,
        "household": household,
        "candidates": _candidates(request, proposal, household, suggested),
        "by_name": by_name,
        "by_name_why": by_name and suggested[0][1],
        "doubts": doubts,
        "waiting": proposal.pending and "by_hand" not in request.GET and not form.is_bound,
        "ocr_installed": ocr_installed(),
        "needs_cutting": blocked or checking.is_too_long(document),
        "left": pile.unchecked(actor(request)).count(),
    }
    return render(
        request, "reading/check.html", context | _evidence(proposal, form) | _pages(proposal)
    )


def _chosen(request: HttpRequest, pk: str | None) -> Household | None:
    is_key = pk and pk.isdecimal() and len(pk) < 18
    return visible(request, Household, int(pk or 0)) if is_key else None


def _only_fit(suggested: list[tuple[Household, str]]) -> Household | None:
    """The likeliest, if it fits by name and no other fits as well."""
    reasons = [why for _, why in suggested]
    rivals = {"name": ("name", "name and address"), "name and address": ("name and address",)}
    if not reasons or reasons[0] not in rivals:
        return None
    return None if any(why in rivals[reasons[0]] for why in reasons[1:]) else suggested[0][0]


def _candidates(
    request: HttpRequest,
    proposal: Proposal,
    chosen: Household | None,
    suggested: list[tuple[Household, str]],
) -> list[tuple[Household, str]]:
    found = {home: "" for home in (proposal.document.household, chosen) if home}
    found |= dict(suggested)
    if words := request.GET.get("q", "").strip():
        everyone = Household.objects.visible_to(actor(request)).order_by("last_name", "pk")
        for home in households.search(everyone, words)[:MOST_FOUND]:
            found.setdefault(home, "")
    return list(found.items())


def _evidence(proposal: Proposal, form: CheckForm) -> dict[str, Any]:
    sheets, by_field = marks.lay_out(proposal)
    field_of = {key: name for name, keys in read_from(proposal.reading).items() for key in keys}
    cautions = [(field_of.get(x.key or ""), x.message) for x in proposal.reading.warnings]
    if proposal.said_kind not in ("", form.initial["kind"]):
        cautions.append(("kind", f"It was sent as: {DOCUMENT_KINDS[proposal.said_kind]}."))
    if "likely_proofs" in proposal.reading.values and "asks" not in dict(cautions):
        cautions.append(("asks", "This list may be wrong or incomplete. Check it by the letter."))
    main = MAIN_DATE.get(form.initial["letter"])
    if main and not form.initial.get(main) and main not in dict(cautions):
        cautions.append((main, "None was read. Look for it on the paper."))
    rows = [
        {
            "field": form[name],
            "marks": by_field.get(name, []),
            "cautions": [message for about, message in cautions if about == name],
            "offers": offers.for_field(proposal.reading, name),
            "usual_in": offers.usual_in(name),
        }
        for name in form.fields
        if name not in ("members", "another", "overruled", "sure")
    ]
    general = [message for about, message in cautions if about is None]
    return {"sheets": sheets, "rows": rows, "cautions": general}


def _pages(proposal: Proposal) -> dict[str, Any]:
    document, scan = proposal.document, scans.scan_of(proposal.document)
    unread = document.pages - sum(bool(page.text) for page in proposal.reading.pages)
    return {
        "scan": scan,
        "left_out": scans.left_out_around(scan, document) if scan else [],
        "unread": unread if document.pages > 1 else 0,
    }


def _was_recut(request: HttpRequest, proposal: Proposal) -> bool:
    return request.POST.get("seen", proposal.document.sha256) != proposal.document.sha256


def _confirm(
    request: HttpRequest, proposal: Proposal, household: Household, form: CheckForm
) -> HttpResponse:
    details = form.details()
    following = checking.confirm(
        proposal,
        household,
        details,
        actor=actor(request),
        now=timezone.now(),
        another=form.cleaned_data["another"],
        **form.asking(),
    )
    said = f"Confirmed, and added to the file of {household.name}."
    if isinstance(details, NoticeDetails) and details.kind == "approval" and details.ends:
        said += f" {PROGRAMS[details.program]} is approved through {spell(details.ends)}."
    messages.success(request, said)
    if following:
        return redirect(onward.check_url(request, following.pk))
    return onward.go(request, household)


@require_POST
@needs(Role.CASEWORKER)
def set_aside(request: HttpRequest, pk: int) -> HttpResponse:
    proposal = visible(request, Proposal, pk)
    if _was_recut(request, proposal):
        raise PagesChanged
    checking.set_aside(proposal, actor=actor(request), now=timezone.now())
    messages.success(request, "Discarded. You can put it back from the Inbox.")
    return onward.go(request, proposal.document.household)


@require_POST
def read_again(request: HttpRequest, pk: int) -> HttpResponse:
    proposal, kind = visible(request, Proposal, pk), request.POST.get("kind", "")
    checking.read_again(proposal, kind, actor=actor(request), now=timezone.now())
    return redirect(onward.check_url(request, pk))


@require_GET
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    pending = visible(request, Proposal, pk).pending
    return HttpResponse(status=204) if pending else HttpResponseClientRefresh()


@require_GET
def page(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    proposal = visible(request, Proposal, pk)
    document = proposal.document
    if proposal.state not in UNCHECKED:
        raise Http404  # a checked paper is opened whole, and that is recorded
    turns = dict(enumerate(proposal.reading.turns, 1)).get(number, 0)
    # A page's own file is quicker to open than a whole day's scan.
    if 0 < number <= document.pages and scans.scan_of(document):
        leaf = document.scan_pages.defer("words")[number - 1]
        data, number, turns = (
            storage.read(leaf.file, leaf.sha256, "this page"),
            1,
            turns + leaf.turns,
        )
    else:
        data = storage.read(document.file, document.sha256, "this paper")
    return HttpResponse(page_image(data, number, turns), content_type="image/jpeg")
