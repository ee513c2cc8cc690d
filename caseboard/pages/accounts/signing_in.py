"""Signing in."""

from typing import Any

from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from caseboard import first_account
from caseboard.pages.accounts.first_start import FirstAccountForm as FirstAccountForm
from caseboard.pages.accounts.first_start import setup as setup
from cases.ledger.actors import Actor
from cases.ledger.audit import log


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
