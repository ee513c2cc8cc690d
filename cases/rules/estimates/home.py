"""A household as the estimates see it: ages, incomes and costs, and no name.

None means that nobody has asked, which is not the same as no or nothing.
"""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any

EARNED = ("wages", "self_employment")


@dataclass(frozen=True)
class Pay:
    source: str  # one of `names.INCOME_SOURCES`, or "" if that is not known
    monthly: Decimal


@dataclass(frozen=True)
class Member:
    age: int | None = None
    relationship: str = ""  # one of `names.RELATIONSHIPS`
    applying: bool = True
    disabled: bool | None = None
    pregnant: bool | None = None
    student: bool | None = None
    tribal_member: bool | None = None
    unfit_for_work: bool | None = None
    work_hours: int | None = None  # a month
    incomes: tuple[Pay, ...] = ()
    birthday_this_month: bool = False  # still to come: SNAP counts turning 60 from the 1st
    excused_by: tuple[str, ...] | None = None  # the work screener's other answers

    def gets(self, *sources: str) -> Decimal:
        return sum((pay.monthly for pay in self.incomes if pay.source in sources), Decimal(0))

    @property
    def has_disability(self) -> bool:
        """SNAP counts everyone on SSI with the disabled, whatever the record's box says."""
        return bool(self.disabled or self.gets("ssi"))

    def is_under(self, age: int) -> bool:
        return self.age is not None and self.age < age

    def has_reached(self, age: int) -> bool:
        return self.age is not None and self.age >= age


@dataclass(frozen=True)
class Costs:
    """Dollars a month."""

    shelter: Decimal | None = None
    utilities: str | None = None  # one of `names.UTILITIES`
    utility_allowance: Decimal | None = None  # in place of the state's figure
    dependent_care: Decimal | None = None
    medical: Decimal | None = None
    child_support_paid: Decimal | None = None


def costs_of(held: Any) -> Costs:
    """From a household's row or its answers, which name them alike."""
    return Costs(
        shelter=held.shelter_cost,
        utilities=held.utilities or None,
        dependent_care=held.dependent_care,
        medical=held.medical_cost,
        child_support_paid=held.child_support_paid,
    )


@dataclass(frozen=True)
class Home:
    on: date
    people: tuple[Member, ...]  # one who is only counted is a `Member()`
    incomes: tuple[Pay, ...] = ()  # nobody's in particular, such as a spreadsheet's total
    costs: Costs = field(default_factory=Costs)
    liquid_assets: Decimal | None = None
    homeless: bool = False
    county: str = ""
    certified: bool = False  # it has SNAP, so the eligibility tests are skipped
    first_month: bool = False  # it applies on the day `on`, so the month is prorated

    @property
    def pays(self) -> tuple[Pay, ...]:
        """Every income. With none, the income is unknown: a known nothing is a `Pay` of 0."""
        return (*self.incomes, *(pay for member in self.people for pay in member.incomes))
