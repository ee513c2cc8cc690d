from typing import Any

from django import forms

from cases.office.entry.fields import Day
from cases.office.state_rules.listing import Row
from cases.office.state_rules.topics import APPLIES, Faults, Part
from cases.office.state_rules.units import YES_NO


class CorrectionForm(forms.Form):
    """It only holds the typing. `correcting.correct` checks it."""

    def __init__(self, row: Row, data: Any = None) -> None:
        initial = {**row.topic.write(row.value), "applies_from": row.today, "seen": row.version}
        super().__init__(data, initial=initial)
        switch = [Part(APPLIES, row.topic.switch, YES_NO)] if row.topic.switch else []
        for part in (*switch, *row.topic.parts_of(row.value)):
            blank = [""] * (part.blank is not None or part.name not in initial)
            options = [(x, x) for x in (*blank, *part.unit.options)]
            self.fields[part.name] = forms.CharField(
                label=part.label + " (optional)" * (part.blank is not None),
                required=False,
                help_text=part.hint or part.unit.hint,
                widget=forms.Select(choices=options) if part.unit.options else None,
            )
        self.fields["applies_from"] = Day(label="Applies from", required=True)
        self.fields["note"] = forms.CharField(
            label="Note",
            required=False,
            help_text="Where you read it, or who told you. Name no household.",
            widget=forms.Textarea({"rows": 2}),
        )
        self.fields["seen"] = forms.CharField(widget=forms.HiddenInput, required=False)

    def show(self, faults: Faults) -> None:
        for name, text in faults.by_field.items():
            self.add_error(name if name in self.fields else None, text)
