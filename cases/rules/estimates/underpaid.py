"""Which deductions the agency may have missed, when a benefit is well under the estimate."""

from decimal import Decimal
from itertools import combinations
from typing import Any

from cases.rules.estimates.budget_working import Working, work_out
from cases.rules.estimates.home import Home
from cases.rules.estimates.unasked import with_costs
from cases.rules.figures import Figures, exact


def is_well_under(on_record: Decimal, estimate: int, figures: Figures) -> bool:
    by, gap = figures["unclaimed.underpaid_by"].value, estimate - on_record
    return gap > 0 and gap >= exact(by["dollars"]) and gap * 100 >= estimate * exact(by["percent"])


def missed_costs(home: Home, now: Working, on_record: Decimal, figures: Figures) -> tuple[str, ...]:
    """The fewest costs without which the estimate comes near the benefit on record."""
    income = now.income
    deducted = {
        "medical": income.medical,
        "dependent_care": income.dependent_care,
        "child_support_paid": income.child_support or income.child_support_excluded,
        "utilities": income.utilities.amount,
        "shelter": income.rent,
    }
    names = [name for name, amount in deducted.items() if amount]
    gap, within = now.benefit - on_record, figures["unclaimed.explained_within"].value
    near = max(exact(within["dollars"]), gap * exact(within["percent"]) / 100)

    def without(missed: tuple[str, ...]) -> int:
        gone: dict[str, Any] = dict.fromkeys(missed)
        if "utilities" in gone:
            gone["utility_allowance"] = None
        return work_out(with_costs(home, **gone), figures, now.counted).benefit

    if without(tuple(names)) > on_record + near:
        return ()
    for number in range(1, len(names) + 1):
        # A tie goes to the earlier cost, since rent is the one least often missed.
        tried = {missed: abs(without(missed) - on_record) for missed in combinations(names, number)}
        best = min(tried, key=tried.__getitem__)
        if tried[best] <= near and tried[best] < gap:
            return best
    return ()
