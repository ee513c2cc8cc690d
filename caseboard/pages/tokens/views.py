from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from caseboard.api import tokens
from caseboard.api.gate import ROOT
from caseboard.pages.access import actor
from cases.office.entry.fields import Parsed

OWED = "token_owed"  # in the session: its name. The secret is never kept there


class TokenForm(forms.Form):
    name = Parsed(
        tokens.check_name,
        longest=tokens.LONGEST_NAME,
        required=True,
        label="What it is for",
        help_text="Such as your CRM's name. Timelines show it beside yours.",
    )


def page(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST or None)
    if form.is_valid():
        request.session[OWED] = form.cleaned_data["name"]
        return redirect("new_token")
    listed = tokens.seen_by(actor(request)).order_by("user__username", "pk")
    return render(request, "tokens/page.html", {"form": form, "tokens": listed})


@require_GET
def show_new(request: HttpRequest) -> HttpResponse:
    """It is made as it is shown, so that a double click cannot make one that nobody sees."""
    who = actor(request)
    if not (who.user and (name := request.session.pop(OWED, ""))):
        messages.info(
            request, "A token is shown only once. If it is lost, revoke it and make another."
        )
        return redirect("tokens")
    here = settings.CASEBOARD_URL or request.build_absolute_uri("/")
    secret = tokens.make(who.user, name, actor=who, now=timezone.now())
    context = {"name": name, "secret": secret, "address": here.rstrip("/") + ROOT}
    return render(request, "tokens/new.html", context)


@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(tokens.seen_by(actor(request)), pk=pk)
    tokens.revoke(token, actor=actor(request), now=timezone.now())
    messages.success(request, f"“{token}” is revoked, and no longer works.")
    return redirect("tokens")
