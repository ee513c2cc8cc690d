"""A card's addresses: looking at it, and the clicks on its lines."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from caseboard.pages import buttons, card_replies
from caseboard.pages.access import actor, needs, visible
from caseboard.pages.card_replies import card_context as card_context
from caseboard.pages.card_replies import swap as swap
from caseboard.pages.card_replies import swap_household as swap_household
from cases.decisions import answering, menu, together, undoing
from cases.ledger import catching_up, standing
from cases.ledger.doubts import Unsure
from cases.lib.refusal import Refusal
from cases.messages import notes
from cases.models import Decision, Enrollment, Role
from cases.office import board
from cases.rules.kinds import CHOICES, EVERYONE, MEMBERS, SURE, values_of


def _checked(request: HttpRequest, pk: int) -> int:
    household = visible(request, Enrollment, pk).household_id
    catching_up.catch_up_briefly(timezone.now(), Enrollment.objects.filter(household=household))
    return household


@require_GET
def card(request: HttpRequest, pk: int) -> HttpResponse:
    household = _checked(request, pk)
    home = card_replies.load(request, household, pk)
    response = card_replies.draw(request, home, pk)
    if "after" in request.GET and not home.busy:
        return card_replies.announce(response, household)
    return response


@require_GET
def more(request: HttpRequest, pk: int) -> HttpResponse:
    if not request.headers.get("HX-Request"):
        return card(request, pk)
    home = card_replies.load(request, _checked(request, pk), pk)
    return render(request, "board/card_more.html", card_replies.more_context(request, home, pk))


def _clicked(request: HttpRequest, row: Enrollment, give: Callable[..., object]) -> HttpResponse:
    posted, choice = request.POST, request.POST.get("choice", "")
    if choice not in CHOICES:
        raise Refusal("That is not a choice here. Reload the page.")
    keys = (*(value.key for value in CHOICES[choice].values), EVERYONE, SURE)
    values = {key: str(posted[key]) for key in keys if posted.get(key)}
    values |= {MEMBERS: ",".join(posted.getlist(MEMBERS))} if posted.get(MEMBERS) else {}
    if "picking" in posted and not any(key in posted for key in (EVERYONE, MEMBERS, buttons.ALIKE)):
        raise Refusal(
            "Not saved. Tick who moved." if choice == "moved_away" else "Tick who it is for."
        )
    notes.check(note := posted.get("note", ""))
    try:
        give(choice, values, actor=actor(request), now=timezone.now(), seen=posted.get("seen"))
    except (answering.Outdated, Unsure) as refusal:
        return _not_saved(request, row, choice, values, refusal)
    if note.strip():
        _save_note(request, row)
    noted = " Note saved." * bool(note.strip())
    response = swap(request, row.pk, said=f"{CHOICES[choice].done}.{noted}")
    response["X-Note-Saved"] = "yes"
    return response


def _not_saved(
    request: HttpRequest, row: Enrollment, choice: str, values: dict[str, str], refusal: Refusal
) -> HttpResponse:
    """The fresh card, with what she typed."""
    standing.reassess([row.household_id], timezone.now())
    home = card_replies.load(request, row.household_id, row.pk)
    [case] = board.cards([row.pk], timezone.localdate())
    shown, in_menu = buttons.lay_out(case)
    if (ticked := request.POST.getlist(buttons.ALIKE)) and (
        line := card_replies.line_of(home, row.pk)
    ):
        shown, in_menu = buttons.on_line(line), []
        values = values | {buttons.ALIKE: ",".join(ticked)}
    typed = [
        f"{x.label}: {values[x.key]}" for x in values_of(choice, row.program) if x.key in values
    ]
    if not (typed and (button := buttons.again([*shown, *in_menu], choice, values))):
        kept = f" You had typed {'; '.join(typed)}." if typed else ""
        return swap(request, row.pk, problem=f"{refusal}{kept}")
    warning = str(refusal) if isinstance(refusal, Unsure) else ""
    problem = f"Not saved yet. {warning}" if warning else str(refusal)
    again = {"button": button, "row": row, "seen": case.case.version, "warning": warning}
    return card_replies.draw(request, home, row.pk, problem=problem, again=again)


@require_POST
@needs(Role.CASEWORKER)
def answer(request: HttpRequest, pk: int) -> HttpResponse:
    row = _clicked_line(request, visible(request, Decision, pk))
    return _clicked(request, row, partial(menu.press, pk, card=row.pk))


def _clicked_line(request: HttpRequest, decision: Decision) -> Enrollment:
    """Members on one letter share a decision, and the click may be on any one's own page."""
    target = request.POST.get("card") or request.headers.get("HX-Target", "").removeprefix("card-")
    same_home = Enrollment.objects.filter(household=decision.enrollment.household_id)
    return {str(row.pk): row for row in same_home}.get(target, decision.enrollment)


@require_POST
@needs(Role.CASEWORKER)
def answer_alike(request: HttpRequest, pk: int) -> HttpResponse:
    """One click for a question that several of a household's programs ask."""
    row = visible(request, Enrollment, pk)
    own = Decision.objects.filter(enrollment__household=row.household_id)
    known = {str(each): each for each in own.values_list("pk", flat=True)}
    ids = [known[each] for each in request.POST.getlist(buttons.ALIKE) if each in known]

    def give(choice: str, values: dict[str, str], seen: str | None, **who: Any) -> None:
        together.answer_household(ids, choice, values, ask=seen is not None, **who)

    return _clicked(request, row, give)


@require_POST
@needs(Role.CASEWORKER)
def act(request: HttpRequest, pk: int) -> HttpResponse:
    return _clicked(request, visible(request, Enrollment, pk), partial(menu.act, pk))


@require_POST
@needs(Role.CASEWORKER)
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    decision = visible(request, Decision, pk)
    undoing.undo_click(pk, actor=actor(request), now=timezone.now())
    said = f"Undid “{decision.done}”."
    if not request.headers.get("HX-Request"):
        messages.success(request, said)
        return redirect(decision.enrollment.household)
    return swap(request, decision.enrollment_id, said=said)


def _save_note(request: HttpRequest, row: Enrollment) -> None:
    text, reached = request.POST.get("note", ""), "reached" in request.POST
    notes.add_note(row.household, text, reached=reached, actor=actor(request), now=timezone.now())


@require_POST
def note(request: HttpRequest, pk: int) -> HttpResponse:
    _save_note(request, visible(request, Enrollment, pk))
    return swap(request, pk, said="Note saved.")
