"""Asking for the second fact, before a page that shows or changes the household's details."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect

from caseboard.pages.portal.visit import Visit
from caseboard.pages.portal.words import FAULTS
from cases.ledger.audit import log
from cases.messages.portal import second_fact
from cases.messages.portal.calls import HOUSEHOLD
from cases.models import Enrollment

COOKIE = "caseboard_household"
UNLOCKED_FOR = timedelta(minutes=30)
Page = Callable[[], HttpResponse]


def is_unlocked(visit: Visit) -> bool:
    salt = visit.link.token
    return bool(visit.request.get_signed_cookie(COOKIE, None, salt=salt, max_age=UNLOCKED_FOR))


def guard(
    visit: Visit,
    page: Page,
    *,
    opened: str,
    about: Enrollment | None = None,
    start: str = "",
    otherwise: Page | None = None,
) -> HttpResponse:
    """`otherwise` serves a visitor who cannot be asked, and must show nothing on record.

    A form that outlasted the half hour is carried through the question, and then acted on.
    """
    request, link = visit.request, visit.link
    if is_unlocked(visit):
        return page()
    question = second_fact.question(link.household)
    typed = "".join(request.POST.getlist("answer"))[:100].strip()
    carried = [(name, value) for name, value in request.POST.items() if name != "answer"]
    if typed and question and second_fact.check(link, typed, visit.now):
        text = f"Opened {opened}"
        log.record(about or link.household, "viewed", text, actor=HOUSEHOLD, now=visit.now)
        return _unlocked(visit, page() if carried else redirect(start or request.path))
    is_locked = second_fact.is_locked(link)
    if otherwise and (is_locked or not question):
        return otherwise()
    if is_locked:
        return visit.show("unlock", 403)
    faults = [("", FAULTS["wrong"])] if typed else []
    status = 400 if typed else 200
    return visit.show("unlock", status, question=question, faults=faults, carried=carried)


def _unlocked(visit: Visit, response: HttpResponse) -> HttpResponse:
    response.set_signed_cookie(
        COOKIE,
        "open",
        salt=visit.link.token,
        max_age=UNLOCKED_FOR,
        path=visit.link.get_absolute_url(),
        secure=settings.CASEBOARD_URL.startswith("https:"),
        httponly=True,
        samesite="Lax",
    )
    return response
