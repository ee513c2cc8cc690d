"""The first page of an empty home: the office, where it is, and its first account."""

from typing import Any

from django import forms
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import BaseUserCreationForm
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from caseboard import first_account
from caseboard.configuring import saved
from caseboard.pages.settings import place, sites
from caseboard.pages.settings.sections import LOCKED, is_locked
from cases.decisions import automatic
from cases.ledger import caseworkers
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.models import Role, Site, User

OFFICE = {"pantry": "name", "address": "address", "phone": "phone"}


class FirstAccountForm(BaseUserCreationForm[User]):
    code = forms.CharField(
        label="Set-up code",
        help_text="The end of the link that caseboard serve printed in its terminal.",
    )
    pantry = forms.CharField(label="Your pantry's name", max_length=200, required=False)
    address = forms.CharField(
        label="Address",
        max_length=300,
        required=False,
        help_text="Letters and packets carry this and the phone.",
    )
    phone = forms.CharField(
        label="Phone", max_length=40, required=False, validators=[sites.check_phone]
    )
    state, time_zone = place.state_box(), place.zone_box()
    automatic = forms.BooleanField(
        label="Ask households automatically",
        required=False,
        help_text="Each night Caseboard asks those that are due where their renewal stands. "
        "It texts only those who agreed, and never files anything.",
    )
    field_order = ["code", *OFFICE, *place.Place.NAMES]

    class Meta:
        model = User
        fields = ("first_name", "username")
        labels = {"first_name": "Your name"}
        help_texts = {"username": ""}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].help_text = ""
        # Django starts at the username, which here would skip the office.
        self.fields["username"].widget.attrs.pop("autofocus")
        if first_account.accepts(self["code"].value() or ""):
            self.fields["code"].widget = forms.HiddenInput()
        if self.is_bound and "state" not in self.data:  # a script from before it was asked
            self.fields["state"].required = False
        for box, name in place.Place.NAMES.items():
            if is_locked(name):
                self.initial[box] = place.in_force()[box]
                self.fields[box].disabled, self.fields[box].help_text = True, LOCKED

    def about_the_office(self) -> list[forms.BoundField]:
        return [self[box] for box in self.field_order[1:]]

    def about_you(self) -> list[forms.BoundField]:
        return [self[box] for box in ("first_name", "username", "password1", "password2")]

    def clean_code(self) -> None:
        if not first_account.accepts(self.cleaned_data["code"]):
            raise forms.ValidationError("That is not the code. Look in the server's terminal.")

    def clean(self) -> dict[str, Any] | None:
        if "time_zone" in self.data or "state" in self.data:
            place.settle_zone(self)
        return super().clean()


@login_not_required
def setup(request: HttpRequest) -> HttpResponse:
    if not first_account.is_needed():
        return redirect("sign_in")
    form = FirstAccountForm(request.POST or None, initial={"code": request.GET.get("code", "")})
    if not form.is_valid():
        return render(request, "accounts/setup.html", {"form": form})
    with transaction.atomic():
        site = Site.objects.select_for_update().get(pk=Site.first().pk)
        if not first_account.is_needed():
            return redirect("sign_in")
        user = _open_the_office(site, form)
    saved.refresh()
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    return redirect("board")


def _open_the_office(site: Site, form: FirstAccountForm) -> User:
    typed, now = form.cleaned_data, timezone.now()
    for box, field in OFFICE.items():
        setattr(site, field, typed[box] or getattr(site, field))
    site.save(update_fields=OFFICE.values())
    where = {name: typed[box] for box, name in place.Place.NAMES.items() if not is_locked(name)}
    saved.write(where | {saved.LIST_WHAT_IS_LEFT: "yes"})
    user = form.save(commit=False)
    user.role, user.is_staff, user.is_superuser = Role.ADMINISTRATOR, True, True
    user.save()
    caseworkers.link_by_name(site, user.get_full_name())
    log.record(None, "account", "Made the first account", actor=Actor.of(user), now=now)
    if typed["automatic"]:
        automatic.turn_on(site, actor=Actor.of(user), now=now)
    return user
