"""A SNAP budget's working, in the order of a county worker's budget sheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from cases.rules.estimates.budget_working import Working, allotment_rule
from cases.rules.estimates.home import Home
from cases.rules.figures import Figures
from cases.rules.money import dollars
from cases.rules.pack import Rule

TESTED = {"gross": "Gross income", "net": "Net income", "asset": "Liquid assets"}


@dataclass(frozen=True)
class Line:
    key: str
    label: str
    amount: Decimal  # never negative; a test's is its limit
    how: str = ""
    source: str = ""
    total: bool = False


def lines(home: Home, working: Working, figures: Figures) -> tuple[Line, ...]:
    return (
        *_test("asset", working, figures),
        *_income(working, figures),
        *_test("gross", working, figures),
        *_deductions(home, working, figures),
        *_shelter(working, figures),
        *_test("net", working, figures),
        *_benefit(home, working, figures),
    )


def _line(
    figures: Figures, key: str, label: str, amount: int, how: str = "", rule: Rule | None = None
) -> Line:
    return Line(key, label, Decimal(amount), how, rule.cite(figures.on) if rule else "")


def _total(key: str, label: str, amount: int, how: str = "") -> Line:
    return Line(key, label, Decimal(amount), how, total=True)


def _people(size: int) -> str:
    return "For 1 person" if size == 1 else f"For {size} people"


def _test(kind: str, working: Working, figures: Figures) -> Iterator[Line]:
    for limit in working.route.limits:
        if limit.kind == kind:
            verdict = "Met: {} is within it" if limit.met else "Not met: {} is over it"
            label = "Asset limit" if kind == "asset" else f"{TESTED[kind]} limit"
            how = verdict.format(dollars(limit.has))
            yield Line(
                f"{kind}_limit", label, Decimal(limit.most), how, limit.rule.cite(figures.on)
            )


def _income(working: Working, figures: Figures) -> Iterator[Line]:
    counted, income = working.counted, working.income
    how, rule = "", None
    if counted.pupils_earned:
        how = f"Leaves out {dollars(counted.pupils_earned)} that a pupil earns"
        rule = figures["snap.pupil_under_age"]
    yield _line(figures, "earned_income", "Earned income", counted.earned, how, rule)
    yield _line(figures, "unearned_income", "Unearned income", counted.unearned)
    if paid := income.child_support_excluded:
        how, rule = "Taken off before the gross test", figures["snap.child_support_excluded"]
        yield _line(figures, "child_support_excluded", "Less child support paid", paid, how, rule)
    yield _total("gross_income", "Gross income", income.gross)


def _deductions(home: Home, working: Working, figures: Figures) -> Iterator[Line]:
    counted, income = working.counted, working.income
    if counted.earned:
        rule = figures["snap.earned_percent"]
        how = f"{rule.value:g}% of {dollars(counted.earned)}"
        yield _line(figures, "earned", "Less earned income deduction", income.earned, how, rule)
    how, rule = _people(counted.size), figures["snap.standard_deduction"]
    yield _line(figures, "standard", "Less standard deduction", income.standard, how, rule)
    if cost := home.costs.medical:
        rule = figures["snap.medical_over"]
        how = f"The part of {dollars(cost)} above {dollars(rule.value)}"
        if income.medical_is_standard:
            how = f"The state's standard amount, for costs above {dollars(rule.value)}"
            rule = figures["snap.standard_medical"]
        elif not counted.elderly_or_disabled:
            how = "Counted only for an elderly or disabled member"
        yield _line(figures, "medical", "Less medical costs", income.medical, how, rule)
    if care := income.dependent_care:
        rule = figures["snap.dependent_care"]
        yield _line(figures, "dependent_care", "Less dependent care", care, "In full", rule)
    if paid := income.child_support:
        rule = figures["snap.child_support_excluded"]
        yield _line(
            figures, "child_support_deducted", "Less child support paid", paid, "In full", rule
        )
    yield _total("adjusted_income", "Income before shelter costs", income.adjusted)


def _shelter(working: Working, figures: Figures) -> Iterator[Line]:
    income, utilities = working.income, working.income.utilities
    yield _line(figures, "rent", "Rent or mortgage", income.rent)
    amount = Decimal(utilities.amount)
    yield Line("utility_allowance", "Utility allowance", amount, utilities.how, utilities.source)
    if income.homeless:
        how, rule = "In place of the shelter deduction", figures["snap.homeless_deduction"]
        yield _line(figures, "homeless", "Less homeless deduction", income.homeless, how, rule)
    else:
        rule = figures["snap.shelter_percent"]
        how = (
            f"The part of {dollars(income.rent + utilities.amount)} above "
            f"{dollars(income.share)}, which is {rule.value:g}% of {dollars(income.adjusted)}"
        )
        if income.shelter < income.excess:
            how, rule = f"{how}, held to the cap", figures["snap.shelter_cap"]
        elif income.shelter > figures["snap.shelter_cap"].value:
            how += ". There is no cap with an elderly or disabled member"
        yield _line(figures, "shelter", "Less shelter deduction", income.shelter, how, rule)
    yield _total("net_income", "Net income", income.net)


def _benefit(home: Home, working: Working, figures: Figures) -> Iterator[Line]:
    if not working.route.met:
        yield _total("benefit", "Estimated benefit", 0, "A limit is not met")
        return
    how = _people(working.counted.size)
    yield _line(
        figures, "maximum", "Maximum benefit", working.maximum, how, allotment_rule(figures)
    )
    rule = figures["snap.benefit_percent"]
    how = f"{rule.value:g}% of {dollars(working.income.net)}, rounded up"
    yield _line(
        figures, "contribution", "Less the household's share", working.contribution, how, rule
    )
    if working.minimum:
        amount, rule = working.minimum
        yield _line(
            figures, "minimum", "Minimum benefit", amount, "Paid when the sum gives less", rule
        )
    how = "A month"
    if home.first_month:
        yield _line(figures, "full_month", "A full month", working.full_month)
        least = dollars(figures["snap.least_prorated"].value)
        how = f"From {home.on:%B} {home.on.day}, with no minimum. Under {least} is not paid"
    yield _total("benefit", "Estimated benefit", working.benefit, how)
