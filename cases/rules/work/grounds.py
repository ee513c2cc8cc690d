"""The exemptions from both work rules: the screener's questions, and who has which."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from cases.rules.estimates.home import EARNED, Member, Pay
from cases.rules.figures import exact
from cases.rules.names import capital
from cases.rules.pack import Pack
from cases.rules.words import say

_LIMIT, _REGISTER = "7 USC 2015(o)(3)", "7 USC 2015(d)(2); 7 CFR 273.7(b)(1)"
_EXCLUDED = "Pub. L. 119-21 s. 71119; 42 CFR 435.554"
FOSTER_UNDER = 26


@dataclass(frozen=True)
class Ground:
    says: str  # after the person's name
    snap: str = ""  # each program's citation, if it has this exemption
    medicaid: str = ""
    proof: str = "exemption"  # the kind of paper that shows it, if one is needed
    asked: bool = True  # False: the record alone can tell
    lasts: bool = True  # False: it is given for one filing, and not kept with the person

    def of(self, name: str) -> str:
        return say("{name} {says}", name=name, says=say(self.says))

    def source(self, program: str) -> str:
        return self.snap if program == "snap" else self.medicaid


GROUNDS = {
    "age": Ground("is outside the ages that the rule covers", _LIMIT, _EXCLUDED, "", False),
    "child": Ground("lives with and cares for a child under 14", _LIMIT, _EXCLUDED, ""),
    "disabled": Ground("gets a disability benefit", _LIMIT, _EXCLUDED, "benefit_letter"),
    "unfit_for_work": Ground(
        "has a physical or mental condition that limits work", _LIMIT, _EXCLUDED
    ),
    "pregnant": Ground("is pregnant", _LIMIT, _EXCLUDED, ""),
    "tribal_member": Ground("is an American Indian or Alaska Native", _LIMIT, _EXCLUDED),
    "student": Ground("is a student at least half time", _REGISTER, "42 CFR 435.552"),
    "caregiver": Ground("cares for someone who cannot manage alone", _REGISTER, _EXCLUDED),
    "treatment": Ground("is in a drug or alcohol treatment program", _REGISTER, _EXCLUDED),
    "tanf": Ground("meets the work rules of cash assistance (TANF)", _REGISTER, _EXCLUDED),
    "unemployment": Ground("gets, or has applied for, unemployment pay", _REGISTER),
    "foster": Ground("was in foster care at 18, and is under 26", medicaid=_EXCLUDED),
    "released": Ground(
        "left jail or prison in the last three months", medicaid=_EXCLUDED, lasts=False
    ),
    "full_time": Ground("works 30 hours a week, or earns as much", _REGISTER, "", "income", False),
    "postpartum": Ground("has Medicaid's coverage after a pregnancy", "", _EXCLUDED, "", False),
    "snap": Ground("gets SNAP, and is under its work rules", "", _EXCLUDED, "", False),
    "other": Ground("has another exemption from the time limit", _LIMIT),
}
FULL_TIME_HOURS = 30
_TOP_WAGE = 30  # an hour, where the record has pay and no hours to divide it by


def of_anyone(member: Member) -> set[str]:
    """In either program."""
    said = {
        "disabled": member.has_disability,
        "unfit_for_work": member.unfit_for_work,
        "pregnant": member.pregnant,
        "tribal_member": member.tribal_member,
        "student": member.student,
        "unemployment": member.gets("unemployment"),
    }
    found = {key for key, yes in said.items() if yes} | set(member.excused_by or ())
    return found - {"foster"} if member.has_reached(FOSTER_UNDER) else found


def outgrown(household: Sequence[Member], pack: Pack) -> set[str]:
    """A tick for a young child ends once the record shows that the youngest is older."""
    youngest = min((x.age or 0 for x in household), default=0)
    young, adult = (pack["snap.time_limit"].value[key] for key in ("child_under_age", "from_age"))
    return {"child"} if young <= youngest < adult else set()


def first(found: set[str], program: str) -> str:
    """The one that is easiest to show, or "" if this program has none of them."""
    return next((key for key, x in GROUNDS.items() if key in found and x.source(program)), "")


def working(member: Member, hours: float) -> Member:
    """In a month of these hours: a job that is still on record must not excuse it."""
    if not (earned := member.gets(*EARNED)):
        return replace(member, work_hours=int(hours))
    usual = member.work_hours or earned / _TOP_WAGE
    pay = Pay("wages", min(earned, earned * exact(hours) / usual))
    others = (x for x in member.incomes if x.source not in EARNED)
    return replace(member, work_hours=int(hours), incomes=(pay, *others))


def from_time_limit(
    member: Member, household: Sequence[Member], pack: Pack, but: Set[str] = frozenset()
) -> str:
    rule = pack["snap.time_limit"].value
    weeks = exact(pack["income.per_month"].value["weekly"])
    shown = {
        "age": member.is_under(rule["from_age"]) or member.has_reached(rule["to_age"] + 1),
        "child": any(other.is_under(rule["child_under_age"]) for other in household),
        "full_time": member.gets(*EARNED) >= exact(rule["weekly_earnings"]) * weeks
        or (member.work_hours or 0) >= FULL_TIME_HOURS * weeks,
    }
    found = of_anyone(member) - outgrown(household, pack) | {
        key for key, yes in shown.items() if yes
    }
    return first(found - (but - {"age"}), "snap")


def options(program: str) -> tuple[tuple[str, str], ...]:
    """Those that a person can give as their reason."""
    found = ((key, x) for key, x in GROUNDS.items() if x.asked and x.source(program))
    return tuple((key, capital(x.says)) for key, x in found if key != "other")


def named(reason: str, program: str) -> str:
    """The key of a reason that was picked from the options, or "" for one in other words."""
    known = ((key, label) for key, label in options(program))
    return next((key for key, label in known if reason.casefold() in (key, label.casefold())), "")
