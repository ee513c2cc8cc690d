"""The public address, and a visit to see that it leads here."""

import secrets
from datetime import datetime
from urllib.parse import urlsplit

import requests
from django import forms
from django.conf import settings
from django.core.checks.security.base import check_secret_key
from django.urls import reverse

from caseboard.checks import is_loopback
from caseboard.configuring import deriving
from caseboard.pages import health
from caseboard.pages.settings.sections import Section
from cases.lib.refusal import Refusal

PATIENCE = 10  # seconds
ONLY_HERE = "Only this computer can open it, so households' links will not work"


def is_only_here() -> bool:
    return is_loopback(urlsplit(settings.CASEBOARD_URL).hostname or "")


class Address(Section):
    key, title = "address", "Public address"
    about = (
        "Links in messages start with this, so that households can send papers and sign. It must "
        "already lead to this computer: naming it here does not put Caseboard online."
    )
    test_does = "A test visits the address, and sees whether this Caseboard answers."
    NAMES = {"address": "CASEBOARD_URL"}

    address = forms.URLField(
        label="Address", assume_scheme="https", help_text="Such as https://board.example.org."
    )

    def clean_address(self) -> str:
        typed: str = self.cleaned_data["address"]
        if self.fields["address"].disabled:
            return typed
        url = urlsplit(typed.lower())
        if url.scheme != "https" and not (url.scheme == "http" and is_loopback(url.hostname or "")):
            raise forms.ValidationError("It must start with https://, to keep papers private.")
        if url.path.strip("/") or url.query or url.fragment or url.username:
            raise forms.ValidationError("Give only the site's name, with nothing after it.")
        if url.scheme == "https" and check_secret_key(None):
            raise forms.ValidationError("CASEBOARD_SECRET_KEY is too weak for a public address.")
        return f"{url.scheme}://{url.netloc}"

    def _write(self, values: dict[str, str], now: datetime) -> None:
        in_use = self.host == urlsplit(settings.CASEBOARD_URL).hostname
        if in_use and self.host not in deriving.changeable(values)["ALLOWED_HOSTS"]:
            raise Refusal(
                "You are using this address, and a slip would lock everyone out. "
                "Change it from the computer that runs Caseboard."
            )
        super()._write(values, now)

    def summary(self) -> str:
        return settings.CASEBOARD_URL + f". {ONLY_HERE}" * is_only_here()

    def test(self, now: datetime) -> str:
        address, question = settings.CASEBOARD_URL, secrets.token_hex(8)
        try:
            with requests.get(
                address + reverse("healthz"),
                {health.QUESTION: question},
                timeout=PATIENCE,
                allow_redirects=False,
                stream=True,
            ) as reply:
                answer = reply.headers.get(health.ANSWER)
        except requests.exceptions.SSLError:
            raise Refusal(f"{address} has a certificate that is not trusted.") from None
        except requests.RequestException:
            raise Refusal(f"Nothing answers at {address}, so links to it will not work.") from None
        if answer != health.answer(question):
            raise Refusal(f"Something answers at {address}, but it is not this Caseboard.")
        return f"{address} leads to this Caseboard." + f" {ONLY_HERE}." * is_only_here()
