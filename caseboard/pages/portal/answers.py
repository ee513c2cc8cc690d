"""A household's answer to where things stand, and its correction."""

from datetime import date

from django.http import HttpResponse
from django.shortcuts import redirect

from caseboard.pages.portal.views import after, page
from caseboard.pages.portal.visit import Visit, by_link
from caseboard.pages.portal.words import FAULTS, TAPS
from cases.messages import hearing
from cases.messages.portal import answers
from cases.messages.understanding.folding import folded, latin
from cases.rules import said as words
from cases.rules.names import PROGRAMS

_REFUSED = {"day": 400, "program": 400, "stale": 409, "calls": 429, "too_many": 429, "settled": 200}


@by_link
def say(visit: Visit, said: str) -> HttpResponse:
    posted = visit.request.POST
    if visit.request.method != "POST" or said not in TAPS:
        return redirect(visit.link)
    programs = [x for x in PROGRAMS if x in posted.getlist("program")]
    on = _day(visit, posted.get("on", "")[:40])
    if said == words.INTERVIEW and on is None:
        ended = "day"
    elif said in words.CONFIRMED_AS and not programs:
        ended = "program"
    else:
        ended = answers.say(visit.link, said, on, programs, posted.get("seen", ""), visit.now)
    if said == words.LETTER and ended not in _REFUSED:
        return redirect(f"{visit.link.get_absolute_url()}#notice")
    return _reply(visit, ended, retry=said if ended in ("day", "program") else "")


@by_link
def take_back(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return redirect(visit.link)
    ids = [int(x) for x in visit.request.POST.getlist("word") if x.isdecimal() and len(x) < 18]
    return _reply(visit, answers.take_back(visit.link, ids, visit.now))


def _reply(visit: Visit, ended: str, retry: str = "") -> HttpResponse:
    if ended in _REFUSED:
        return page(visit, _REFUSED[ended], faults=[("", FAULTS[ended])], retry=retry)
    return after(visit, ended)


def _day(visit: Visit, typed: str) -> date | None:
    """An old phone has no date picker, so they may type it as they would in a text."""
    return hearing.calendar(visit.voice, visit.now).coming(latin(folded(typed)))
