"""A household as the estimates see it: ages, incomes and costs, and no name.

None means that nobody has asked, which is not the same as no or nothing.
"""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal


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


@dataclass(frozen=True)
class Costs:
    """Dollars a month."""

    shelter: Decimal | None = None
    utilities: str | None = None  # one of `names.UTILITIES`
    utility_allowance: Decimal | None = None  # in place of the state's figure
    dependent_care: Decimal | None = None
    medical: Decimal | None = None
    child_support_paid: Decimal | None = None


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
