"""“Is this still right?”, on the household's page."""

from django.http import HttpResponse
from django.shortcuts import redirect

from caseboard.pages.portal import change_words, unlocking
from caseboard.pages.portal.visit import Visit, by_link
from caseboard.pages.portal.words import FAULTS
from cases.interview import progress as interviews
from cases.office.interview import screens

OPENED = "“Is this still right?”"


@by_link
def resume(visit: Visit) -> HttpResponse:
    return unlocking.guard(visit, lambda: _onward(visit), opened=OPENED)


def _onward(visit: Visit) -> HttpResponse:
    progress = interviews.of(visit.link.household, visit.now)
    if not progress.cases:
        return redirect(visit.link)
    if progress.to_answer:
        return redirect("household_topic", visit.link.token, progress.to_answer[0])
    return redirect("household_review", visit.link.token)


@by_link
def topic(visit: Visit, topic: str) -> HttpResponse:
    return unlocking.guard(visit, lambda: _topic(visit, topic), opened=OPENED)


def _topic(visit: Visit, topic: str) -> HttpResponse:
    posted = visit.request.POST if "seen" in visit.request.POST else None
    if (form := screens.take(visit.link.household, topic, posted, visit.now)) is None:
        return _onward(visit)
    fault = "stale" if form.is_stale else "fix" if form.errors else ""
    change_words.reword_errors(form)
    faults = [("", FAULTS[fault])] if fault else []
    return visit.show("topic", 400 if fault else 200, form=form, faults=faults)
