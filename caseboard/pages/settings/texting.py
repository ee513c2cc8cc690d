"""The Twilio account, and a text to try it with."""

import re
import time
from contextlib import suppress
from datetime import datetime
from typing import Any

from django import forms
from django.conf import settings

from caseboard.pages.settings.sections import Section, secret
from cases.lib.phones import national
from cases.lib.refusal import Refusal
from cases.lib.values import parse_phone
from cases.messages.outbox import queue, send_errors, texts, twilio_errors

PAUSES = (0, 1, 2)  # seconds before each look: a carrier refuses an unregistered number this soon


class Texting(Section):
    key, title = "texting", "Texting"
    about = "Texts go through your own Twilio account. Copy these from its console."
    test_does = "A test sends one text to that phone."
    NAMES = {
        "account": "TWILIO_ACCOUNT_SID",
        "token": "TWILIO_AUTH_TOKEN",
        "sender": "TWILIO_FROM",
        "a_day": "CASEBOARD_TEXTS_A_DAY",
    }

    account = forms.RegexField(
        r"^AC\w{32}$",
        strip=True,
        label="Account SID",
        error_messages={"invalid": "An Account SID is AC and then 32 letters and digits."},
    )
    token = secret("Auth token")
    sender = forms.CharField(label="Sending number", help_text="Or a Messaging Service SID.")
    a_day = forms.IntegerField(label="Most texts a day", min_value=1, max_value=1_000_000)
    to = forms.CharField(label="Phone to test with", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if settings.CASEBOARD_URL:
            hook = f"{settings.CASEBOARD_URL}/twilio/reply/"
            self.about += f" For replies to come at once, give it {hook} as the number's webhook."

    def shown(self) -> dict[str, Any]:
        return super().shown() | {"a_day": settings.CASEBOARD_TEXTS_A_DAY}

    def has_secret(self) -> bool:
        return bool(self.value("TWILIO_AUTH_TOKEN"))

    def clean_token(self) -> str:
        if token := self.cleaned_data["token"] or self.value("TWILIO_AUTH_TOKEN"):
            if not token.isascii():
                raise forms.ValidationError("An auth token has only plain letters and digits.")
            return str(token)
        raise forms.ValidationError("Copy it from Twilio's console.")

    def clean_sender(self) -> str:
        typed: str = self.cleaned_data["sender"]
        as_it_is = self.fields["sender"].disabled or re.fullmatch(r"MG\w{32}|\d{5,6}", typed)
        return typed if as_it_is else _phone(typed)

    def clean_to(self) -> str:
        return _phone(self.cleaned_data["to"]) if self.cleaned_data["to"] else ""

    def summary(self) -> str:
        return f"From {national(settings.TWILIO_FROM)}" if queue.is_set_up("sms") else ""

    def test(self, now: datetime) -> str:
        if not (to := self.cleaned_data["to"]):
            raise Refusal("Give a phone to test with.")
        sid = texts.send_to(to, f"This is a test from {self.actor.site}. Texting works.")
        for pause in PAUSES:
            time.sleep(pause)
            with suppress(send_errors.NotSent, send_errors.Unknown):  # it was taken all the same
                status, code = texts.status(sid)
                if status == "delivered":
                    return f"The text reached {national(to)}."
                if status in ("undelivered", "failed"):
                    raise Refusal(twilio_errors.explain(code))
        return f"Twilio took a text for {national(to)}. See that it arrives."


def _phone(typed: str) -> str:
    try:
        return parse_phone(typed)
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from None
