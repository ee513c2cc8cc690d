import csv
from collections import defaultdict
from datetime import date
from decimal import Decimal

import pytest

from cases.rules import pack
from cases.rules.estimates.unclaimed import Held, best_question, tips
from tests.cases.rules.estimates.homes import home, person

OHIO = pack.load("OH")
NO_COSTS = {"utilities": "none", "dependent_care": 0, "child_support_paid": 0}
# 1400 - 217 - 200 = 983; 800 - 491 = 309; 306 - 203 = 103. Without medical costs: 306 - 293.
SENIOR = home(person(70, social_security=1400), shelter=800, medical=235, **NO_COSTS)


def found(kind, given, *programs, paid=None, on_medicaid=(), rules=OHIO):
    benefit = None if paid is None else Decimal(paid)
    held = Held(frozenset(programs), benefit, frozenset(on_medicaid))
    return [tip for tip in tips(given, held, rules) if tip.kind == kind]


def test_a_low_benefit_names_the_deduction_and_its_proof():
    given = home(person(70, social_security=1200), shelter=800, medical=235, **NO_COSTS)
    [tip] = found("underpaid", given, "snap", paid=103)
    assert (tip.topic, tip.monthly) == ("medical", 90)
    assert "pharmacy receipts" in tip.text


def test_two_deductions_are_named_when_one_is_not_enough():
    given = home(person(30, wages=2000), person(4), dependent_care=400, child_support_paid=300)
    [tip] = found("underpaid", given, "snap", paid=147)
    assert "dependent care and child support paid" in tip.text


def test_a_gap_that_no_deduction_explains_points_at_the_income():
    [tip] = found("underpaid", home(person(30, wages=200)), "snap", paid=100)
    assert (tip.topic, tip.monthly) == ("snap", 206)


def test_a_gap_that_rests_on_a_bare_total_alone_is_not_ranked():
    [tip] = found("underpaid", home(person(30), total=200), "snap", paid=100)
    assert (tip.topic, tip.monthly) == ("snap", None)
    assert "check the income" in tip.text


@pytest.mark.parametrize("paid", [None, 79, 103, 300])
def test_a_benefit_near_the_estimate_or_unknown_is_left_alone(paid):
    assert found("underpaid", SENIOR, "snap", paid=paid) == []


def test_another_years_figures_accuse_nobody():
    given = home(person(30, wages=0), on=date(2026, 3, 1))
    assert found("underpaid", given, "snap", paid=200) == []


def test_an_unasked_cost_is_worth_what_it_adds_to_the_record():
    given = home(person(70, social_security=1200), shelter=800, **NO_COSTS)
    [tip] = found("unasked", given, "snap", paid=110)
    assert (tip.topic, tip.monthly) == ("medical", 45)
    assert "$150 a month" in tip.text
    assert found("unasked", given, "snap", paid=200) == []


def test_only_costs_that_can_apply_are_asked_about_and_two_at_most():
    assert (
        found("unasked", home(person(30, pension=900), shelter=0, utilities="none"), "snap") == []
    )
    given = home(person(61, wages=2000), person(4))
    assert len(found("unasked", given, "snap")) == 2


def test_missed_programs_use_the_states_names():
    given = home(person(30, wages=1500), person(3), person(9))
    listed = found("may_qualify", given, "medicaid", on_medicaid=[1], rules=pack.load("CA"))
    assert [(tip.topic, tip.person) for tip in listed] == [
        *[("snap", None), ("medicaid", 0), ("medicaid", 2)],
        *[("liheap", None), ("wic", 1), ("school_meals", None)],
    ]
    assert listed[0].text == "May qualify for CalFresh, at about $513 a month."
    assert "Medi-Cal" in listed[1].text


def test_a_medicaid_case_that_names_nobody_could_be_anybodys():
    assert found("may_qualify", home(person(30, wages=0)), "snap", "medicaid", "liheap") == []


def test_a_senior_is_referred_to_medicare_savings():
    assert [x.topic for x in found("may_qualify", SENIOR, "snap", "liheap")] == ["medicare_savings"]


def test_with_no_income_known_nothing_rests_on_income():
    given = home(person(30), person(3), person(70))
    assert tips(given, Held(), OHIO) == []
    assert [x.topic for x in tips(given, Held(frozenset({"snap"}), Decimal(9)), OHIO)] == ["wic"]


def test_size_and_income_are_enough_for_heap(pytestconfig):
    path = pytestconfig.rootpath / "tests/cases/imports/caseloads/clean.csv"
    households, missed = defaultdict(dict), 0
    for row in csv.DictReader(path.read_text("utf-8").splitlines()):
        households[row["household_id"]][row["program"]] = row
    for cases in households.values():
        if row := cases.get("snap"):
            given = home(*[person()] * int(row["household_size"]), total=row["monthly_income"])
            missed += any(tip.topic == "liheap" for tip in found("may_qualify", given, *cases))
    assert missed == 104


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (home(person()), "income each month"),
        (home(person(), person(), total=1200), "rent"),
        (home(person(), total=1000, shelter=0, **NO_COSTS), "from work"),
        (home(person(pension=1000), shelter=600, **NO_COSTS), "60 or older"),
        (home(person(70, pension=1200), shelter=800, **NO_COSTS), "medical"),
    ],
)
def test_the_best_question_is_the_one_worth_most(given, words):
    assert words in best_question(given, OHIO)


def test_there_is_no_question_when_no_answer_would_matter():
    assert best_question(SENIOR, OHIO) == best_question(home(person(), total=0), OHIO) == ""
    assert "savings" in best_question(SENIOR, pack.load("KS"))
