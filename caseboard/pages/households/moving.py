"""Moving a household to another site."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from caseboard.pages import sites
from caseboard.pages.access import actor, needs, visible
from caseboard.pages.households.addresses import address
from cases.ledger import edits, standing
from cases.ledger.sites import lock
from cases.lib.refusal import Refusal
from cases.models import Household, Role, Site


class MoveForm(forms.Form):
    site = forms.TypedChoiceField(label="Move it to", coerce=int)
    code = forms.CharField(
        label="Household id there",
        max_length=100,
        help_text="No other household there may have it.",
    )
    seen = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, household: Household, offered: dict[Site, str], data: Any) -> None:
        super().__init__(data, initial={"code": household.code, "seen": household.site_id})
        # Her own choice stays valid, so that a second click is told that it has moved.
        others = [(x.pk, name) for x, name in offered.items() if data or x.pk != household.site_id]
        self.fields["site"].choices = [("", "---------"), *others]  # type: ignore[attr-defined]


@transaction.atomic
def _move(request: HttpRequest, pk: int, site: int, code: str, seen: int) -> None:
    lock(seen, site)
    standing.lock(pk)
    household = visible(request, Household, pk)
    if household.site_id != seen:
        raise Refusal(f"Not moved: it has just been moved to {household.site}. Open it again.")
    if household.site_id == site:
        raise Refusal("It is at that site already.")
    changed = ["site", *["code"] * (code != household.code)]
    household.site_id, household.code = site, code
    edits.save(household, changed, actor=actor(request), now=timezone.now())


@needs(Role.CASEWORKER)
def move(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    if not (offered := sites.offered(request)):
        raise Refusal("Only someone who sees several sites can move a household.")
    form = MoveForm(household, offered, request.POST or None)
    if form.is_valid():
        try:
            _move(request, pk, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "Moved. It has no caseworker until you choose one.")
            return redirect(household)
    context = {"household": household, "form": form, "back": address(household, "details")}
    return render(request, "households/move.html", context)
