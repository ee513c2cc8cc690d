"""Consent and "copy this message", on a card or on the household's page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from caseboard.pages.access import actor, needs, visible
from caseboard.pages.cards import swap
from caseboard.pages.households.addresses import address
from cases.ledger import changes
from cases.lib.languages import language_name
from cases.lib.refusal import Refusal
from cases.messages import composing, consent, contacts, ladder
from cases.messages.owed import owed_by
from cases.models import Enrollment, Household, Role

ANSWERS = {"yes": True, "no": False}


def check_number(request: HttpRequest, household: Household) -> None:
    """A yes, or "wrong number", is about the number that the page showed."""
    if request.POST.get("phone", household.phone) != household.phone:
        raise Refusal(f"Not saved: their number has changed. {changes.latest(household)}")


def _record(request: HttpRequest, household: Household) -> None:
    check_number(request, household)
    asked = ("texts", "email", "may_name")
    said = {name: ANSWERS.get(request.POST.get(name, "")) for name in asked}
    now = timezone.now()
    consent.record(household, **said, actor=actor(request), now=now)
    ladder.climb_one(household.pk, now)


@require_POST
def consent_on_card(request: HttpRequest, pk: int) -> HttpResponse:
    _record(request, visible(request, Enrollment, pk).household)
    return swap(request, pk, said="Their answer is recorded.")


@require_POST
def consent_of_household(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    _record(request, household)
    messages.success(request, "Their answers are recorded.")
    return redirect(address(household, "messages"))


@require_GET
@needs(Role.CASEWORKER)
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    row, now = visible(request, Enrollment, pk), timezone.now()
    household = row.household
    owed = owed_by(household, now)
    parts = [composing.request(household, owed, "ask", "", now)] if owed.items else []
    parts += [composing.interview(household, owed.voice, day, [], "") for day in owed.interviews]
    context = {
        "row": row,
        "text": "\n\n".join(parts),
        "voice": owed.voice,
        "speaks": language_name(owed.voice.wanted),
        "on_card": bool(request.headers.get("HX-Request")),
    }
    template = "outreach/copy.html" if context["on_card"] else "outreach/copy_page.html"
    return render(request, template, context)


@require_POST
def contact_on_card(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Enrollment, pk).household
    check_number(request, household)
    happened = request.POST.get("outcome", "")
    contacts.log_contact(household, happened, actor=actor(request), now=timezone.now())
    return swap(request, pk, said="Recorded.")
