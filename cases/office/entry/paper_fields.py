"""The fields that only some papers have, the same wherever a paper is typed or checked."""

from collections.abc import Mapping

from django import forms

from cases.lib import values
from cases.office.entry.fields import Day, Hours, Money, Parsed
from cases.rules.names import LETTER_KINDS, PROGRAMS

A_RESIDENT = forms.TextInput({"list": "residents"})  # the page offers their names

# The kinds that a field is for; controls.css hides it for the rest.
WITH_HOURS = ("pay_stub", "work_hours")
SIGNED = ("signed_form", "representative_designation", "release")
FOR_LETTERS = {
    **dict.fromkeys(("person", "months_used"), ("time_limit",)),
    "amount": ("overpayment",),
    **dict.fromkeys(("starts", "benefit"), ("approval",)),
    **dict.fromkeys(("cases", "members"), tuple(x for x in LETTER_KINDS if x != "time_limit")),
}
PAY_AN_AMOUNT = tuple(program for program in PROGRAMS if program != "medicaid")

NOT_CHOSEN = "?"  # blank already means every program, which nobody may say by default
SIGNED_FOR = {NOT_CHOSEN: "Choose", **PROGRAMS, "": "Every program"}
WHOSE_FORM = {"": "Not sure", "False": "The agency's form", "True": "Caseboard's plain statement"}


def program() -> forms.Field:
    return forms.ChoiceField(choices=SIGNED_FOR, required=False, initial=NOT_CHOSEN)


def program_shown(kind: str, held: str) -> str:
    return held or ("" if kind in SIGNED else NOT_CHOSEN)


def chosen_program(form: forms.BaseForm) -> str:
    """For `clean_program`. A signature serves only what someone says that it was given for."""
    chosen: str = form.cleaned_data["program"]
    if chosen == NOT_CHOSEN and form.cleaned_data.get("kind") in SIGNED:
        raise forms.ValidationError("Choose the program that it was signed for.")
    return "" if chosen == NOT_CHOSEN else chosen


def plain() -> forms.Field:
    widget = forms.Select(choices=list(WHOSE_FORM.items()))
    return forms.NullBooleanField(label="Which form", widget=widget, required=False)


def earner() -> forms.Field:
    return Parsed(values.tidy, longest=200, label="Earner, or whom it is for", widget=A_RESIDENT)


def hours() -> forms.Field:
    return Hours(label="Hours worked", help_text="In a stub's pay period, or else in the month.")


def person() -> forms.Field:
    return Parsed(values.tidy, longest=200, label="Person it is about", widget=A_RESIDENT)


def months_used() -> forms.Field:
    return forms.TypedChoiceField(
        label="Months used",
        choices=[("", "Not given"), *((count, f"{count} of 3") for count in range(4))],
        coerce=int,
        empty_value=None,
        required=False,
    )


def amount() -> forms.Field:
    return Money(label="Total owed")


def starts() -> forms.Field:
    return Day(label="First covered day")


def benefit() -> forms.Field:
    return Money(label="Benefit", help_text="A full month's, or the season's.")


def drop_hidden_of_letter(form: forms.Form, kind: object) -> None:
    drop_hidden(form, FOR_LETTERS, kind)
    drop_hidden(form, {"benefit": PAY_AN_AMOUNT}, form.cleaned_data.get("program"))


def drop_hidden(form: forms.Form, only_for: Mapping[str, tuple[str, ...]], kind: object) -> None:
    """What was typed before the kind was changed is out of sight, so it counts for nothing."""
    for name, kinds in only_for.items():
        if kind not in kinds:
            form.cleaned_data.pop(name, None)
            form.errors.pop(name, None)
