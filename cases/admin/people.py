"""A household's people, on its page in the admin."""

from typing import Any

from django import forms
from django.contrib import admin
from django.utils import timezone

from cases.admin.base import Scoping
from cases.ledger import people, roster
from cases.ledger.roster import Roster
from cases.models import Household, Person
from cases.office.entry.as_seen import AsSeen
from cases.office.entry.person_fields import person_fields


class PersonForm(AsSeen, forms.ModelForm[Person]):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields |= person_fields()

    def change(self, held: Roster) -> people.Change:
        """Someone new may be on the roster already, as a name on an income or a case."""
        named = None if self.instance.pk else held.named(self.instance.name)
        key = named.person.key if named and not named.person.pk else self.instance.key
        values = {name: self.cleaned_data[name] for name in person_fields()}
        return people.Change(key, values, gone=self.cleaned_data.get("DELETE", False))


class People(forms.BaseInlineFormSet[Person, Household, PersonForm]):
    def _asked(self) -> tuple[Roster, list[tuple[PersonForm, people.Change]]]:
        home = self.instance
        held = roster.of(home, with_head=True) if home.pk else Roster(home, [])
        return held, [(form, form.change(held)) for form in self.forms if form.has_changed()]

    def clean(self) -> None:
        super().clean()
        if any(form.errors for form in self.forms):
            raise forms.ValidationError("Correct the people below.")
        held, asked = self._asked()
        try:
            people.claims(held, [change for _, change in asked], timezone.localdate())
        except people.Wrong as wrong:
            raise forms.ValidationError(str(wrong)) from None

    def changes(self) -> list[people.Change]:
        return [change for _, change in self._asked()[1]]


class PersonInline(Scoping, admin.StackedInline[Person, Household]):
    model = Person
    form = PersonForm
    formset: Any = People
    fields = (
        ("first_name", "last_name", "birth_date", "relationship"),
        ("disabled", "pregnant", "student", "tribal_member", "unfit_for_work"),
        ("work_hours", "applying"),
        "seen",
    )
    extra = 0
