"""Income screens for LIHEAP, WIC, school meals and Medicare Savings Programs.

Each gives None where it cannot tell.
"""

from collections.abc import Collection
from decimal import Decimal

from cases.rules.estimates.budget_members import is_elderly_or_disabled
from cases.rules.estimates.home import EARNED, Home, Member, Pay
from cases.rules.figures import Figures, exact, yearly_poverty
from cases.rules.money import poverty_percent


def liheap(home: Home, on_snap: bool, figures: Figures) -> bool | None:
    if not home.people or not figures.has("income.poverty"):
        return None
    size, income = len(home.people), _income(home)

    def within(percent: float) -> bool | None:
        poverty = yearly_poverty(figures["income.poverty"], size)
        return None if income is None else income * 1200 <= poverty * exact(percent)

    rule = figures.option("liheap.income_limit")
    special = any(is_elderly_or_disabled(member, figures) for member in home.people)
    if rule and (percent := poverty_percent(rule, size, special)):
        return within(percent)
    # Caseboard has no table of state median incomes, so only the bounds on the limit can tell.
    bounds = rule.value if rule else {}
    if "most_poverty_percent" in bounds and within(bounds["most_poverty_percent"]) is False:
        return False
    least = bounds.get("least_poverty_percent", figures["liheap.guaranteed_percent"].value)
    return True if within(least) or on_snap else None


def wic(
    home: Home, member: Member, on_snap: bool, on_medicaid: Collection[Member], figures: Figures
) -> bool | None:
    young = member.is_under(figures["wic.child_under_age"].value)
    if not (young or member.pregnant or member is likely_mother(home, figures)):
        return None if member.age is None else False
    through_family = any(other.pregnant or other.age == 0 for other in on_medicaid)
    if on_snap or through_family or any(other is member for other in on_medicaid):
        return True
    size = len(home.people) + sum(bool(other.pregnant) for other in home.people)
    return _within_school_year(home, "wic.income_limit", "percent", size, figures)


def has_baby(home: Home) -> bool:
    return any(member.age == 0 for member in home.people)


def likely_mother(home: Home, figures: Figures) -> Member | None:
    """The record does not say who gave birth, so this guesses only when there is one choice."""
    if not has_baby(home):
        return None
    ages = figures["wic.parent_ages"].value
    could = [
        member
        for member in home.people
        if member.age is None or ages["from_age"] <= member.age <= ages["to_age"]
    ]
    return could[0] if len(could) == 1 and could[0].age is not None else None


def school_meals(home: Home, on_snap: bool, figures: Figures) -> str | None:
    """Gives "free", "reduced" or "" for neither."""
    ages = figures["school_meals.ages"].value
    if not any(
        member.has_reached(ages["from_age"])
        and member.is_under(ages["to_age"] + 1)
        and member.student is not False
        for member in home.people
    ):
        return None if any(member.age is None for member in home.people) else ""
    if on_snap:
        return "free"
    key, size = "school_meals.income_limit", len(home.people)
    for price in ("free", "reduced"):
        within = _within_school_year(home, key, f"{price}_percent", size, figures)
        if within is not False:
            return price if within else None
    return ""


def medicare_savings(home: Home, member: Member, figures: Figures) -> str | None:
    """Gives "QMB", "SLMB", "QI", or "" for none under the federal limits."""
    disability_pension = member.disabled and member.gets("social_security")
    if not (member.has_reached(figures["medicare_savings.age"].value) or disability_pension):
        return None if member.age is None else ""
    if not home.pays or not figures.has("income.poverty"):
        return None
    couple = _with_spouse(home, member, figures["medicaid.ages"].value["child_under"])
    most = figures["medicare_savings.asset_limit"].value["couple" if couple[1:] else "single"]
    if (home.liquid_assets or 0) > most:
        return ""
    income = _countable([*home.incomes, *(pay for x in couple for pay in x.incomes)], figures)
    limits = figures["medicare_savings.income_limit"].value
    for name in ("QMB", "SLMB", "QI"):
        if income <= figures.poverty(limits[f"{name.lower()}_percent"], len(couple)):
            return name
    return ""


def _countable(pays: list[Pay], figures: Figures) -> Decimal:
    """Income as SSI counts it. What is left of the general disregard comes off earnings."""
    nothing = Decimal(0)
    spared = {k: exact(v) for k, v in figures["medicare_savings.disregards"].value.items()}
    earned = sum((pay.monthly for pay in pays if pay.source in EARNED), nothing)
    unearned = sum((pay.monthly for pay in pays if pay.source not in (*EARNED, "ssi")), nothing)
    unearned -= spared["any_income"]
    earned = max(nothing, earned - spared["earnings"] + min(nothing, unearned))
    return max(nothing, unearned) + earned * (100 - spared["earnings_percent"]) / 100


def _with_spouse(home: Home, member: Member, adult: int) -> list[Member]:
    """The only two adults, with no relationship on record, are taken as married."""
    married = [person for person in home.people if person.relationship in ("self", "spouse")]
    if any(person is member for person in married):
        return married[:2]
    unstated = [p for p in home.people if not p.relationship and not p.is_under(adult)]
    return unstated if len(unstated) == 2 and any(p is member for p in unstated) else [member]


def _income(home: Home) -> Decimal | None:
    return sum((pay.monthly for pay in home.pays), Decimal(0)) if home.pays else None


def _within_school_year(
    home: Home, key: str, percent: str, size: int, figures: Figures
) -> bool | None:
    """These limits run from July to June, on the guideline of the July."""
    income = _income(home)
    if income is None or not figures.has("income.poverty"):
        return None
    rule = figures[key]
    july = Figures(figures.pack, rule.since)
    return income <= july.poverty(rule.value[percent], size)
