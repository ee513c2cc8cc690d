from datetime import date
from decimal import Decimal
from types import SimpleNamespace

import pytest

from cases.rules import advice, money, pack
from cases.rules.facts import Facts

TODAY = date(2027, 1, 8)


@pytest.mark.parametrize(
    ("program", "size", "state", "limit"),
    [
        ("snap", 1, "OH", 1729),
        ("snap", 8, "OH", 6037),
        ("snap", 10, "OH", 7269),
        ("snap", 3, "KS", 2960),
        ("snap", 3, "PA", 4554),
        ("snap", 3, "NY", 4554),
        ("snap", 3, "AK", 5692),
        ("liheap", 4, "OH", 4812),
        ("liheap", 4, "PA", 4125),
    ],
)
def test_income_limits_follow_the_size_and_the_state(program, size, state, limit):
    assert money.income_limit(program, size, date(2026, 12, 1), pack.load(state))[0] == limit


@pytest.mark.parametrize(
    ("program", "size", "state"),
    [
        ("liheap", 8, "OH"),
        ("liheap", 11, "MD"),
        ("liheap", 2, "CA"),
        ("snap", 3, "GU"),
        ("medicaid", 1, "OH"),
    ],
)
def test_no_limit_is_given_where_the_figures_do_not_apply(program, size, state):
    assert money.income_limit(program, size, TODAY, pack.load(state)) is None


def test_a_card_never_borrows_the_figures_of_2024_for_a_later_year():
    ohio = pack.load("OH")
    assert money.income_limit("snap", 1, date(2024, 9, 30), ohio)[0] == 1580
    assert money.income_limit("snap", 1, date(2026, 9, 30), ohio) is None
    assert money.most_snap(1, date(2026, 9, 30), ohio) is None


def test_figures_past_their_year_say_that_newer_ones_may_apply():
    assert "newer figures" in money.income_limit("snap", 1, date(2027, 10, 1), pack.load("OH"))[1]


def test_the_largest_allotment_is_capped():
    assert [money.most_snap(n, TODAY, pack.load("OH")) for n in (3, 9, 25)] == [808, 2066, 3887]


def warning(state, monthly, program="snap", elderly_or_disabled=False):
    facts = Facts(program, pack.load(state), TODAY, size=3, elderly_or_disabled=elderly_or_disabled)
    verdict = SimpleNamespace(income=SimpleNamespace(monthly=Decimal(monthly)))
    return advice._over_limit(facts, verdict, TODAY)


def test_a_family_at_150_percent_is_warned_only_where_that_is_over():
    assert warning("PA", 3415) == ""
    assert "limit of $2,960" in warning("KS", 3415)
    assert "limit of $4,554" in warning("PA", 4555)


def test_an_elderly_household_has_no_gross_limit():
    assert warning("KS", 3415, elderly_or_disabled=True) == ""
    assert "does not apply if someone is 60" in warning("KS", 3415, elderly_or_disabled=None)


def test_north_carolina_allows_the_elderly_more_for_energy_help():
    assert warning("NC", 3200, "liheap")
    assert warning("NC", 3200, "liheap", elderly_or_disabled=True) == ""
