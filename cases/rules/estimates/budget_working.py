"""A SNAP budget's numbers without its words: quick enough to work again for each "what if"."""

from dataclasses import dataclass
from math import ceil

from cases.rules.estimates.budget_deductions import Deductions, deduct
from cases.rules.estimates.budget_eligibility import Route, route
from cases.rules.estimates.budget_members import Counted, count
from cases.rules.estimates.home import Home
from cases.rules.figures import Figures, by_size, exact, in_area
from cases.rules.money import prorated
from cases.rules.pack import Rule


@dataclass(frozen=True)
class Working:
    counted: Counted
    income: Deductions
    route: Route
    maximum: int
    contribution: int
    minimum: tuple[int, Rule] | None  # if one raised the benefit
    full_month: int
    benefit: int

    @property
    def eligible(self) -> bool:
        """Someone who is owed a later month's minimum is eligible in a first month of $0."""
        return self.full_month > 0


def obstacle(home: Home, figures: Figures) -> str:
    """Why there can be no budget, if there cannot."""
    if not figures.has("snap.allotment"):
        return f"Caseboard has no SNAP figures for {figures.pack.state}, so it gives no estimate."
    if not any(member.applying for member in home.people):
        return "Nobody in the household is applying."
    return ""


def work_out(home: Home, figures: Figures, counted: Counted | None = None) -> Working:
    """For a home with no `obstacle`. Pass `counted` again when only the costs have changed."""
    counted = counted or count(home, figures)
    income = deduct(home, counted, figures)
    way = route(home, counted, income, figures)
    maximum = by_size(allotment_rule(figures).value, counted.size)
    contribution = ceil(income.net * exact(figures["snap.benefit_percent"].value) / 100)
    formula = max(0, maximum - contribution) if way.met else 0
    minimum = _minimum(formula, counted, figures) if way.met else None
    full_month = minimum[0] if minimum else formula
    benefit = prorated(formula, home.on, figures.pack) if home.first_month else full_month
    return Working(counted, income, way, maximum, contribution, minimum, full_month, benefit)


def allotment_rule(figures: Figures) -> Rule:
    return figures[in_area(figures.pack, "snap.allotment", figures.on)]


def is_expedited(home: Home, working: Working, figures: Figures) -> bool:
    if home.certified or not working.eligible or not home.pays:
        return False
    rule, income = figures["snap.expedited"].value, working.income
    assets = home.liquid_assets or 0
    destitute = income.gross < rule["income_under"] and assets <= rule["assets_up_to"]
    return bool(destitute or income.gross + assets < income.rent + income.utilities.amount)


def _minimum(formula: int, counted: Counted, figures: Figures) -> tuple[int, Rule] | None:
    found, amount = None, formula
    if counted.size <= figures["snap.minimum_up_to_size"].value:
        federal = figures[in_area(figures.pack, "snap.minimum", figures.on)]
        if federal.value > amount:
            found, amount = federal, int(federal.value)
    # A state tops up a benefit. It gives none to a larger household that works out at nothing.
    state = figures.pack.find("snap.state_minimum", figures.on)
    if state and 0 < amount < state.value["amount"]:
        age = state.value.get("member_aged")
        if not age or any(member.has_reached(age) for member in counted.members):
            found, amount = figures["snap.state_minimum"], int(state.value["amount"])
    return (amount, found) if found else None
