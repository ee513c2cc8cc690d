"""From gross income to net income, in whole dollars and in the order of 7 CFR 273.10(e)(1)."""

from dataclasses import dataclass

from cases.rules.estimates.budget_members import Counted
from cases.rules.estimates.home import Home
from cases.rules.estimates.utility_allowance import Allowance, allowance
from cases.rules.figures import Figures, by_size, exact
from cases.rules.money import whole


@dataclass(frozen=True)
class Deductions:
    child_support_excluded: int
    gross: int
    earned: int
    standard: int
    medical: int
    medical_is_standard: bool
    dependent_care: int
    child_support: int
    adjusted: int
    rent: int
    utilities: Allowance
    share: int  # of adjusted income, above which shelter costs count
    excess: int  # before the cap
    shelter: int
    homeless: int  # in place of `shelter`
    net: int


def deduct(home: Home, counted: Counted, figures: Figures) -> Deductions:
    costs, pack = home.costs, figures.pack
    income, support = counted.earned + counted.unearned, whole(costs.child_support_paid, pack)
    before_test = support and figures["snap.child_support_excluded"].value
    excluded, support = (min(support, income), 0) if before_test else (0, support)
    gross = income - excluded

    earned = whole(counted.earned * exact(figures["snap.earned_percent"].value) / 100, pack)
    standard = by_size(figures["snap.standard_deduction"].value, counted.size)
    medical, is_standard = _medical(whole(costs.medical, pack), counted, figures)
    care = whole(costs.dependent_care, pack) if figures["snap.dependent_care"].value else 0
    adjusted = max(0, gross - earned - standard - medical - care - support)

    rent = whole(costs.shelter, pack)
    utilities = allowance(costs, counted.size, home.county, figures)
    share = whole(adjusted * exact(figures["snap.shelter_percent"].value) / 100, pack)
    shelter = excess = max(0, rent + utilities.amount - share)
    if not counted.elderly_or_disabled:
        shelter = min(excess, int(figures["snap.shelter_cap"].value))
    homeless = 0
    if home.homeless and (rent or utilities.amount):
        flat = whole(exact(figures["snap.homeless_deduction"].value), pack)
        shelter, homeless = (0, flat) if flat > shelter else (shelter, 0)

    return Deductions(
        child_support_excluded=excluded,
        gross=gross,
        earned=earned,
        standard=standard,
        medical=medical,
        medical_is_standard=is_standard,
        dependent_care=care,
        child_support=support,
        adjusted=adjusted,
        rent=rent,
        utilities=utilities,
        share=share,
        excess=excess,
        shelter=shelter,
        homeless=homeless,
        net=max(0, adjusted - shelter - homeless),
    )


def _medical(cost: int, counted: Counted, figures: Figures) -> tuple[int, bool]:
    over = cost - int(figures["snap.medical_over"].value)
    if over <= 0 or not counted.elderly_or_disabled:
        return 0, False
    standard = figures.pack.find("snap.standard_medical", figures.on)
    if standard and standard.value > over:
        return int(figures["snap.standard_medical"].value), True
    return over, False
