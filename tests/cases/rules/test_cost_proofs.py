"""What a missing proof of a cost is worth."""

from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest

from cases.rules import pack
from cases.rules.cost_proofs import Wanted, wanted
from cases.rules.facts import Facts, Paper
from tests.cases.rules.estimates.homes import ON, home, person

FAMILY = (person(35, wages=2600), person(33), person(6), person(3))


def facts(of, *papers, program="snap"):
    return Facts(program, pack.load("OH"), ON, home=of, papers=papers)


def receipt(kind, days_old=3, **details):
    return Paper(1, kind, ON, ON - timedelta(days_old), **details)


def test_each_cost_is_worth_the_budget_with_it_less_the_budget_without():
    # Before shelter, income is 2600 - 520 - 229 = 1851, or 1331 with the care. Ohio drops cents.
    # Net: 1851 with the rent alone, 1331 with the care alone, 1331 - (900 - 665) = 1096 with both.
    # The household's share, 30% rounded up, is 556, 400 and 329.
    found = wanted(facts(home(*FAMILY, shelter=900, dependent_care=520)), ON)
    assert found == [Wanted("child_care_cost", 227), Wanted("shelter_cost", 71)]


@pytest.mark.parametrize(
    ("paper", "asked"),
    [
        (receipt("shelter_cost"), False),
        (receipt("shelter_cost", held_back=True), False),
        (receipt("shelter_cost", 91), True),
        (replace(receipt("shelter_cost"), dated=None), True),
    ],
)
def test_only_a_current_proof_ends_the_asking(paper, asked):
    assert bool(wanted(facts(home(*FAMILY, shelter=900), paper), ON)) is asked


def test_nothing_is_asked_for_a_cost_that_is_not_paid_or_cannot_count():
    well = person(30, wages=900, disabled=False)
    assert wanted(facts(home(well, shelter=0, utilities="none", medical=200)), ON) == []
    assert wanted(facts(home(well, shelter=900), program="medicaid"), ON) == []


@pytest.mark.parametrize("unsure", [person(70), person(30, wages=900)])
def test_with_no_honest_figure_it_gives_none(unsure):
    assert wanted(facts(home(unsure, medical=200)), ON) == [Wanted("medical_cost", None)]


def test_answers_not_yet_accepted_replace_the_record():
    found = wanted(facts(home(*FAMILY, shelter=900)), ON, home(*FAMILY, child_support_paid=300))
    assert found == [Wanted("child_support_paid", 90)]


def test_current_stubs_replace_the_income_on_record():
    stub = receipt("pay_stub", gross=Decimal(2600), frequency="monthly")
    unknown = home(*FAMILY[1:], person(35), dependent_care=520)
    assert wanted(facts(unknown, stub), ON) == [Wanted("child_care_cost", 156)]
