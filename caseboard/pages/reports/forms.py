from datetime import date
from typing import Any

from django import forms
from django.utils import timezone

from cases.ledger import sites
from cases.ledger.actors import Actor
from cases.models import AuditEntry, Site
from cases.office.reports.tables import Scope
from cases.rules import days
from cases.rules.names import PROGRAMS

MONTHS = 6  # shown at first, unless the office is newer than that
MOST_MONTHS = 60


def _day(label: str) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, required=False, widget=widget)


class ScopeForm(forms.Form):
    first = _day("From")
    last = _day("To")
    program = forms.ChoiceField(choices=[("", "All programs"), *PROGRAMS.items()], required=False)

    def __init__(self, query: dict[str, str], actor: Actor) -> None:
        today = timezone.localdate()
        opened = AuditEntry.objects.order_by("pk").values_list("at", flat=True).first()
        months = min(MONTHS, days.months_spanned(timezone.localdate(opened), today))
        shown = {"first": str(days.in_month(today, 1 - max(1, months), 1)), "last": str(today)}
        super().__init__(shown | {k: v for k, v in query.items() if v}, label_suffix="")
        self.actor = actor
        if names := sites.several(actor):
            self.fields["site"] = site = forms.ModelChoiceField(Site.objects.all(), required=False)
            site.widget.choices = [("", "All sites"), *((x.pk, name) for x, name in names.items())]

    def clean(self) -> dict[str, Any]:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if self.errors:
            return self.cleaned_data
        if not (first and last and date(2000, 1, 1) <= first and last < date(2200, 1, 1)):
            raise forms.ValidationError("Check the year of each date.")
        if first > last:
            self.add_error("first", "Choose a day on or before the “To” date.")
        elif days.months_spanned(first, last) > MOST_MONTHS:
            self.add_error("first", f"A report covers at most {MOST_MONTHS // 12} years.")
        return self.cleaned_data

    def scope(self) -> Scope:
        given = self.cleaned_data
        site = given.get("site")
        return Scope(self.actor, given["first"], given["last"], given["program"], site and site.pk)
