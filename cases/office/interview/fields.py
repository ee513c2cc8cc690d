"""A form field for each type of question, worded in the active language."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from cases.interview.questions import Question
from cases.lib import values
from cases.lib.phones import national
from cases.models.people import MOST_HOURS
from cases.office.entry.fields import Money, Parsed
from cases.office.entry.person_fields import BirthDate

_LONGEST = {"first_name": 200, "last_name": 200, "address": 300, "email": 254}
_PARSERS: dict[str, Callable[[str], object]] = {
    "text": values.tidy,
    "state": values.parse_state,
    "zip": values.parse_zip,
    "phone": values.parse_phone,
    "email": values.parse_email,
}
_KEYBOARDS = {"zip": "numeric", "phone": "tel", "email": "email", "number": "numeric"}


def field_for(question: Question) -> forms.Field:
    field = _of_its_type(question)
    field.label, field.help_text = _(question.label), question.hint and _(question.hint)
    if keyboard := _KEYBOARDS.get(question.type):
        field.widget.attrs["inputmode"] = keyboard
    return field


def _of_its_type(question: Question) -> forms.Field:
    if question.type == "money":
        return Money()
    if question.type == "date":
        return BirthDate()
    if question.type == "number":
        least, most = (1, values.MOST_PEOPLE) if question.key == "size" else (0, MOST_HOURS)
        return forms.IntegerField(
            min_value=least, max_value=most, required=False, widget=forms.TextInput
        )
    if question.type == "yes_no":
        return _choice({"yes": "Yes", "no": "No"}, coerce="yes".__eq__, empty_value=None)
    if question.type == "choice":
        return _choice(question.options)
    return Parsed(_PARSERS[question.type], longest=_LONGEST.get(question.key, 100))


def _choice(options: Mapping[str, str], **more: Any) -> forms.Field:
    choices = {"": ""} | {key: _(label) for key, label in options.items()}
    return forms.TypedChoiceField(choices=choices, required=False, **more)


def as_typed(question: Question, value: Any) -> str:
    """What its field holds for a stored answer."""
    if value is None:
        return ""
    if question.type == "yes_no":
        return "yes" if value else "no"
    if question.type == "money":
        return f"{value:.2f}".removesuffix(".00")
    return national(value) if question.type == "phone" else str(value)
