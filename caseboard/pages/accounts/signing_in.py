"""Signing in, and the first account of an empty home."""

from typing import Any

from django import forms
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import BaseUserCreationForm
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from caseboard import first_account
from cases.decisions import automatic
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.models import Role, Site, User


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if first_account.is_needed():
            return redirect("setup")
        return super().get(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        user = form.get_user()
        text = f"{user.username} signed in"
        log.record(None, "signed_in", text, actor=Actor.of(user), now=timezone.now())
        return super().form_valid(form)


class FirstAccountForm(BaseUserCreationForm[User]):
    code = forms.CharField(
        label="Set-up code",
        help_text="The end of the link that caseboard serve printed in its terminal.",
    )
    pantry = forms.CharField(label="Your pantry's name", max_length=200, required=False)
    automatic = forms.BooleanField(
        label="Ask households automatically",
        required=False,
        help_text="Each night Caseboard asks those that are due where their renewal stands. "
        "It texts only those who agreed, and never files anything.",
    )
    field_order = ["code", "pantry"]

    class Meta:
        model = User
        fields = ("first_name", "username")
        labels = {"first_name": "Your name"}
        help_texts = {"username": ""}

    def clean_code(self) -> None:
        if not first_account.accepts(self.cleaned_data["code"]):
            raise forms.ValidationError("That is not the code. Look in the server's terminal.")


@login_not_required
def setup(request: HttpRequest) -> HttpResponse:
    if not first_account.is_needed():
        return redirect("sign_in")
    form = FirstAccountForm(request.POST or None, initial={"code": request.GET.get("code", "")})
    form.fields["password1"].help_text = "At least 8 characters, and not a common one."
    form.fields["password2"].help_text = ""
    # Django starts at the username, which here would skip the three boxes above it.
    form.fields["username"].widget.attrs.pop("autofocus")
    if not form.is_valid():
        return render(request, "accounts/setup.html", {"form": form})
    with transaction.atomic():
        site = Site.objects.select_for_update().get(pk=Site.first().pk)
        if not first_account.is_needed():
            return redirect("sign_in")
        site.name = form.cleaned_data["pantry"] or site.name
        site.save(update_fields=["name"])
        user = form.save(commit=False)
        user.role, user.is_staff, user.is_superuser = Role.ADMINISTRATOR, True, True
        user.save()
        log.record(
            None, "account", "Made the first account", actor=Actor.of(user), now=timezone.now()
        )
        if form.cleaned_data["automatic"]:
            automatic.turn_on(site, actor=Actor.of(user), now=timezone.now())
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    return redirect("board")
