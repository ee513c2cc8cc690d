"""Where an office edits its messages, and adds a language."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from caseboard.pages.access import actor, needs
from cases.lib.languages import language_name
from cases.lib.refusal import Refusal
from cases.lib.values import parse_language
from cases.messages import wording
from cases.messages.phrases import PHRASES
from cases.messages.voice import shipped
from cases.models import EarlyStart, Role, Wording


def _valid(name: str, text: str) -> None:
    try:
        wording.check(name, text)
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from None


class PhrasesForm(forms.Form):
    def __init__(self, language: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        attrs = {"rows": 1, "lang": language, "dir": "auto"}
        for name, english in PHRASES.items():
            self.fields[name] = forms.CharField(
                label=english,
                required=False,
                validators=[partial(_valid, name)],
                widget=forms.Textarea(attrs),
            )


@needs(Role.SUPERVISOR)
def edit(request: HttpRequest) -> HttpResponse:
    who, language = actor(request), parse_language(request.GET.get("language") or "en")
    own = {row.language: row.phrases for row in Wording.objects.filter(site=who.site)}
    current = shipped(language) | own.get(language, {})
    form = PhrasesForm(language, request.POST or None, initial=current)
    if form.is_valid():
        if lacking := wording.save(language, form.cleaned_data, actor=who, now=timezone.now()):
            messages.warning(request, f"Saved. It is used once all are filled in: {lacking} to go.")
        else:
            messages.success(request, "Saved. Messages that are still waiting will use it too.")
        return redirect(f"{reverse('wording')}?language={language}")
    context = {
        "form": form,
        "language": language,
        "languages": {code: language_name(code) for code in ("en", "es", *own, language)},
        "early": EarlyStart.objects.filter(site=who.site).exists(),
    }
    return render(request, "outreach/wording.html", context)


@require_POST
@needs(Role.SUPERVISOR)
def start_early(request: HttpRequest) -> HttpResponse:
    wording.start_early("on" in request.POST, actor=actor(request), now=timezone.now())
    messages.success(request, "Saved.")
    return redirect("wording")
