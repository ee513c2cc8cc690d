"""The fields about one person, and about a household's costs, for the pages and the admin."""

from datetime import date
from typing import Any

from django import forms
from django.utils import timezone

from cases.lib import values
from cases.models import Household, Person
from cases.models.households import COSTS
from cases.models.people import FLAGS, MOST_HOURS
from cases.office.entry.fields import Day, Money, Parsed
from cases.rules.names import capital

NOT_ASKED = "Not asked"
HINTS = {
    "shelter_cost": "With property tax and home insurance.",
    "utilities": "Apart from the rent.",
    "dependent_care": "So that someone can work or study.",
    "medical_cost": "Of those who are 60 or older, or disabled.",
    "child_support_paid": "Under a court order.",
}


class BirthDate(Day):
    def read(self, text: str) -> date:
        return values.parse_birth_date(text, timezone.localdate())


class Asked(forms.NullBooleanField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"required": False, **options})
        self.widget.choices = [("unknown", NOT_ASKED), ("true", "Yes"), ("false", "No")]


def _words(table: Any, name: str) -> dict[str, Any]:
    field = table._meta.get_field(name)
    label, hint = field.verbose_name, HINTS.get(name, field.help_text)
    return {"label": capital(label), "help_text": hint}


def _from_model(table: Any, name: str, **options: Any) -> forms.Field:
    field: forms.Field = table._meta.get_field(name).formfield(**_words(table, name), **options)
    return field


def person_fields() -> dict[str, forms.Field]:
    return {
        "first_name": Parsed(values.tidy, label="First name", longest=200),
        "last_name": Parsed(values.tidy, label="Last name", longest=200),
        "birth_date": BirthDate(label="Born"),
        "relationship": _choice(Person, "relationship", ""),
        **{name: Asked(**_words(Person, name)) for name in FLAGS},
        "work_hours": _from_model(Person, "work_hours", max_value=MOST_HOURS),
        "applying": _from_model(Person, "applying"),
    }


def cost_fields() -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {name: Money(**_words(Household, name)) for name in COSTS}
    return fields | {
        "utilities": _choice(Household, "utilities", NOT_ASKED),
        "homeless": Asked(**_words(Household, "homeless")),
    }


def _choice(table: Any, name: str, blank: str) -> forms.Field:
    return _from_model(table, name, choices=[("", blank), *table._meta.get_field(name).choices])
