"""Short ways to write a household for the estimates."""

from datetime import date
from decimal import Decimal

from cases.rules.estimates.home import Costs, Home, Member, Pay

ON = date(2027, 1, 15)
COSTS = ("shelter", "utility_allowance", "dependent_care", "medical", "child_support_paid")
SOURCES = ("wages", "social_security", "ssi", "unemployment", "pension", "child_support")


def person(age=None, **facts):
    pays = tuple(Pay(s, Decimal(str(facts.pop(s)))) for s in SOURCES if s in facts)
    return Member(age, incomes=pays, **facts)


def home(*people, on=ON, total=None, utilities=None, **facts):
    costs = {name: Decimal(str(facts.pop(name))) for name in COSTS if name in facts}
    incomes = () if total is None else (Pay("", Decimal(total)),)
    return Home(on, people, incomes, Costs(utilities=utilities, **costs), **facts)
