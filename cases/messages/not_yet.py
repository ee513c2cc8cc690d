"""A no or a "not yet" in answer to our question. Things stand as they did, so it is not a word."""

from collections.abc import Sequence
from datetime import datetime

from cases.ledger import standing
from cases.ledger.casefile import Case
from cases.messages import asking, check_ins, owed, unsaying
from cases.messages.understanding.reading import UNSENT
from cases.models import Household, Message
from cases.rules import said

UNBOOKED, UNDECIDED = "unbooked", "undecided"
THEN = {UNSENT: "we_need", UNBOOKED: "then_book", UNDECIDED: "then_letter"}


def hear(
    household: Household, meant: str, question: Message, now: datetime, *, is_listed: bool
) -> str:
    """Why a person must look, if one must. Call with the household locked.

    `is_listed` if our last text already said what is needed.
    """
    cases = standing.household_cases(household.pk, now)
    asked = [x for x in cases if _is_about(question, x)]
    sent = [(x, word) for x in asked for word in x.verdict.period.words if word.said == said.SENT]
    if meant == UNSENT and sent:
        unsaying.take_back(household, sent, now)
        cases = standing.household_cases(household.pk, now)
    if not _is_open(question, cases):
        return "That does not fit what has been recorded since we asked"
    asking.answer(cases, meant, "reply_digit" if is_listed else THEN[meant], None, now)
    if meant == UNBOOKED and not all(map(_comes_back_soon, asked)):
        return "We had asked whether they have an interview day. SNAP is not renewed without one"
    return ""


def _comes_back_soon(case: Case) -> bool:
    wait = case.verdict.period.wait
    return wait is None or wait.until <= case.today + check_ins.AHEAD


def _is_about(question: Message, case: Case) -> bool:
    row = case.enrollment
    chased = question.chases.filter(enrollment=row, cycle=row.cycle)
    return check_ins.is_about(question, case) or chased.exists()


def _is_open(question: Message, cases: Sequence[Case]) -> bool:
    """Otherwise their no may contradict a filing that is on record."""
    if question.purpose == Message.Purpose.CHECK_IN:
        return check_ins.case_of(question, cases) is not None
    owing = {case.enrollment.pk for case in cases if owed.needs(case)}
    asked = {x.enrollment.pk for x in cases if _is_about(question, x)}
    return bool(asked) and asked <= owing
