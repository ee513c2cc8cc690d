"""Reading the answers over and signing the prefilled forms, behind a second fact."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from caseboard.pages.interview import reviewing
from caseboard.pages.portal import interview, unlocking
from caseboard.pages.portal.views import after
from caseboard.pages.portal.visit import View, Visit, by_link
from caseboard.pages.portal.words import FAULTS
from cases.interview import progress as interviews
from cases.interview import scope
from cases.ledger import standing
from cases.ledger.casefile import Case
from cases.messages.portal import signing
from cases.messages.portal.calls import HOUSEHOLD
from cases.packets.agency_forms import prefill


def behind_second_fact(view: Callable[[Visit, Case], HttpResponse]) -> View:
    def guarded(visit: Visit, program: str) -> HttpResponse:
        due = scope.due(standing.household_cases(visit.link.household_id, visit.now))
        if (case := signing.case_of(due, program)) is None:
            return redirect(visit.link)
        return unlocking.guard(
            visit,
            lambda: view(visit, case),
            opened="the form to sign",
            about=case.enrollment,
            start=reverse("household_sign", args=[visit.link.token, program]),
        )

    return by_link(guarded)


@by_link
def review(visit: Visit) -> HttpResponse:
    return unlocking.guard(visit, lambda: _review(visit), opened=interview.OPENED)


@behind_second_fact
def sign(visit: Visit, case: Case) -> HttpResponse:
    """One program's form alone."""
    return _review(visit, case.enrollment.program)


def _review(visit: Visit, program: str = "") -> HttpResponse:
    household, posted = visit.link.household, visit.request.POST
    outcome = reviewing.end(household, program, posted, HOUSEHOLD, visit.now)
    if outcome in reviewing.ENDED:
        return after(visit, outcome)
    progress = interviews.of(household, visit.now)
    if outcome == "not_offered" or not progress.cases:
        return redirect(visit.link)
    faults = [("", FAULTS[outcome])] if outcome else []
    shown = reviewing.last_page(progress, program, posted)
    return visit.show("sign", 400 if outcome else 200, faults=faults, **shown)


@behind_second_fact
def form_pdf(visit: Visit, case: Case) -> HttpResponse:
    said = interviews.of(visit.link.household, visit.now).said
    data = prefill.hand_out(case, "form", actor=HOUSEHOLD, now=visit.now, said=said)
    return HttpResponse(data, content_type="application/pdf")
