"""The call list, and the panel that it shares with a card."""

from datetime import date
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget

from caseboard.pages import cards
from caseboard.pages.access import actor, needs, visible
from caseboard.pages.outreach.cards import check_number
from caseboard.pages.paging import paged
from cases.decisions import call_outcomes
from cases.decisions.call_outcomes import INTERVIEW, RENEWED, SENT, VISIT
from cases.ledger import catching_up
from cases.ledger.doubts import Unsure
from cases.lib.refusal import Refusal
from cases.lib.values import parse_date
from cases.messages import calls
from cases.messages.letters import print_letters
from cases.models import Contact, Household, Role

PAGE = 25


def _panels(request: HttpRequest, ids: list[int]) -> list[dict[str, Any]]:
    today, may_decide = timezone.localdate(), actor(request).may(Role.CASEWORKER)
    return [
        {
            "call": call,
            "household": call.household,
            "is_due": call.plan is not None and call.plan.is_due(today),
            "why": calls.sentence(call.plan.why) if call.plan else "",
            "seen": call_outcomes.version(call),
            "may_decide": may_decide,
            "sent": call_outcomes.programs(call.cases, SENT) if may_decide else [],
            "renewed": call_outcomes.programs(call.cases, RENEWED) if may_decide else [],
            "undoable": call.last if call.last and call.last.on == today else None,
        }
        for call in calls.calls_to(ids, today)
    ]


@require_GET
def call_list(request: HttpRequest) -> HttpResponse:
    catching_up.catch_up_briefly(timezone.now())
    page = paged(request, calls.households_to_call(actor(request)), PAGE)
    context = {"page": page, "panels": _panels(request, list(page)), "today": timezone.localdate()}
    return render(request, "outreach/calls.html", context)


@require_GET
def panel(request: HttpRequest, pk: int) -> HttpResponse:
    return _draw(request, visible(request, Household, pk), on_list=False)


def _draw(request: HttpRequest, home: Household, *, on_list: bool, **more: Any) -> HttpResponse:
    [found] = _panels(request, [home.pk])
    template = "call.html" if on_list else "call_panel.html"
    if not request.headers.get("HX-Request"):
        template, on_list = "call_page.html", True
    return render(request, f"outreach/{template}", {"panel": found, "on_list": on_list, **more})


def _day(request: HttpRequest, name: str) -> date | None:
    typed = request.POST.get(name, "").strip()
    return parse_date(typed) if typed else None


def _record(request: HttpRequest, household: Household, happened: str) -> Contact:
    posted = request.POST
    check_number(request, household)
    dated = [int(x[5:]) for x in posted if x.startswith("ends-") and _is_id(x[5:])]
    ends = {pk: day for pk in dated if (day := _day(request, f"ends-{pk}"))}
    ticked = {int(x) for x in posted.getlist(happened) if _is_id(x)} | ends.keys()
    visit = _day(request, "on")
    if (visit and happened != VISIT) or (ends and happened != RENEWED):
        raise Refusal("Not saved. You typed a date: press the button beside it, or clear it.")
    return call_outcomes.record(
        household,
        happened,
        actor=actor(request),
        now=timezone.now(),
        cases=ticked,
        ends=ends,
        on=visit,
        agreed="agreed" in posted,
        seen=posted.get("seen"),
        sure=posted.get("sure", ""),
    )


def _is_id(text: str) -> bool:
    return text.isdecimal() and len(text) < 18


@require_POST
def outcome(request: HttpRequest, pk: int) -> HttpResponse:
    household, happened = visible(request, Household, pk), request.POST.get("outcome", "")
    try:
        contact = _record(request, household, happened)
    except Refusal as refusal:
        return _not_saved(request, household, refusal)
    if happened != INTERVIEW:
        return _saved(request, household, f"{contact.text}.")
    interview = reverse("interview", args=[pk])
    by_htmx = request.headers.get("HX-Request")
    return HttpResponseClientRedirect(interview) if by_htmx else redirect(interview)


@require_POST
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    contact = visible(request, Contact, pk)
    call_outcomes.undo(pk, actor=actor(request), now=timezone.now())
    return _saved(request, contact.household, f"Undid “{contact.text}”.")


def _saved(request: HttpRequest, household: Household, said: str) -> HttpResponse:
    if "on_list" not in request.POST and request.headers.get("HX-Request"):
        return cards.swap_household(request, household.pk, said=said)
    if request.headers.get("HX-Request"):
        return _draw(request, household, on_list=True, said=said)
    messages.success(request, f"{household.name}: {said}")
    return redirect("calls")


def _not_saved(request: HttpRequest, household: Household, refusal: Refusal) -> HttpResponse:
    """The fresh panel, with what she ticked and typed."""
    if "seen" not in request.POST:
        raise refusal
    warning = str(refusal) if isinstance(refusal, Unsure) else ""
    problem = f"Not saved yet. {warning}" if warning else str(refusal)
    on_list = "on_list" in request.POST
    kept = {"problem": problem, "warning": warning, "typed": request.POST}
    response = _draw(request, household, on_list=on_list, **kept)
    place = f"#call-{household.pk}" if on_list else f"#call-panel-{household.pk}"
    return reswap(retarget(response, place), "outerHTML")


def _pdf(data: bytes, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'inline; filename="{name}"', "Cache-Control": "no-store"}
    return HttpResponse(data, content_type="application/pdf", headers=headers)


@require_GET
@needs(Role.CASEWORKER)
def letter(request: HttpRequest, pk: int) -> HttpResponse:
    one = [visible(request, Household, pk)]
    return _pdf(print_letters(one, actor=actor(request), now=timezone.now()), "letter.pdf")


@require_GET
@needs(Role.CASEWORKER)
def letters(request: HttpRequest) -> HttpResponse:
    ids = list(paged(request, calls.households_to_call(actor(request)), PAGE))
    found = Household.objects.select_related("site").in_bulk(ids)
    data = print_letters((found[pk] for pk in ids), actor=actor(request), now=timezone.now())
    return _pdf(data, "letters.pdf")
