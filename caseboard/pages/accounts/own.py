"""A person's own account: password, authenticator app and recovery codes."""

from base64 import b32encode
from textwrap import wrap

import segno
from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_GET, require_POST
from django_otp.plugins.otp_totp.models import TOTPDevice

from caseboard.accounts import codes, recovery
from caseboard.pages.access import actor
from caseboard.pages.accounts.passwords import note_new_password, plain_hints
from cases.lib.refusal import Refusal
from cases.models import User

# In the session: where to go on to, once a new set has been shown. The codes are never kept there.
CODES_OWED = "recovery_codes_owed"


class CodeForm(forms.Form):
    code = forms.CharField(
        label="The six digits in your app",
        max_length=20,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "one-time-code"}),
    )


class SignInCodeForm(forms.Form):
    code = forms.CharField(
        label="The six digits in your app, or a recovery code",
        max_length=60,
        widget=forms.TextInput(
            {"autocomplete": "one-time-code", "autofocus": True, "spellcheck": "false"}
        ),
    )


def _me(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def account(request: HttpRequest) -> HttpResponse:
    me = _me(request)
    form = PasswordChangeForm(me, request.POST or None)
    plain_hints(form)
    form.fields["old_password"].widget.attrs.pop("autofocus")
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        note_new_password(me)
        messages.success(request, "Your password is changed, and other computers are signed out.")
        return redirect("account")
    context = {"form": form, "app": codes.app_of(me), "required": codes.is_required(me)}
    return render(request, "accounts/account.html", context | {"codes_left": recovery.left(me)})


def _passes(request: HttpRequest, form: forms.Form, app: TOTPDevice) -> bool:
    if form.is_valid():
        try:
            if codes.accept(request, app, form.cleaned_data["code"], timezone.now()):
                messages.warning(
                    request,
                    f"That recovery code is used up. You have {recovery.left(app.user)} left. "
                    "If your phone is lost, remove its app under Office, Your account.",
                )
        except Refusal as refusal:
            form.add_error("code", str(refusal))
    return form.is_valid()


def _onward(request: HttpRequest, otherwise: str) -> str:
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours else reverse(otherwise)


def code(request: HttpRequest) -> HttpResponse:
    app, form = codes.app_of(_me(request)), SignInCodeForm(request.POST or None)
    if app is None or _passes(request, form, app):
        return redirect(_onward(request, "board"))
    return render(request, "accounts/code.html", {"form": form})


def add_app(request: HttpRequest) -> HttpResponse:
    me = _me(request)
    if codes.app_of(me):
        return redirect("account")
    app, form = codes.new_app(me), CodeForm(request.POST or None)
    if _passes(request, form, app):
        messages.success(request, "From now on you sign in with your password and a code.")
        request.session[CODES_OWED] = _onward(request, "account")
        return redirect("recovery_codes")
    context = {
        "form": form,
        "required": codes.is_required(me),
        "picture": segno.make(app.config_url).svg_data_uri(scale=4, light="white"),
        "key": " ".join(wrap(b32encode(app.bin_key).decode(), 4)),
    }
    return render(request, "accounts/add_app.html", context)


@require_GET
def recovery_codes(request: HttpRequest) -> HttpResponse:
    """They are made as they are shown, so that a double click cannot replace a set unseen."""
    if not (onward := request.session.pop(CODES_OWED, "")):
        messages.info(request, "Recovery codes are shown only once. You can make a new set here.")
        return redirect("account")
    context = {"codes": recovery.new_set(_me(request), timezone.now()), "onward": onward}
    return render(request, "accounts/recovery_codes.html", context)


@require_POST
def new_recovery_codes(request: HttpRequest) -> HttpResponse:
    if not _me(request).check_password(request.POST.get("password", "")):
        messages.error(request, "That is not your password, so no new codes were made.")
        return redirect("account")
    request.session[CODES_OWED] = reverse("account")
    return redirect("recovery_codes")


@require_POST
def remove_app(request: HttpRequest) -> HttpResponse:
    if _me(request).check_password(request.POST.get("password", "")):
        codes.remove_app(_me(request), actor=actor(request), now=timezone.now())
        update_session_auth_hash(request, _me(request))
        messages.success(request, "The app is removed, and other computers are signed out.")
    else:
        messages.error(request, "That is not your password, so the app was not removed.")
    return redirect("account")
