"""Form fields that read typing as the import does, for the pages and the admin alike."""

from collections.abc import Callable
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator

from cases.lib import values
from cases.lib.refusal import Refusal
from cases.models import Caseworker

LONGEST = 100  # a case number; the rest are shorter


class Parsed(forms.CharField):
    def __init__(
        self,
        parse: Callable[[str], object],
        empty: object = "",
        longest: int = LONGEST,
        **options: Any,
    ) -> None:
        super().__init__(**{"required": False, **options})
        self.parse, self.empty, self.longest = parse, empty, longest

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed("" if initial is None else str(initial), data)

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        MaxLengthValidator(self.longest)(text)
        try:
            return self.parse(text) if text else self.empty
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class Money(Parsed):
    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal"})
        super().__init__(values.parse_money, None, widget=widget, **options)


class Hours(Parsed):
    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal"})
        super().__init__(values.parse_hours_worked, None, widget=widget, **options)


class Day(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"required": False, **options})

    def read(self, text: str) -> date:
        return values.parse_date(text)

    def to_python(self, value: Any) -> Any:
        try:
            return super().to_python(
                self.read(value) if value and isinstance(value, str) else value
            )
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


def first_error(form: forms.BaseForm) -> Refusal:
    """For a form on a card, which has room for one line."""
    name, errors = next(iter(form.errors.items()))
    label = f"{form[name].label}: " if name in form.fields else ""
    return Refusal(f"Not saved. {label}{errors[0]}")


def name_their_sites(caseworkers: forms.Field) -> None:
    """For a choice among several sites' caseworkers."""
    caseworkers.label_from_instance = lambda x: f"{x}, {x.site}"  # type: ignore[attr-defined]


def at_site(worker: Caseworker | None, site: int | None) -> Caseworker | None:
    if worker and worker.site_id != site:
        raise forms.ValidationError(f"{worker} works at {worker.site}. Choose another.")
    return worker
