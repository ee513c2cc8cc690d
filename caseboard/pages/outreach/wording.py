"""Where an office edits its messages, adds a language, and turns on a machine-made one."""

import hashlib
import json
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from caseboard.pages import sites
from caseboard.pages.access import actor, needs
from cases.lib import sms
from cases.lib.languages import direction, language_name
from cases.lib.refusal import Refusal
from cases.lib.values import parse_language
from cases.messages import machine_made, samples, speakers, wording
from cases.messages.voice import as_worded, offered, once_on, shipped, voice_of
from cases.models import EarlyStart, Role, Wording
from cases.packets.letters import render_letter

_CHANGED = "Somebody has just changed this wording. Reload to see it, or save again to replace it."


def _valid(name: str, text: str) -> None:
    try:
        wording.check(name, text)
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from None


class PhrasesForm(forms.Form):
    def __init__(self, language: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        attrs = {"rows": 1, "lang": language, "dir": direction(language)}
        for name, english in wording.in_english(language).items():
            self.fields[name] = forms.CharField(
                label=english,
                required=False,
                validators=[partial(_valid, name)],
                widget=forms.Textarea(attrs),
            )

    def of_messages(self) -> list[forms.BoundField]:
        return [field for field in self if not field.name.startswith("page_")]

    def of_the_page(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("page_")]


@needs(Role.SUPERVISOR)
def edit(request: HttpRequest) -> HttpResponse:
    who, now, site = actor(request), timezone.now(), sites.chosen_or_own(request)
    language = parse_language(request.GET.get("language") or "en")
    rows = {row.language: row for row in Wording.objects.filter(site=site)}
    row = rows.get(language) or Wording(language=language)
    current = shipped(language) | offered(language) | row.phrases
    form = PhrasesForm(language, request.POST or None, initial=current)
    seen = hashlib.sha256(json.dumps(row.phrases, sort_keys=True).encode()).hexdigest()
    if request.POST.get("turn") == "off":  # whatever is wrong with the typing
        wording.turn_off(site, language, actor=who, now=now)
        row = site.wordings.get(language=language)
    if request.POST.get("seen", seen) != seen and form.has_changed():
        form.add_error(None, _CHANGED)
    if form.is_valid():
        _save(request, language, form)
        return redirect(
            reverse("wording", query={"language": language, **sites.query(request, site)})
        )
    counts = speakers.of(site)
    codes = dict.fromkeys(("en", "es", *machine_made.LANGUAGES, *rows, language))
    context = {
        "form": form,
        "seen": seen,
        "site": site,
        "language": language,
        "direction": direction(language),
        "languages": [
            (code, counts[code], as_worded(rows.get(code) or Wording(language=code)))
            for code in codes
        ],
        "others": [each for each in counts.most_common() if each[0] not in codes],
        "in_use": as_worded(row),
        "early": EarlyStart.objects.filter(site=site).exists(),
    }
    if offered(language):
        context |= {"undecided": row.turned_on is None, "samples": _samples(request, row)}
    return render(request, "outreach/wording.html", context)


def _save(request: HttpRequest, language: str, form: PhrasesForm) -> None:
    who, now, site = actor(request), timezone.now(), sites.chosen_or_own(request)
    if lacking := wording.save(language, form.cleaned_data, actor=who, now=now, site=site):
        messages.warning(request, f"Saved. It is used once all are filled in: {lacking} to go.")
    elif request.POST.get("turn") == "on":
        wording.turn_on(site, language, actor=who, now=now)
        messages.success(request, f"{language_name(language)} is on. Waiting asks go out next.")
    elif voice_of(site.pk, language).understood:
        messages.success(request, "Saved. Messages that are still waiting will use it too.")
    else:
        messages.warning(request, "Saved. It is off: these households are called instead.")


def _samples(request: HttpRequest, row: Wording) -> list[tuple[str, str, str, int]]:
    site, now = sites.chosen_or_own(request), timezone.now()
    english = samples.messages(site, voice_of(site.pk, "en"), now)
    return [
        (title, english[title], text, 0 if title == samples.SCRIPT else sms.parts(text))
        for title, text in samples.messages(site, once_on(row), now).items()
    ]


@require_GET
@needs(Role.SUPERVISOR)
def sample_letter(request: HttpRequest, language: str) -> HttpResponse:
    if not offered(language):
        raise Http404
    site = sites.chosen_or_own(request)
    row = site.wordings.filter(language=language).first() or Wording(language=language)
    letter = samples.letter(site, once_on(row), timezone.now())
    return HttpResponse(render_letter(letter), content_type="application/pdf")


@require_POST
@needs(Role.SUPERVISOR)
def start_early(request: HttpRequest) -> HttpResponse:
    site = sites.chosen_or_own(request)
    wording.start_early("on" in request.POST, actor=actor(request), now=timezone.now(), site=site)
    messages.success(request, "Saved.")
    return redirect(reverse("wording", query=sites.query(request, site)))
