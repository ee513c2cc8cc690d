"""The office's forms for a change, reworded for the household and in its language."""

from collections.abc import Iterator

from django import forms
from django.utils.translation import gettext_lazy as _

from cases.office.entry.change_forms import UNNAMED, ChangeForm, PayForm
from cases.office.entry.fields import Day, Money

TITLES = {
    "income": _("A job or income changed"),
    "joined": _("Someone moved in or was born"),
    "left": _("Someone moved out"),
    "address": _("We have a new address"),
    "cost": _("Rent or another cost changed"),
    "win": _("Someone won a lottery or a bet"),
}
INTROS = {"cost": _("Give the new amount for a month. Leave blank what has not changed.")}
IN_OWN_WORDS = _("Tell us what changed, and when.")

LABELS = {
    "on": _("When did it happen?"),
    "who": _("Who?"),
    "source": _("What kind of income?"),
    "monthly": _("How much a month now, before tax?"),
    "hours": _("Hours of work a month (optional)"),
    "first_name": _("First name"),
    "last_name": _("Last name"),
    "birth_date": _("Date of birth"),
    "relationship": _("Who are they to you?"),
    "address": _("Street address"),
    "city": _("City"),
    "state": _("State"),
    "zip": _("ZIP code"),
    "county": _("County"),
    "shelter_cost": _("Rent or mortgage"),
    "utilities": _("Utilities that you pay apart from rent"),
    "dependent_care": _("Child care or adult care"),
    "medical_cost": _("Medical costs of anyone 60 or older, or disabled"),
    "child_support_paid": _("Child support that you pay"),
    "amount": _("How much, before tax?"),
}
HINTS = {
    "total": _("Add up all the income of everyone in your home. Type 0 for none."),
    "own": _("If they have two jobs, add them up. Type 0 if it stopped."),
}
OPTIONS = {
    UNNAMED: _("Someone else"),
    "wages": _("Pay from a job"),
    "self_employment": _("Working for yourself"),
    "social_security": _("Social Security"),
    "ssi": _("SSI"),
    "unemployment": _("Unemployment pay"),
    "pension": _("Pension"),
    "child_support": _("Child support"),
    "benefits": _("Other benefits"),
    "other": _("Other"),
    "spouse": _("Husband or wife"),
    "partner": _("Partner"),
    "child": _("Child"),
    "parent": _("Parent"),
    "grandchild": _("Grandchild"),
    "sibling": _("Brother or sister"),
    "heating": _("Heating or cooling"),
    "two_or_more": _("Two or more others"),
    "phone": _("Only a phone"),
    "none": _("None"),
}
WRONG = {
    "missing": _("Please answer this."),
    "money": _("Type an amount in dollars, like 1200."),
    "date": _("Check this date, and its year."),
    "hours": _("Type the hours as a number, like 80."),
    "other": _("Please check this."),
}


def questions(form: ChangeForm) -> Iterator[tuple[forms.BoundField, object]]:
    """Each field, and what is wrong with it. The office's own errors are never shown."""
    for field in form.visible_fields():
        field.label, field.help_text = LABELS[field.name], ""
        if isinstance(form, PayForm) and field.name == "monthly":
            field.help_text = HINTS["total" if form.by_total else "own"]
        if isinstance(asked := field.field, forms.ChoiceField):
            asked.choices = [(key, OPTIONS.get(key, x)) for key, x in asked.choices]  # type: ignore[misc,union-attr]
        yield field, WRONG[_fault(field)] if field.errors else ""


def reword_errors(form: forms.Form) -> None:
    """An error of the whole form is in their language already."""
    for name in form.errors.keys() & form.fields:
        form.errors[name][:] = [WRONG[_fault(form[name])]]


def _fault(field: forms.BoundField) -> str:
    kinds = {Money: "money", Day: "date"} | (
        {} if field.name == "size" else {forms.IntegerField: "hours"}
    )
    found = (word for kind, word in kinds.items() if isinstance(field.field, kind))
    return next(found, "other") if field.data else "missing"
