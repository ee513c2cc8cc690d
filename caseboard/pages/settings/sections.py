"""What every part of the Settings page shares: locks, kept secrets, and the check for staleness."""

from datetime import datetime
from typing import Any, ClassVar

from django import forms
from django.db import transaction
from django.utils.crypto import salted_hmac

from caseboard.configuring import deriving, saved
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.models import Site

LOCKED = "Set in this computer's environment, so it cannot be changed here."
KEPT = "Saved, and never shown. Leave this empty to keep it."
NOT_KEPT = "Not saved yet. Type it again."


def is_locked(name: str) -> bool:
    return bool(deriving.text(name))


def secret(label: str, help_text: str = "", **options: Any) -> forms.CharField:
    # "new-password" stops a browser from filling in her own.
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(
        label=label, help_text=help_text, widget=widget, required=False, max_length=4000, **options
    )


class Section(forms.Form):
    key: ClassVar[str]
    title: ClassVar[str]
    about = ""
    test_does: ClassVar[str] = ""  # empty: it has no test
    NAMES: ClassVar[dict[str, str]]  # each box, and the setting that it is or is part of

    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: Any = None, *, actor: Actor, host: str = "") -> None:
        self.actor, self.host, self.saved = actor, host, saved.read()
        initial = {**self.shown(), "seen": self._fingerprint(self.saved)}
        super().__init__(data, prefix=self.key, initial=initial, use_required_attribute=False)
        for box, field in self.fields.items():
            name = self.NAMES.get(box, "")
            if is_locked(name):
                field.disabled, field.required, field.help_text = True, False, LOCKED
                field.validators = []
            elif name in self.saved.unreadable and isinstance(field.widget, forms.PasswordInput):
                field.help_text = "Type this again: Caseboard's secret key has changed."
            elif isinstance(field.widget, forms.PasswordInput) and self.has_secret():
                field.help_text = KEPT

    def full_clean(self) -> None:
        super().full_clean()
        for box, field in self.fields.items():
            # It comes back empty, and saving that would quietly keep the old secret, or none.
            is_secret = isinstance(field.widget, forms.PasswordInput) and not field.disabled
            if is_secret and self.errors and self[box].data:
                self[box].help_text, field.widget.attrs["required"] = NOT_KEPT, True

    def value(self, name: str) -> str:
        return deriving.text(name, saved=self.saved.values)

    def shown(self) -> dict[str, Any]:
        return {box: self.value(name) for box, name in self.NAMES.items()}

    def has_secret(self) -> bool:
        return False

    def names(self) -> list[str]:
        return sorted(set(self.NAMES.values()))

    def chosen(self) -> dict[str, str]:
        """What to save, by the settings' names."""
        return {name: str(self.cleaned_data[box] or "") for box, name in self.NAMES.items()}

    def summary(self) -> str:
        """A few words for the folded section. Empty if it is not set up."""
        raise NotImplementedError

    def test(self, now: datetime) -> str:
        """Says what happened, or refuses with the reason."""
        raise NotImplementedError

    @property
    def can_be_removed(self) -> bool:
        return any(name in self.saved.values for name in self.names())

    def save(self, now: datetime) -> None:
        self._write(self.chosen(), now)

    def remove(self, now: datetime) -> None:
        self._write(dict.fromkeys(self.names(), ""), now)

    def _fingerprint(self, stored: saved.Saved) -> str:
        held = [stored.values.get(name) for name in self.names()]
        return salted_hmac("settings seen", ascii(held), algorithm="sha256").hexdigest()[:20]

    def _write(self, values: dict[str, str], now: datetime) -> None:
        values = {name: value for name, value in values.items() if not is_locked(name)}
        with transaction.atomic():
            Site.objects.select_for_update(no_key=True).order_by("pk").first()  # one at a time
            stored = saved.read()
            changed = [x for x, new in values.items() if new != stored.active.get(x, "")]
            if changed and self["seen"].data != self._fingerprint(stored):
                raise Refusal(f"{self.title} was changed after you opened this page. Look again.")
            saved.write(values)
            if changed:
                text = f"Changed the settings for {self.title.lower()}"
                log.record(None, "settings", text, actor=self.actor, now=now, names=changed)
        saved.refresh()
