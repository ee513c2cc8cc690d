"""The worked cases in examples/, one file for each state's pack."""

import json
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from cases.rules import deadlines, money, pack

FILES = sorted((Path(__file__).parent / "examples").glob("*.json"))
day = date.fromisoformat


def both_dates(due):
    return {"legal_date": str(due.legal_date), "act_by": str(due.act_by)}


def cycle(rules, program, ends, starts=None, **_):
    found = deadlines.all_deadlines(program, day(ends), starts and day(starts), rules)
    assert len({due.kind for due in found}) == len(found)
    return {due.kind: both_dates(due) for due in found}


def income_conversion(rules, frequency, gross_pay, **_):
    result = money.convert([Decimal(pay) for pay in gross_pay], frequency, rules)
    return {"average_pay": result.average, "monthly_income": result.monthly}


def proration(rules, allotment, filed, **_):
    return {"benefit": money.prorated(allotment, day(filed), rules)}


def hearing_dates(rules, mailed, program="snap", **_):
    found = deadlines.hearing_deadlines(day(mailed), rules, program)
    return {due.kind: both_dates(due) for due in found}


def proof_window(rules, program, requested, **_):
    return both_dates(deadlines.proof_window(program, day(requested), rules))


def work_notice(rules, notice_date, **_):
    received = deadlines.work_notice_received(day(notice_date), rules)
    due = deadlines.work_notice_due(day(notice_date), rules)
    return {"received": str(received), **both_dates(due)}


def reports(rules, starts, ends, **_):
    found = deadlines.interim_reports("snap", day(starts), day(ends), rules)
    return [both_dates(x.due) | ({"estimated": True} if x.due.estimated else {}) for x in found]


def suggested_end(rules, program, today, ends=None, **_):
    return str(deadlines.next_end(program, ends and day(ends), day(today), rules, False))


RULES = {
    rule.__name__: rule
    for rule in (
        *(cycle, income_conversion, proration, hearing_dates, proof_window, work_notice),
        *(reports, suggested_end),
    )
}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_rules_give_the_worked_answers(path):
    examples = json.loads(path.read_text("utf-8"))
    assert examples
    for example in examples:
        given = example.get("given", example)
        assert given["state"] == path.stem.upper()
        rule = RULES[example.get("rule", "cycle")]
        assert rule(pack.load(given["state"]), **given) == example["expect"], example["name"]


def test_every_state_pack_has_examples():
    assert {path.stem.upper() for path in FILES} == pack.packed_states()
