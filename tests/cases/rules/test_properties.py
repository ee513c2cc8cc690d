"""What holds for any case, whatever letters, papers and answers it has gathered."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from types import SimpleNamespace

import holidays
from hypothesis import given, settings
from hypothesis import strategies as st

from cases.ledger.questions import covers
from cases.rules import deadlines, pack
from cases.rules.advice import advice
from cases.rules.assess import assess
from cases.rules.facts import FILING_CHOICES, Answer, Facts, Letter, Paper
from cases.rules.kinds import CHOICES, KINDS
from cases.rules.names import NOTICE_KINDS, PROGRAMS

ENDS_THE_CYCLE = ("renewal", "closure")
STATES = st.sampled_from(["OH", "CA", "TX"])


@given(
    st.sampled_from(sorted(PROGRAMS)),
    st.dates(date(2026, 1, 1), date(2040, 12, 31)),
    st.sampled_from(sorted(pack.STATES)),
    st.sets(st.integers(-200, 100), max_size=40),
)
def test_act_by_is_the_last_business_day_up_to_the_legal_date(program, ends, state, offsets):
    closed = frozenset(ends + timedelta(offset) for offset in offsets)
    rules = pack.load(state).for_office({}, closed)
    days_off = holidays.US(subdiv=state)
    found = deadlines.all_deadlines(program, ends, ends - timedelta(340), rules)
    found += deadlines.hearing_deadlines(ends, rules, program)
    for due in found:
        span = [due.act_by + timedelta(n) for n in range((due.legal_date - due.act_by).days + 1)]
        open_days = [x for x in span if x.weekday() < 5 and x not in days_off and x not in closed]
        assert open_days == [due.act_by]


def answered(facts, today, number, pick):
    verdict = assess(facts, today)
    if verdict.question is None:
        return facts
    possible = [c for c in verdict.question.choices if CHOICES[c].stores not in ENDS_THE_CYCLE]
    choice = pick(possible)
    seen = covers(SimpleNamespace(verdict=verdict, facts=facts))
    answer = Answer(
        number,
        verdict.question.kind,
        choice,
        today,
        verdict.obligation_key,
        {"interview_on": str(today + timedelta(6))} if choice == "interview_scheduled" else {},
        gaps=tuple(seen["gaps"]),
        outstanding=tuple(seen["outstanding"]) if choice == "filed" else (),
        letters=tuple(seen["letters"]),
        papers=tuple(seen["forms"]) if choice in FILING_CHOICES else (),
        evidence=seen["evidence"],
    )
    flag = "" if choice == "reviewed" else facts.flag
    return replace(facts, answers=(*facts.answers, answer), flag=flag)


@st.composite
def histories(draw):
    """A case and a day, reached by a few random steps from the day that it was enrolled."""
    chance = draw(st.randoms(use_true_random=True))
    pick, today = chance.choice, date(2027, 1, 1) + timedelta(chance.randrange(365))
    program = pick(sorted(PROGRAMS))
    ends = today + timedelta(pick([-100, -20, 5, 20, 50, 170, 200]) + chance.randrange(10))
    facts = Facts(
        program,
        pack.load(draw(STATES)),
        today,
        starts=ends - timedelta(340),
        ends=pick([ends] * 9 + [None]),
        flag=pick([""] * 9 + ["Moving"]),
        benefit=Decimal(300),
        expansion_adult=program == "medicaid" and pick([True, False]),
        pipp_reverify_on=pick([None, today + timedelta(30)]) if program == "liheap" else None,
    )
    for number in range(1, chance.randrange(14)):
        step, soon = chance.random(), today + timedelta(chance.randrange(1, 25))
        if step < 0.2:
            kind = pick([k for k in NOTICE_KINDS if k != "shutoff" or program == "liheap"])
            letter = Letter(
                number,
                today,
                kind,
                soon if kind == "shutoff" else pick([soon, None]),
                pick([(), ("income",), ("address",)]),
                soon if kind == "interview" else None,
                pick([True] * 5 + [False]),
            )
            facts = replace(facts, letters=(*facts.letters, letter))
        elif step < 0.45:
            kind = pick(["signed_form", "signed_form", "pay_stub", "address", "utility_bill"])
            dated = today - timedelta(chance.randrange(50))
            paper = Paper(number, kind, today, dated, Decimal(900), "monthly")
            facts = replace(facts, papers=(*facts.papers, paper))
        else:
            facts = answered(facts, today, number, pick)
        today += timedelta(pick([0, 0, 1, 3, 8]))
    return facts, today


@settings(max_examples=300)
@given(histories())
def test_the_verdict_does_not_change_before_recheck_on(history):
    facts, today = history
    verdict = assess(facts, today)
    assert verdict.recheck_on is None or verdict.recheck_on > today
    days = ((verdict.recheck_on or today + timedelta(800)) - today).days
    for ahead in {*range(min(days, 5)), *range(0, days, 23), days - 1}:
        assert assess(facts, today + timedelta(ahead)) == verdict


@settings(max_examples=500)
@given(histories())
def test_a_case_is_quiet_only_while_every_deadline_is_far_off(history):
    facts, today = history
    verdict = assess(facts, today)
    if not verdict.at_risk:
        assert verdict.next and verdict.recheck_on
        assert (verdict.next.act_by - today).days > 12
    assert all(isinstance(note, str) for note in advice(facts, verdict, today))


@settings(max_examples=500)
@given(histories())
def test_a_waiting_case_always_comes_back(history):
    facts, today = history
    verdict = assess(facts, today)
    if verdict.wait:
        assert today < verdict.recheck_on <= verdict.wait.until
        assert assess(facts, verdict.wait.until).wait is None


@settings(max_examples=500)
@given(histories())
def test_nothing_that_was_filed_is_owed_again(history):
    facts, today = history
    assert assess(facts, today).obligation_key not in [x.obligation or None for x in facts.filings]


def test_every_question_has_two_or_three_buttons():
    for name, kind in KINDS.items():
        links = name in ("letter_unchecked", "paper_shared")
        assert len(kind.choices) + links in (2, 3)
        assert set(kind.choices) <= set(CHOICES)
