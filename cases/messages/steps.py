"""The ladder's four steps, counted back from the deadline."""

from datetime import date, timedelta

from cases.ledger.casefile import Case
from cases.messages.owed import NOT_FOR_PAPERS, due_on
from cases.models import Chase
from cases.rules.days import on_or_before
from cases.rules.deadlines import Deadline

ASK, REMIND, LAST, CALL = 1, 2, 3, 4
DAYS_BEFORE = {REMIND: 8, LAST: 4, CALL: 2}
NO_DEADLINE = timedelta(days=14)
BREATH = timedelta(days=2)  # between two messages


def latest(chase: Chase, case: Case, day: date) -> int:
    """The highest step that is due on that day. Each falls on a day that the office is open."""
    due = min((d.act_by for d in _aims(chase, case)), default=chase.started_on + NO_DEADLINE)
    return _step(due, case, day)


def is_nearly_up(case: Case) -> bool:
    due = due_on(case)
    return due is not None and _step(due, case, case.today) == CALL


def is_over(chase: Chase, case: Case) -> bool:
    """It has called for a call, and its deadline has passed."""
    due = min((d.legal_date for d in _aims(chase, case)), default=chase.started_on + NO_DEADLINE)
    return chase.step == CALL and due < case.today


def _aims(chase: Chase, case: Case) -> list[Deadline]:
    """From when they were asked: a deadline that has since passed does not start it over."""
    return [
        d
        for d in case.verdict.deadlines
        if d.legal_date >= chase.started_on and d.kind not in NOT_FOR_PAPERS
    ]


def _step(due: date, case: Case, day: date) -> int:
    reached = (
        step
        for step, before in DAYS_BEFORE.items()
        if on_or_before(due - timedelta(before), case.facts.pack) <= day
    )
    return max(reached, default=ASK)


def first(chase: Chase, case: Case) -> int:
    """A late request stands in for the reminders that it is too late for."""
    return min(latest(chase, case, case.today + timedelta(1)), LAST)


def next_due(chase: Chase, case: Case) -> int | None:
    step = latest(chase, case, case.today)
    pause = timedelta(1) if step == CALL else BREATH
    on_hold = case.verdict.wait is not None and case.verdict.wait.on == "hold"
    if step <= chase.step or case.today < chase.stepped_on + pause or on_hold:
        return None
    question = case.verdict.question
    # "Call them" must not cover up a packet that can be filed today.
    return None if step == CALL and question and question.kind == "file_packet" else step
