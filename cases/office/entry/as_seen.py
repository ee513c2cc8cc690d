"""A form names what the person saw, and is refused if that has changed."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.db import connection, models
from django.utils import timezone

from cases.ledger import casefile, changes, columns, entries, standing
from cases.models import Enrollment, Household, Income
from cases.office.entry.paper_fields import NOT_CHOSEN

HISTORY = "case history"
SETTLING = {
    "ends",
    "closed_on",
}  # a change to these may settle what she never saw


class Seen(forms.CharField):
    widget = forms.HiddenInput

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


def _text(value: object) -> str:
    return "" if value is None else str(columns.plain(value)).replace("\r\n", "\n")


def _as_drawn(text: str) -> tuple[str, ...]:
    return (text,) if text else ("", NOT_CHOSEN)


def refresh(form: forms.BaseForm, now: Mapping[str, str | list[str]]) -> bool:
    """Whether the record has changed since the form was drawn. `now` is how it is drawn today.

    Her typing stays. The rest is brought up to date, so that Save reverts nothing.
    """
    try:
        seen = dict(json.loads(form.data.get(form.add_prefix("seen"), "")))
    except (TypeError, ValueError):
        seen = {}
    if seen == now:
        return False
    data: Any = form.data.copy()  # type: ignore[attr-defined]
    for name, value in now.items():
        several = isinstance(value, list)
        if (
            name not in seen
            or (data.getlist(name) if several else data.get(name, "")) == seen[name]
        ):
            data.setlist(name, value if several else [value])
    data[form.add_prefix("seen")] = json.dumps(now)
    form.data = data
    return True


class AsSeen(forms.Form):
    """For a form about one stored row. Validate and save it in one transaction."""

    seen = Seen(required=False)
    instance: Any

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk:
            self.initial["seen"] = json.dumps(self._values(self.instance))

    def _values(self, row: models.Model) -> dict[str, str]:
        shown = (field for field in row._meta.concrete_fields if field.name in self.fields)
        values = {field.name: _text(field.value_from_object(row)) for field in shown}
        if isinstance(row, Enrollment):
            values[HISTORY] = casefile.load_one(row.pk, timezone.localdate()).version
        return values

    def clean(self) -> Any:
        if self.instance.pk and self.cleaned_data.get("seen"):
            self._refuse_if_changed(self.cleaned_data["seen"])
        return super().clean()

    def _refuse_if_changed(self, token: str) -> None:
        row = self.instance
        if connection.in_atomic_block:
            standing.lock(row.pk if isinstance(row, Household) else row.household.pk)
        row = type(row)._base_manager.get(pk=row.pk)
        try:
            seen, now = dict(json.loads(token)), self._values(row)
        except (TypeError, ValueError):
            raise forms.ValidationError("Not saved. Reload this page, and try again.") from None
        changed = [name for name in now if seen.get(name, now[name]) != now[name]]
        unseen = HISTORY in changed and not SETTLING.isdisjoint(self.changed_data)
        changed = [name for name in changed if name != HISTORY]
        if not (changed or unseen):
            return
        # Her typing stays. What she did not touch is brought up to date, so Save reverts nothing.
        untouched = [name for name in changed if _text(self[name].data) in _as_drawn(seen[name])]
        data: Any = self.data.copy()  # type: ignore[attr-defined]
        for name in untouched:
            data[self.add_prefix(name)] = now[name]
        data[self.add_prefix("seen")] = json.dumps(now)
        self.data = data
        said = " ".join(self._who_changed(row, name) for name in changed) or changes.latest(row)
        raise forms.ValidationError(f"Not saved. {said} Check the form, and save it again.")

    def _who_changed(self, row: Any, name: str) -> str:
        field = row._meta.get_field(name)
        about = row if isinstance(row, Household | Enrollment) else row.household
        claim = columns.INCOMES if isinstance(row, Income) else field.attname
        label, value = str(self[name].label), _text(getattr(row, name)) or "blank"
        what = f"{label[0].lower()}{label[1:]} to {value}"
        own = row is about or isinstance(row, Income)
        if own and (entry := entries.record_of(about).set_by.get(claim)):
            return f"On {changes.moment(entry.at)}, {entry.actor} changed {what}."
        return f"Someone changed {what}. {changes.latest(about)}"
