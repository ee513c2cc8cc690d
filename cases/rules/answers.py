"""A household's answers to “Is this still right?”, which every form and sheet is filled from.

None and "" mean that nobody has said, which is not the same as no or nothing.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from cases.rules.names import RELATIONSHIPS

# Answers are stored flat, as JSON: "zip", "incomes", "person.KEY.birth_date", "person.KEY.incomes".
Values = Mapping[str, Any]
PERSON = "person."
LISTED, INCOMES = "listed", "incomes"
AMOUNTS = ("shelter_cost", "dependent_care", "medical_cost", "child_support_paid", "liquid_assets")


@dataclass(frozen=True)
class Pay:
    """One job or benefit. `gross` is paid at `frequency`, and comes to `monthly`."""

    source: str  # of `names.INCOME_SOURCES`; blank in a household's bare total
    monthly: Decimal
    gross: Decimal
    frequency: str = "monthly"
    employer: str = ""
    earner: str = ""  # the name that the record keeps it under


@dataclass(frozen=True)
class Member:
    key: str
    first_name: str = ""
    last_name: str = ""
    birth_date: date | None = None
    relationship: str = ""
    applying: bool = True
    disabled: bool | None = None
    pregnant: bool | None = None
    pregnancy_ends: date | None = None
    student: bool | None = None
    tribal_member: bool | None = None
    unfit_for_work: bool | None = None
    work_hours: int | None = None  # a month, in all jobs
    excused_by: tuple[str, ...] | None = None  # keys of `work.grounds.GROUNDS`
    incomes: tuple[Pay, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


@dataclass(frozen=True)
class Answers:
    first_name: str = ""
    last_name: str = ""
    address: str = ""
    city: str = ""
    state: str = ""
    zip: str = ""
    county: str = ""
    phone: str = ""  # E.164
    email: str = ""
    language: str = ""
    homeless: bool | None = None
    size: int | None = None
    people: tuple[Member, ...] = ()  # the head first, then by relationship and age
    incomes: tuple[Pay, ...] = ()  # in nobody's name
    shelter_cost: Decimal | None = None  # costs are a month's
    utilities: str = ""  # of `names.UTILITIES`
    dependent_care: Decimal | None = None
    medical_cost: Decimal | None = None
    child_support_paid: Decimal | None = None
    liquid_assets: Decimal | None = None

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def postal_address(self) -> str:
        return postal_address(self.address, self.city, self.state, self.zip)

    @property
    def unnamed(self) -> int:
        """Those who are counted, and not listed."""
        return max(0, (self.size or 0) - len(self.people))

    @property
    def pays(self) -> tuple[Pay, ...]:
        return (*(pay for x in self.people for pay in x.incomes), *self.incomes)

    @property
    def monthly_income(self) -> Decimal | None:
        return sum((pay.monthly for pay in self.pays), Decimal(0)) if self.pays else None


def postal_address(street: str, city: str, state: str, zip_code: str) -> str:
    town = ", ".join(filter(None, [city, f"{state} {zip_code}".strip()]))
    return "\n".join(filter(None, [street, town]))


def job_name(earner: str) -> str:
    """Diner, from "Ana (Diner)". The year that tells namesakes apart is no job."""
    remark = earner.partition("(")[2].removesuffix(")")
    return "" if re.fullmatch(r"born \d{4}", remark) else remark


def job_key(source: str, earner: str) -> str:
    return f"{source}:{job_name(earner)}"


def of_person(key: str, field: str) -> str:
    return f"{PERSON}{key}.{field}"


def split(values: Values) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    """The household's own values, and each person's by their key."""
    own: dict[str, Any] = {}
    people: dict[str, dict[str, Any]] = defaultdict(dict)
    for name, value in values.items():
        if name.startswith(PERSON):
            _, key, field = name.split(".")
            people[key][field] = value
        else:
            own[name] = value
    return own, dict(people)


def typed(fields: Values) -> dict[str, Any]:
    """From JSON's text to dates and amounts."""
    return {name: None if x is None else _typed(name, x) for name, x in fields.items()}


def _typed(name: str, value: Any) -> Any:
    if name in (*AMOUNTS, "monthly", "gross"):
        return Decimal(value)
    if name in ("birth_date", "pregnancy_ends"):
        return date.fromisoformat(value)
    if name == INCOMES:
        return tuple(Pay(**typed(pay)) for pay in value)
    return tuple(value) if isinstance(value, list) else value


def read(values: Values) -> Answers:
    own, people = split(values)
    listed = [Member(key, **typed(x)) for key, x in people.items() if x.pop(LISTED, False)]
    return Answers(people=tuple(sorted(listed, key=_place)), **typed(own))


def _place(member: Member) -> tuple[int, date, str, str]:
    rank = [*RELATIONSHIPS, ""].index(member.relationship)
    return rank, member.birth_date or date.max, member.name, member.key
