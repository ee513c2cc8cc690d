"""The one list of questions, for the phone, the counter, a call, a form and the copy sheet."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext_noop as _

from cases.rules.names import FREQUENCIES, INCOME_SOURCES, PROGRAMS, RELATIONSHIPS, UTILITIES

PEOPLE, INCOME, COSTS, ADDRESS, WORK = "people", "income", "costs", "address", "work"
TOPICS = {
    PEOPLE: _("Who lives here"),
    INCOME: _("Income"),
    COSTS: _("Costs"),
    ADDRESS: _("Address and phone"),
    WORK: _("Work and exemptions"),
}

# The work rules' exemptions, by the keys of `rules.work.grounds`, as a person would say them.
EXEMPTIONS = {
    "child": _("Cares for a child under 14 who lives here"),
    "disabled": _("Gets a disability benefit"),
    "unfit_for_work": _("Has a physical or mental condition that limits work"),
    "pregnant": _("Is pregnant"),
    "tribal_member": _("Is an American Indian or Alaska Native"),
    "student": _("Is a student at least half time"),
    "caregiver": _("Cares for someone who cannot manage alone"),
    "treatment": _("Is in a drug or alcohol treatment program"),
    "tanf": _("Meets the work rules of cash assistance (TANF)"),
    "unemployment": _("Gets, or has applied for, unemployment pay"),
    "foster": _("Was in foster care at 18, and is under 26"),
    "other": _("Has another exemption"),
}


@dataclass(frozen=True)
class Question:
    key: str  # a field of `rules.answers`' Answers, Member or Pay
    topic: str
    label: str
    type: str = "text"  # or date, money, number, yes_no, choice, state, zip, phone, email
    programs: tuple[str, ...] = tuple(PROGRAMS)  # those that need the answer
    options: Mapping[str, str] = field(default_factory=dict)
    hint: str = ""


_SNAP, _BILLS, _HEALTH = ("snap",), ("snap", "liheap"), ("snap", "medicaid")

OF_THE_HOUSEHOLD = (
    Question("size", PEOPLE, _("People in the home"), "number"),
    Question("shelter_cost", COSTS, _("Rent or mortgage, a month"), "money", _BILLS),
    Question("utilities", COSTS, _("Utilities paid apart from rent"), "choice", _BILLS, UTILITIES),
    Question(
        "dependent_care",
        COSTS,
        _("Child care or adult care, a month"),
        "money",
        _SNAP,
        hint=_("So that someone can work or study."),
    ),
    Question(
        "medical_cost",
        COSTS,
        _("Medical costs, a month"),
        "money",
        _SNAP,
        hint=_("Only of someone who is 60 or older, or disabled."),
    ),
    Question(
        "child_support_paid",
        COSTS,
        _("Child support paid, a month"),
        "money",
        _SNAP,
        hint=_("Under a court order."),
    ),
    Question("liquid_assets", COSTS, _("Cash and savings"), "money", _SNAP),
    Question("address", ADDRESS, _("Street address")),
    Question("city", ADDRESS, _("City")),
    Question("state", ADDRESS, _("State"), "state"),
    Question("zip", ADDRESS, _("ZIP code"), "zip"),
    Question("county", ADDRESS, _("County")),
    Question("phone", ADDRESS, _("Phone"), "phone"),
    Question("email", ADDRESS, _("Email"), "email"),
    Question("homeless", ADDRESS, _("Homeless"), "yes_no", _SNAP),
)
OF_A_PERSON = (
    Question("first_name", PEOPLE, _("First name")),
    Question("last_name", PEOPLE, _("Last name")),
    Question("birth_date", PEOPLE, _("Date of birth"), "date"),
    Question("relationship", PEOPLE, _("Relationship"), "choice", options=RELATIONSHIPS),
    Question("disabled", PEOPLE, _("Gets a disability benefit"), "yes_no"),
    Question("pregnant", PEOPLE, _("Pregnant"), "yes_no", _HEALTH),
    Question("work_hours", WORK, _("Hours of work, a month"), "number", _HEALTH),
)
OF_A_PAY = (
    Question("source", INCOME, _("Kind of income"), "choice", options=INCOME_SOURCES),
    Question("employer", INCOME, _("Employer")),
    Question("gross", INCOME, _("Amount, before tax"), "money"),
    Question("frequency", INCOME, _("How often"), "choice", options=FREQUENCIES),
)


def asked(among: tuple[Question, ...], topic: str, programs: Collection[str]) -> list[Question]:
    return [x for x in among if x.topic == topic and not {*x.programs}.isdisjoint(programs)]
