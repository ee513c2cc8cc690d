"""The call list, and the panel that it shares with a card."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget

from caseboard.pages import cards
from caseboard.pages.access import actor, needs, visible
from caseboard.pages.outreach.cards import check_number
from caseboard.pages.outreach.panels import letters_to_mail
from caseboard.pages.paging import paged, worked_through
from cases.decisions import call_outcomes
from cases.decisions.call_outcomes import INTERVIEW, OF_CASES, RENEWED, SENT, VISIT
from cases.interview import scope
from cases.ledger import catching_up
from cases.ledger.doubts import Unsure
from cases.lib.refusal import Refusal
from cases.lib.values import parse_date
from cases.messages import calls, notes
from cases.messages.letters import AT_ONCE, mark_mailed, print_letters, to_write
from cases.models import Contact, Household, Role

PAGE = 25


def _panels(request: HttpRequest, ids: list[int], typed: QueryDict) -> list[dict[str, Any]]:
    today, may_decide = timezone.localdate(), actor(request).may(Role.CASEWORKER)

    def boxes(call: calls.Call, outcome: str) -> list[tuple[call_outcomes.Program, bool, str]]:
        """Each program that she may choose, as she last ticked and dated it."""
        offered = call_outcomes.programs(call.cases, outcome) if may_decide else []
        return [
            (x, str(x.id) in typed.getlist(outcome), typed.get(f"ends-{x.id}", "")) for x in offered
        ]

    return [
        {
            "call": call,
            "household": call.household,
            "is_due": call.plan is not None and call.plan.is_due(today),
            "why": calls.sentence(call.plan.why) if call.plan else "",
            "seen": call_outcomes.version(call),
            "may_decide": may_decide,
            "form_due": bool(scope.due(call.cases)),
            "sent": boxes(call, SENT),
            "renewed": boxes(call, RENEWED),
            "undoable": call.last if call.last and call.last.on == today else None,
        }
        for call in calls.calls_to(ids, today)
    ]


@require_GET
def call_list(request: HttpRequest) -> HttpResponse:
    catching_up.catch_up_briefly(timezone.now())
    page = worked_through(request, list(calls.households_to_call(actor(request))), PAGE)
    panels = _panels(request, page.ids, QueryDict())
    context = {"page": page, "panels": panels, "today": timezone.localdate()}
    return render(request, "outreach/calls.html", context | {"letters": letters_to_mail(request)})


@require_GET
def panel(request: HttpRequest, pk: int) -> HttpResponse:
    return _draw(request, visible(request, Household, pk), on_list=False)


def _draw(request: HttpRequest, home: Household, *, on_list: bool, **more: Any) -> HttpResponse:
    [found] = _panels(request, [home.pk], more.get("typed", QueryDict()))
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
    dated = _ids(name.removeprefix("ends-") for name in posted)
    ends = {pk: day for pk in dated if (day := _day(request, f"ends-{pk}"))}
    ticked = {*_ids(posted.getlist(happened))} or {*ends}
    visit = _day(request, "on")
    if (visit and happened != VISIT) or (ends and happened != RENEWED):
        raise Refusal("Not saved. You typed a date: press the button beside it, or clear it.")
    if ends.keys() - ticked:
        raise Refusal("Not saved. A program with a date is not ticked: tick it, or clear its date.")
    for other in OF_CASES.keys() - {happened}:
        if posted.getlist(other):
            raise Refusal(
                f"Not saved. You ticked a program under “{OF_CASES[other]}”: save that, or untick "
                "it. Each outcome is saved by itself."
            )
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


def _ids(texts: Iterable[str]) -> list[int]:
    return [int(text) for text in texts if text.isdecimal() and len(text) < 18]


@require_POST
def outcome(request: HttpRequest, pk: int) -> HttpResponse:
    household, happened = visible(request, Household, pk), request.POST.get("outcome", "")
    notes.check(note := request.POST.get("note", ""))
    try:
        contact = _record(request, household, happened)
    except Refusal as refusal:
        return _not_saved(request, household, refusal)
    if noted := bool(note.strip()):
        notes.add_note(household, note, reached=False, actor=actor(request), now=timezone.now())
    if happened != INTERVIEW:
        response = _saved(request, household, f"{contact.text}." + " Note saved." * noted)
        response["X-Note-Saved"] = "yes"
        return response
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


def _pdf(request: HttpRequest, households: list[Household], name: str) -> HttpResponse:
    data = print_letters(households, actor=actor(request), now=timezone.now())
    headers = {"Content-Disposition": f'inline; filename="{name}"', "Cache-Control": "no-store"}
    return HttpResponse(data, content_type="application/pdf", headers=headers)


@require_GET
@needs(Role.CASEWORKER)
def letter(request: HttpRequest, pk: int) -> HttpResponse:
    return _pdf(request, [visible(request, Household, pk)], "letter.pdf")


@require_GET
@needs(Role.CASEWORKER)
def letters(request: HttpRequest) -> HttpResponse:
    """Those that are to be mailed, or else one for everyone on a page of the call list."""
    who = actor(request)
    if "to_mail" in request.GET:
        ids = to_write(who, timezone.localdate())[:AT_ONCE]
    else:
        ids = list(paged(request, calls.households_to_call(who), PAGE))
    found = Household.objects.select_related("site").in_bulk(ids)
    return _pdf(request, [found[pk] for pk in ids], "letters.pdf")


@require_POST
@needs(Role.CASEWORKER)
def mailed(request: HttpRequest) -> HttpResponse:
    ids = _ids(request.POST.get("households", "").split(","))
    done = mark_mailed(ids, actor=actor(request), now=timezone.now())
    said = f"Marked {len(done)} as mailed." if done else ""
    if left := len(ids) - len(done):
        said += f" Not marked: {left} that had not been printed, or had been dealt with."
    return _letters_line(request, said.strip(), mailed=",".join(str(x.pk) for x in done))


@require_POST
@needs(Role.CASEWORKER)
def not_mailed(request: HttpRequest) -> HttpResponse:
    said = ["Undone."]
    for pk in _ids(request.POST.get("contacts", "").split(",")):
        contact = visible(request, Contact, pk)
        try:
            call_outcomes.undo(pk, actor=actor(request), now=timezone.now())
        except Refusal as refusal:
            said = [*said, f"{contact.household.name}: {refusal}"]
            said[0] = "Not all were undone."
    return _letters_line(request, " ".join(said))


def _letters_line(request: HttpRequest, said: str, mailed: str = "") -> HttpResponse:
    if not request.headers.get("HX-Request"):
        messages.info(request, said)
        return redirect("calls")
    context = {"letters": letters_to_mail(request), "letters_said": said, "mailed": mailed}
    return render(request, "outreach/call_letters.html", context)
