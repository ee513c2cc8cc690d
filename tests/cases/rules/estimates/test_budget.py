import random
import tomllib
from dataclasses import replace
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from cases.rules import pack
from cases.rules.estimates import budget
from cases.rules.estimates.estimate import estimate
from cases.rules.estimates.unasked import with_costs
from cases.rules.estimates.unclaimed import Held, best_question, tips
from tests.cases.rules.estimates.homes import ON, SOURCES, home, person

CASES = tomllib.loads(Path(__file__).with_name("budgets.toml").read_text("utf-8"))
OHIO = pack.load("OH")


@pytest.mark.parametrize("name", CASES)
def test_a_budget_follows_the_rule(name):
    given = dict(CASES[name])
    expect, rules = given.pop("expect"), pack.load(given.pop("state", ""))
    found = budget.snap(home(*(person(**x) for x in given.pop("people")), **given), rules)
    steps = {line.key: line.amount for line in found.lines}
    assert steps["benefit"] == found.benefit
    steps |= {"eligible": found.eligible, "expedited": found.expedited}
    assert {key: steps[key] for key in expect} == expect


def test_what_is_unknown_is_said_to_be_assumed():
    said = " ".join(budget.snap(home(person(), person(), total=900), OHIO).assumed)
    for words in ("taken as unearned", "Not every age is known", "rent or mortgage", "savings"):
        assert words in said
    assert "income is not known" in budget.snap(home(person(30)), OHIO).assumed[0]


@pytest.mark.parametrize(
    ("on", "maximum"),
    [
        (date(2020, 1, 1), 291),
        (date(2024, 10, 1), 291),
        (date(2026, 9, 30), 306),
        (date(2027, 10, 1), 306),
    ],
)
def test_a_year_with_no_figures_uses_the_nearest_and_says_so(on, maximum):
    found = budget.snap(home(person(30, wages=0), on=on), OHIO)
    assert found.benefit == maximum
    assert f"does not have USDA's SNAP figures for {on:%B %Y}" in found.cautions[0]


def test_last_years_utility_allowance_is_owned_up_to_only_when_it_is_used():
    paying = home(person(30, wages=900), utilities="heating")
    assert "ran out on September 30, 2026" in budget.snap(paying, OHIO).out_of_date[0]
    assert not budget.snap(with_costs(paying, utilities="none"), OHIO).out_of_date


def test_ohio_says_that_its_gross_limit_is_not_the_last_word():
    found = budget.snap(home(person(30, wages=1800)), OHIO)
    assert found.reason == "Gross income of $1,800 is over the limit of $1,729."
    assert "does not always mean a denial" in found.cautions[-1]


def test_rural_alaska_is_a_setting():
    rural = pack.load("AK").for_office({"snap.allotment_area": "rural_2"}, frozenset())
    assert budget.snap(home(person(30, wages=0)), rural).benefit == 608


@pytest.mark.parametrize(
    ("given", "state", "reason"),
    [
        (home(person(30, wages=0)), "PR", "no SNAP figures for PR"),
        (home(person(30, applying=False)), "OH", "Nobody"),
        (home(), "OH", "Nobody"),
    ],
)
def test_where_there_can_be_no_budget_it_says_why(given, state, reason):
    found = budget.snap(given, pack.load(state))
    assert (found.benefit, found.eligible, found.lines) == (0, False, ())
    assert reason in found.reason


def random_homes(count):
    draw = random.Random(7)
    for state in draw.choices(sorted(pack.STATES), k=count):
        people = [
            person(
                draw.choice([None, 0, 4, 17, 30, 59, 60, 70]),
                disabled=draw.choice([None, False, False, True]),
                applying=draw.random() < 0.9,
                relationship=draw.choice(["", "self", "spouse", "child", "other"]),
                **{
                    source: draw.randrange(1500)
                    for source in draw.sample(SOURCES, draw.randrange(2))
                },
            )
            for _ in range(draw.randrange(1, 6))
        ]
        costs = draw.sample(["shelter", "medical", "dependent_care", "child_support_paid"], 2)
        given = home(
            *people,
            on=draw.choice([ON, ON, date(2024, 2, 29), date(2026, 3, 1)]),
            utilities=draw.choice([None, "heating", "two_or_more", "phone"]),
            homeless=draw.random() < 0.1,
            certified=draw.random() < 0.5,
            **{name: draw.randrange(900) for name in costs},
        )
        yield given, pack.load(state)


def test_more_cost_never_lowers_the_benefit_and_more_income_never_raises_it():
    for given, rules in random_homes(300):
        before = budget.snap(given, rules).benefit
        for name in ("shelter", "medical", "dependent_care", "child_support_paid"):
            more = with_costs(given, **{name: (getattr(given.costs, name) or 0) + Decimal(90)})
            assert budget.snap(more, rules).benefit >= before, (name, given, rules)
        richer = replace(given, incomes=home(total=120).incomes)
        assert budget.snap(richer, rules).benefit <= before, (given, rules)


def test_the_working_adds_up_and_no_valid_home_raises():
    for given, rules in random_homes(300):
        lines = estimate(given, rules).snap.lines
        running = 0
        for line in lines[: [x.key for x in lines].index("net_income") + 1] if lines else ():
            if line.total:
                assert line.amount == max(0, running), (line, given)
            elif line.key.endswith("_income"):
                running += line.amount
            elif line.label.startswith("Less"):
                running -= line.amount
        best_question(given, rules)
        held = Held(frozenset({"snap"} if given.certified else ()), Decimal(100))
        assert all(tip.monthly is None or tip.monthly > 0 for tip in tips(given, held, rules))
