"""A household's page in a machine-made language: the first screen in it, the rest in English."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import trans_real

from cases.messages import machine_made
from cases.messages.voice import BLANK, Voice, voice_for, voice_of
from cases.models import Link

TRANSLATED = ("home", "sorry")
COOKIE = "caseboard_language"
_CODE = "en-x-first-screen"
_BOLD = re.compile("</?b>")
# A template trusts a translation as markup and as a format, and these are a supervisor's typing.
_AS_TEXT = str.maketrans('<>"&%', "‹›”＆％")
_speaking: ContextVar[Voice] = ContextVar("speaking")


def name_of(msgid: str) -> str | None:
    """Where the catalogue keeps a template's string."""
    return machine_made.page_names().get(re.sub(r"%\((\w+)\)s", r"{\1}", _BOLD.sub("", msgid)))


class _FirstScreen(NullTranslations):
    """Answers gettext from the visitor's voice, since each office corrects its own words."""

    def gettext(self, message: str) -> str:
        voice = _speaking.get()
        about_it = {
            "the code of this language\x04en": voice.language,
            "the direction of this language\x04ltr": voice.direction,
        }
        if not (name := name_of(message)):
            return about_it.get(message, message)
        text = BLANK.sub(r"%(\1)s", voice.phrases[name].translate(_AS_TEXT))
        for bold in re.findall("<b>(.*?)</b>", message):
            text = text.replace(bold, f"<b>{bold}</b>")
        return text

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.gettext(msgid2) if name_of(msgid2) else super().ngettext(msgid1, msgid2, n)

    def to_language(self) -> str:
        return _CODE


# Django has no public way to add a translation that is not a file. Its version is pinned.
trans_real._translations[_CODE] = _FirstScreen()  # type: ignore[attr-defined]


def voices(request: HttpRequest, link: Link) -> tuple[Voice, Voice]:
    """The page's voice, and their own. They differ once a visitor has asked for English."""
    own = voice_for(link.household)
    in_english = own.by_machine and request.GET.get("lang", request.COOKIES.get(COOKIE)) == "en"
    return voice_of(link.household.site_id, "en") if in_english else own, own


def remember(request: HttpRequest, response: HttpResponse, link: Link, voice: Voice) -> None:
    if "lang" in request.GET:
        path = link.get_absolute_url()
        response.set_cookie(COOKIE, voice.language, path=path, httponly=True, samesite="Lax")


@contextmanager
def speaking(voice: Voice) -> Iterator[None]:
    before = _speaking.set(voice)
    try:
        with translation.override(_CODE if voice.by_machine else voice.language):
            yield
    finally:
        _speaking.reset(before)


def render(template: str, context: dict[str, Any], voice: Voice, own: Voice) -> str:
    later = voice.by_machine and template not in TRANSLATED
    context |= {
        "own_voice": own,
        "own_name": machine_made.LANGUAGES.get(own.language),
        "only_in_english": later,
    }
    with translation.override("en" if later else translation.get_language()):
        return render_to_string(f"portal/{template}.html", context)
