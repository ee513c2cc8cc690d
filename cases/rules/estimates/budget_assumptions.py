"""What a SNAP budget took for granted where nobody has asked."""

from collections.abc import Iterator

from cases.rules.estimates.budget_members import earning_pupils
from cases.rules.estimates.budget_working import Working
from cases.rules.estimates.home import Home
from cases.rules.figures import Figures
from cases.rules.money import dollars


def assumptions(home: Home, working: Working, figures: Figures) -> tuple[str, ...]:
    return (*_income(home, figures), *_people(home, working, figures), *_costs(home, working))


def _income(home: Home, figures: Figures) -> Iterator[str]:
    if not home.pays:
        yield "The income is not known, and is taken as $0."
    if amount := sum(pay.monthly for pay in home.pays if not pay.source):
        yield (
            f"The source of {dollars(amount)} a month is not known. It is taken as unearned, "
            "which gives the lowest benefit."
        )
    if any(pupil.student is None for pupil in earning_pupils(home, figures)):
        yield "A child who earns is taken to be at school, so those earnings are left out."


def _people(home: Home, working: Working, figures: Figures) -> Iterator[str]:
    members, age = working.counted.members, figures["snap.elderly_age"].value
    if not working.counted.elderly_or_disabled:
        if any(member.age is None for member in members):
            yield f"Not every age is known. Nobody is taken to be {age} or older."
        if any(member.disabled is None for member in members):
            yield "Nobody is taken to get a disability benefit."
    if len(members) < len(home.people):
        yield "Someone who is not applying is left out of the size, and all their income counts."
    adult = figures["snap.pupil_under_age"].value
    if any(member.student and member.has_reached(adult) for member in members):
        yield "An adult student is counted. One at college may need an exemption, such as a job."
    if area := figures.pack.find("snap.allotment_area", figures.on):
        yield f"Benefits vary by area. Those for “{area.value.replace('_', ' ')}” are used."


def _costs(home: Home, working: Working) -> Iterator[str]:
    costs = home.costs
    unknown = {
        "rent or mortgage": costs.shelter is None,
        "utilities": costs.utilities is None and costs.utility_allowance is None,
        "medical costs": costs.medical is None and working.counted.elderly_or_disabled,
        "dependent care": costs.dependent_care is None,
        "child support paid": costs.child_support_paid is None,
    }
    if names := [name for name, missing in unknown.items() if missing]:
        yield f"Not asked yet, and taken as $0: {', '.join(names)}."
    if working.income.utilities.assumed:
        yield working.income.utilities.assumed
    if home.liquid_assets is None and not home.certified:
        yield "Cash and savings are not known, and are taken as $0."
