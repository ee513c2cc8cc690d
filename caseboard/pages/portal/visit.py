"""The door to a household's page: its link is the only key, and opens that household alone."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import wraps
from typing import Any, cast

from django.contrib.auth.decorators import login_not_required
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt

from caseboard.pages.portal import their_language
from cases.lib import unwritable
from cases.lib.refusal import Refusal
from cases.messages.portal import limits, links
from cases.messages.voice import Voice
from cases.models import Link

View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class Visit:
    request: HttpRequest
    link: Link
    voice: Voice
    now: datetime
    own_voice: Voice | None = None  # theirs, even while they read the page in English

    def show(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        home = self.link.household
        context |= {"link": self.link, "site": home.site, "voice": self.voice}
        page = their_language.render(template, context, self.voice, self.own_voice or self.voice)
        response = HttpResponse(page, status=status)
        their_language.remember(self.request, response, self.link, self.voice)
        return response


def by_link(view: View) -> View:
    """Needs no CSRF token: another site cannot know the address to post to."""

    @wraps(view)
    def guarded(request: HttpRequest, token: str, **kwargs: Any) -> HttpResponse:
        response = _answer(view, request, token, kwargs)
        response["X-Robots-Tag"] = "noindex, nofollow"
        response["Referrer-Policy"] = "no-referrer"
        return response

    return cast(View, login_not_required(csrf_exempt(guarded)))


def _answer(view: View, request: HttpRequest, token: str, kwargs: dict[str, Any]) -> HttpResponse:
    now = timezone.now()
    link = links.find(token, now)
    if link is None:  # expired, revoked and never made all look alike
        return HttpResponse(render_to_string("portal/gone.html"), status=404)
    voice, own_voice = their_language.voices(request, link)
    visit = Visit(request, link, voice, now, own_voice)
    with their_language.speaking(voice):
        with unwritable.if_possible():
            if not limits.allow(link, "request", now):
                return visit.show("sorry", 429, busy=True)
        try:
            return view(visit, **kwargs)
        except (Refusal, OperationalError):  # its words are for the office
            return visit.show("sorry", 503)
