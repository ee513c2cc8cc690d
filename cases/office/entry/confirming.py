"""A form that can be asked "are you sure?", and is then saved by sending it again unchanged."""

import hashlib
from typing import Any

from django import forms

from cases.ledger.doubts import Unsure
from cases.lib.refusal import Refusal


class Confirmable(forms.Form):
    sure = forms.CharField(widget=forms.HiddenInput, required=False)

    def details(self) -> object:
        raise NotImplementedError

    def _token(self) -> str:
        return hashlib.sha256(repr(self.details()).encode()).hexdigest()[:16]

    def asking(self) -> dict[str, Any]:
        """A program that posts no such field cannot be asked."""
        return {"ask": "sure" in self.data, "sure": self.data.get("sure") == self._token()}

    def refuse(self, refusal: Refusal) -> None:
        text = str(refusal)
        if isinstance(refusal, Unsure):
            data: Any = self.data.copy()  # type: ignore[attr-defined]
            data["sure"] = self._token()
            self.data = data
            again = "attach the file again and save" if self.files else "save it again"
            text += f" If that is right, {again}."
        self.add_error(None, text)
