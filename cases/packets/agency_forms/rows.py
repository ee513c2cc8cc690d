"""The lists that a form has rows for: a household's people, its incomes and its costs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from django.utils.translation import gettext_noop as _

from cases.rules.answers import Answers, Member, Pay
from cases.rules.estimates import home as estimates
from cases.rules.names import INCOME_SOURCES

HOUSEHOLD, PERSON, COST = "household", "person", "cost"
EARNED = frozenset(estimates.EARNED)

# Forms sort incomes into tables in different ways. Each table's name, and what it takes.
INCOMES = {
    "job": ("Job", frozenset({"wages"})),
    "business": ("Self-employment", frozenset({"self_employment"})),
    "work": ("Job or self-employment", EARNED),
    "unearned": ("Other income", frozenset(INCOME_SOURCES) - EARNED),
    "income": ("Income of any kind", frozenset(INCOME_SOURCES)),
}
COSTS = {
    "shelter_cost": _("Rent or mortgage"),
    "dependent_care": _("Child care or adult care"),
    "medical_cost": _("Medical costs"),
    "child_support_paid": _("Child support paid"),
}
NUMBERED = {PERSON: "Person", **{key: x[0] for key, x in INCOMES.items()}, COST: "Cost"}
SUBJECTS = {HOUSEHOLD: "The household", **NUMBERED, **COSTS}


@dataclass(frozen=True)
class Row:
    """The household on a form for one program, or one of its people, incomes or costs."""

    said: Answers
    program: str
    today: date
    heading: Mapping[str, str]  # a value for each of `form_facts.FACTS`
    member: Member | None = None
    pay: Pay | None = None
    place: int = 0  # tells two like incomes apart
    cost: str = ""

    @property
    def who(self) -> Member:
        return self.member or Member("")


def people(home: Row) -> list[Row]:
    """The applicant is person 1, so a table of the other people starts at person 2."""
    said = home.said
    listed = sorted(said.people, key=lambda x: (x.relationship != "self", x.name != said.name))
    head = Member("", said.first_name, said.last_name, relationship="self")
    return [replace(home, member=member) for member in listed or [head]]


def incomes(home: Row) -> list[Row]:
    """A bare total is nobody's job or benefit, and has no row."""
    owned = [(x.member, pay) for x in people(home) for pay in x.who.incomes]
    every = [*owned, *((None, pay) for pay in home.said.incomes)]
    return [
        replace(home, member=member, pay=pay, place=place)
        for place, (member, pay) in enumerate(every, 1)
        if pay.source and pay.monthly
    ]


def costs(home: Row) -> list[Row]:
    return [replace(home, cost=cost) for cost in COSTS if getattr(home.said, cost)]


def find(home: Row, about: str, number: int, person: int = 0) -> Row | None:
    """Rows count from 1. `person` keeps a table of incomes to that person's."""
    if about not in NUMBERED:
        return replace(home, cost=about) if about in COSTS else home
    if about in INCOMES:
        listed = [x for x in incomes(home) if x.pay and x.pay.source in INCOMES[about][1]]
        if person:
            owner = find(home, PERSON, person)
            listed = [x for x in listed if owner and x.member == owner.member]
    else:
        listed = people(home) if about == PERSON else costs(home)
    return listed[number - 1] if number <= len(listed) else None
