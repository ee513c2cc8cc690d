import pytest

from cases.rules import pack
from cases.rules.estimates.estimate import estimate
from tests.cases.rules.estimates.homes import home, person

# The 2026 guideline is $1,330 a month for one, $1,803.33 for two and $2,276.67 for three.


def screen(state, *people, **facts):
    return estimate(home(*people, **facts), pack.load(state))


@pytest.mark.parametrize(
    ("state", "people", "expected"),
    [
        ("OH", [person(30, wages=1835)], [True]),
        ("OH", [person(30, wages=1840)], [False]),
        ("OH", [person(30, wages=3000, pregnant=True)], [True]),
        ("OH", [person(30, wages=2400, child_support=900), person(8)], [True, True]),
        ("OH", [person(30, wages=2400), person(16, wages=900)], [True, True]),
        ("OH", [person(30, wages=3000), person(8)], [False, True]),
        ("OH", [person(50, wages=5000), person(24, relationship="child")], [False, True]),
        ("TX", [person(30, wages=0)], [False]),
        ("TX", [person(30, wages=200), person(8)], [True, True]),
        ("NY", [person(30, wages=6000), person(8)], [False, True]),
        ("OH", [person(65, pension=900)], [None]),
        ("OH", [person(40, disabled=True, pension=2000)], [None]),
        ("OH", [person(None, wages=0)], [None]),
        ("OH", [person(30)], [None]),
        ("", [person(30, wages=0)], [None]),
    ],
)
def test_medicaid_and_chip(state, people, expected):
    assert [x.medicaid for x in screen(state, *people).people] == expected


@pytest.mark.parametrize(
    ("state", "people", "expected"),
    [
        ("", [person(30, wages=3337), person(4)], [False, True]),
        ("", [person(30, wages=3338), person(4)], [False, False]),
        ("", [person(30, wages=0), person(5)], [False, False]),
        ("", [person(30, wages=3337, pregnant=True)], [True]),
        ("OH", [person(30, wages=3700), person(4)], [False, True]),  # through Medicaid
        ("NY", [person(30, wages=6000), person(4)], [False, False]),  # CHIP does not bring it
        ("", [person(30, wages=900), person(0)], [True, True]),
        ("", [person(30, wages=900), person(31), person(0)], [False, False, True]),
    ],
)
def test_wic(state, people, expected):
    assert [x.wic for x in screen(state, *people).people] == expected


@pytest.mark.parametrize(
    ("facts", "others", "expected"),
    [
        ({"age": 18}, [], True),
        ({"age": 64, "work_hours": 79, "wages": 935}, [person(14)], True),
        ({"age": 17}, [], False),
        ({"age": 65}, [], False),
        ({"work_hours": 80}, [], False),
        ({"wages": 936}, [], False),  # $217.50 a week
        ({}, [person(13)], False),
        *(({flag: True}, [], False) for flag in ("disabled", "pregnant", "student")),
        *(({flag: True}, [], False) for flag in ("tribal_member", "unfit_for_work")),
        *(({source: 100}, [], False) for source in ("ssi", "unemployment")),
        ({"applying": False}, [], False),
        ({"work_hours": None}, [], None),
        ({}, [person()], None),
    ],
)
def test_the_time_limit(facts, others, expected):
    member = person(**{"age": 30, "work_hours": 0} | facts)
    assert screen("OH", member, *others).people[0].time_limit is expected


@pytest.mark.parametrize(
    ("state", "size", "total", "certified", "expected"),
    [
        ("OH", 1, 2327, False, True),
        ("OH", 1, 2328, True, False),
        ("OH", 8, 7000, False, None),
        ("OH", 1, None, True, None),
        ("CA", 1, 1463, False, True),
        ("CA", 1, 1464, False, None),
        ("CA", 1, 1464, True, True),
        ("NY", 1, 1995, False, True),
        ("SD", 1, 2661, False, False),
        ("PR", 1, 0, False, None),
    ],
)
def test_liheap(state, size, total, certified, expected):
    assert screen(state, *[person()] * size, total=total, certified=certified).liheap is expected


@pytest.mark.parametrize(("wages", "price"), [(2345, "free"), (3337, "reduced"), (3338, "")])
def test_school_meals(wages, price):
    assert screen("", person(30, wages=wages), person(9)).school_meals == price


@pytest.mark.parametrize(
    ("monthly", "assets", "level"),
    [(1350, 0, "QMB"), (1351, 0, "SLMB"), (1816, 0, "QI"), (1817, 0, ""), (900, 9951, "")],
)
def test_medicare_savings_disregard_twenty_dollars(monthly, assets, level):
    found = screen("OH", person(70, social_security=monthly), liquid_assets=assets)
    assert found.people[0].medicare_savings == level
