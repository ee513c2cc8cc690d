"""The mail server, asked for as a mail program would, and kept as an EMAIL_URL."""

from datetime import datetime
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from django import forms
from django.conf import settings

from caseboard.checks import is_loopback
from caseboard.pages.settings.sections import Section, is_locked, secret
from cases.lib.refusal import Refusal
from cases.messages.outbox import mail

URL = "EMAIL_URL"


class Mailing(Section):
    key, title = "mail", "Mail"
    about = "For the morning message, invitations and packets. Your mail provider lists these."
    test_does = "A test sends one email to that address."
    NAMES = {
        **dict.fromkeys(("server", "port", "login", "password"), URL),
        "sender": "CASEBOARD_FROM_EMAIL",
    }

    server = forms.RegexField(
        r"^[A-Za-z0-9-]{1,63}(\.[A-Za-z0-9-]{1,63})*$",
        strip=True,
        max_length=253,
        label="Mail server",
        help_text="Such as smtp.example.org.",
        error_messages={"invalid": "Give only the server's name, such as smtp.example.org."},
    )
    port = forms.IntegerField(label="Port", min_value=1, max_value=65535)
    login = forms.CharField(label="User name", required=False, max_length=300)
    password = secret("Password", "Gmail needs an app password.", strip=False)
    sender = forms.EmailField(label="Send from")
    to = forms.EmailField(label="Email to test with", required=False)

    def shown(self) -> dict[str, Any]:
        sender = self.value("CASEBOARD_FROM_EMAIL")
        found = {"sender": sender, "to": self.actor.user and self.actor.user.email}
        if is_locked(URL):
            return found | {"server": settings.EMAIL_HOST, "port": settings.EMAIL_PORT or None}
        url = urlsplit(self.value(URL))
        account = {"server": url.hostname, "port": url.port or 587}
        return found | account | {"login": unquote(url.username or "")}

    def has_secret(self) -> bool:
        return bool(urlsplit(self.saved.values.get(URL, "")).password)

    def clean(self) -> None:
        typed = self.cleaned_data
        if self.errors or is_locked(URL) or typed["password"] or not typed["login"]:
            return
        # A kept password goes only where it went before, or a test would be a way to read it.
        old = urlsplit(self.value(URL))
        if old.password and (old.hostname, old.port) == (typed["server"].lower(), typed["port"]):
            typed["password"] = unquote(old.password)
        else:
            self.add_error("password", "Type the password for this server.")

    def chosen(self) -> dict[str, str]:
        typed = self.cleaned_data
        login, password = (quote(typed[box], safe="") for box in ("login", "password"))
        scheme = "smtp" if is_loopback(typed["server"]) else "smtp+tls"
        account = f"{login}:{password}@" if login else ""
        url = f"{scheme}://{account}{typed['server']}:{typed['port']}"
        return {URL: url, "CASEBOARD_FROM_EMAIL": typed["sender"]}

    def summary(self) -> str:
        return f"From {settings.DEFAULT_FROM_EMAIL}" if settings.CASEBOARD_MAIL else ""

    def test(self, now: datetime) -> str:
        if not (to := self.cleaned_data["to"]):
            raise Refusal("Give an email to test with.")
        mail.send_to(to, "A test from Caseboard", f"Mail works for {self.actor.site}.")
        return f"The mail server took an email for {to}. If it does not arrive, look in spam."
