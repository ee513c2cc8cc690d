"""One household: its programs, papers, letters and timeline."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from caseboard.pages import panels
from caseboard.pages.access import actor, visible
from caseboard.pages.cards import card_context
from caseboard.pages.paging import paged
from cases.ledger import catching_up
from cases.messages import notes
from cases.models import AuditEntry, Filing, Household, Notice, Renewal
from cases.models.households import RANK
from cases.office import board, household_cards
from cases.rules import fold

# Shown only when asked for. An answer shows as what it did, and refusals always show.
ROUTINE = ("tool", "viewed", "answered")


@require_GET
def page(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    catching_up.catch_up_briefly(timezone.now(), household.enrollments.all())
    ids = household.enrollments.order_by(*RANK).values_list("pk", flat=True)
    cards = sorted(board.cards(ids, timezone.localdate()), key=lambda c: bool(c.row.closed_on))
    entries = AuditEntry.objects.filter(chain__household=household).order_by("-at", "-pk")
    if "everything" not in request.GET:
        entries = entries.exclude(action__in=ROUTINE)
    last_answers = (card.case.last_answer for card in cards)
    own, titled = {"enrollment__household": household}, "enrollment__household"
    context = {
        "household": household,
        "documents": household.documents.order_by("withdrawn", "-added_at", "-pk"),
        "notices": Notice.objects.filter(**own).select_related(titled).reverse(),
        "filings": Filing.objects.filter(**own).select_related(titled, "packet").reverse(),
        "renewals": Renewal.objects.filter(**own).select_related(titled).order_by("-pk"),
        "removable": _removable(cards),
        "page": paged(request, entries, 30),
        "undoable": [last.pk for last in last_answers if last and not last.left_office],
        **card_context(request, cards),
        "home": household_cards.load([pk], timezone.localdate(), everything=True)[0],
        **panels.for_household(request, household, cards),
    }
    return render(request, "households/household.html", context)


def _removable(cards: list[board.Card]) -> set[UUID | None]:
    """Letters that are open, and an approval that nothing has come after."""
    letters = {notice.letter for card in cards for notice in card.case.letters}
    last = (x.case.record.set_by.get("ends") for x in cards)
    doubted = (entry for x in cards for entry in x.case.record.open(fold.DOUBTED))
    return letters | {entry.letter for entry in (*last, *doubted) if entry}


@require_POST
def note(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    text, reached = request.POST.get("note", ""), "reached" in request.POST
    notes.add_note(household, text, reached=reached, actor=actor(request), now=timezone.now())
    return redirect(household)
