"""“File it online”: what to type into a portal, what to upload, and the number that it gives."""

import io

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from caseboard.pages.access import actor, needs, visible
from caseboard.pages.cards import swap
from cases.decisions import answering, confirmations, menu
from cases.interview import copy_sheet
from cases.interview.copy_sheet import Part, Value
from cases.ledger import catching_up
from cases.ledger.statements import latest_answers
from cases.lib.refusal import Refusal
from cases.models import Decision, Enrollment, Role
from cases.office import board
from cases.office.board import Card
from cases.packets import portal_files
from cases.papers.sharing import looking
from cases.rules import filing_places
from cases.rules.kinds import PORTAL
from cases.rules.verdict import digest


def _card(request: HttpRequest, pk: int) -> Card:
    """Members who share a card are filed for together, on the first one's."""
    home = visible(request, Enrollment, pk).household
    catching_up.catch_up_briefly(timezone.now(), home.enrollments.all())
    looking.look_at(home.documents.filter(withdrawn=False), timezone.now())
    lead = home.enrollments.values_list("lead", flat=True).get(pk=pk)
    return board.cards([lead or pk], timezone.localdate())[0]


def _parts(card: Card) -> list[Part]:
    rows, verdict = (card.row, *card.members), card.case.verdict
    numbers = [Value("Case number", card.row.case_number)]
    if len({row.case_number for row in rows}) > 1:
        numbers = [
            Value(f"Case number, {x.member or x.household.name}", x.case_number) for x in rows
        ]
    asked = verdict.request
    return [
        *copy_sheet.parts(latest_answers(card.row.household), card.row.program, numbers),
        *copy_sheet.to_say("Changes to report", "Change", verdict.changes),
        *(
            copy_sheet.to_say(asked.title, "In words", [" ".join(asked.paragraphs)])
            if asked
            else ()
        ),
    ]


@needs(Role.CASEWORKER)
def sheet(request: HttpRequest, pk: int) -> HttpResponse:
    card, problem, typed = _card(request, pk), "", request.POST.get("confirmation", "")
    if request.method == "POST":
        try:
            _file(request, card, typed)
            number = f" Confirmation {typed.strip()}." if typed.strip() else ""
            messages.success(request, f"Filed online for {card.row.household.name}.{number}")
            return redirect("board")
        except Refusal as refusal:
            card, problem = _card(request, pk), str(refusal)
    if not card.files_online:
        kept = f" You had typed {typed[:200]}." if typed else ""
        messages.error(request, (problem or "This case is not ready to file now.") + kept)
        return redirect("card", pk)
    case, parts = card.case, _parts(card)
    context = {
        "card": card,
        "household": card.row.household,
        "parts": parts,
        "shown": digest(parts),
        "uploads": portal_files.uploads(case, card.packet),
        "portal": filing_places.portal(case.facts.program, case.today, case.facts.pack),
        "problem": problem,
        "typed": typed,
    }
    return render(request, "online/sheet.html", context)


def _file(request: HttpRequest, card: Card, number: str) -> None:
    posted, who, now = request.POST, actor(request), timezone.now()
    if posted.get("shown") != digest(_parts(card)):
        raise answering.changed(card.row, "since you copied from it")
    values = {"how": "online", "confirmation": number, PORTAL: "yes"}
    if asked := posted.get("decision", ""):
        own = Decision.objects.filter(enrollment__household=card.row.household_id)
        known = {str(pk): pk for pk in own.values_list("pk", flat=True)}
        if asked not in known:
            raise answering.changed(card.row, "since you opened it")
        answering.answer(known[asked], "filed", values, actor=who, now=now, ask=True)
    else:
        menu.act(card.row.pk, "filed", values, actor=who, now=now, seen=posted.get("seen", ""))


def _send(file: portal_files.File) -> FileResponse:
    return FileResponse(io.BytesIO(file.data), as_attachment=True, filename=file.name)


@require_GET
@needs(Role.CASEWORKER)
def one_file(request: HttpRequest, pk: int, document: int, part: int) -> FileResponse:
    card = _card(request, pk)
    found = portal_files.uploads(card.case, card.packet, only=document)
    if not (found and 1 <= part <= len(found[0].files)):
        raise Http404
    who, now = actor(request), timezone.now()
    return _send(portal_files.hand_out(card.case, found[0], part, actor=who, now=now))


@require_GET
@needs(Role.CASEWORKER)
def all_files(request: HttpRequest, pk: int) -> FileResponse:
    card = _card(request, pk)
    if not (found := portal_files.uploads(card.case, card.packet)):
        raise Http404
    return _send(portal_files.zipped(card.case, found, actor=actor(request), now=timezone.now()))


@require_POST
@needs(Role.CASEWORKER)
def confirmation(request: HttpRequest, pk: int) -> HttpResponse:
    row, number = visible(request, Decision, pk).enrollment_id, request.POST.get("number", "")
    try:
        seen = request.POST.get("seen")
        confirmations.record(pk, number, actor=actor(request), now=timezone.now(), seen=seen)
    except answering.Outdated as refusal:
        return swap(request, row, problem=f"{refusal} You had typed {number}.")
    return swap(request, row, said=f"Confirmation {number} is saved." if number else "Saved.")
