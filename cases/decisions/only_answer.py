"""Whether asking the household is the only sensible answer to a case's question."""

from collections.abc import Sequence
from datetime import date, datetime

from cases.ledger.casefile import Case
from cases.messages import asking, check_ins, owed, replies, steps
from cases.models import Decision
from cases.rules import obligations
from cases.rules.kinds import CHOICES, KINDS

ASK = "ask_household"
# A changed income can be taken from the papers, so a person chooses there.
QUESTIONS = (*(name for name, kind in KINDS.items() if kind.household_owes), "interview_missed")
OUTCOMES = ("interview_held", "agency_silent")  # which the household often knows first
_TAKEN_IN_HAND = ("resume", *(name for name, x in CHOICES.items() if x.waits_on == "hold"))


def may_ask(case: Case, household: Sequence[Case], now: datetime) -> bool:
    """Never over something unread, or against a person who took the case in hand."""
    question, home = case.verdict.question, case.enrollment.household
    if question is None or question.kind not in QUESTIONS or not owed.needs(case):
        return False
    if check_ins.is_for_a_person(household):
        return False
    if _overruled(case) or _tried_everything(case) or _stopped_since_asking(case):
        return False
    return not replies.unread(home, home.phone, now)


def could_file_now(case: Case) -> bool:
    """With time nearly up, filing without the proofs is a real choice, and a person's."""
    question = case.verdict.question
    return question is not None and "file_now" in question.choices and steps.is_nearly_up(case)


def is_asking(case: Case, household: Sequence[Case], now: datetime) -> bool:
    return may_ask(case, household, now) and not could_file_now(case)


def awaited_until(case: Case) -> date | None:
    """The day by which they should have said how it turned out, if waiting loses nothing."""
    facts, question = case.facts, case.verdict.question
    if question is None or question.kind not in OUTCOMES or facts.ends is None:
        return None
    filing = obligations.form_filing(facts)
    timely = filing is not None and obligations.is_on_time(facts, filing.on)
    covered = facts.ends >= case.today and not steps.is_nearly_up(case)
    if not (covered or (timely and question.kind == "agency_silent")) or _overruled(case):
        return None
    until = check_ins.answer_due(case)
    waited = case.last_answer is not None and case.last_answer.values.get("until") == str(until)
    return until if until and until > case.today and not waited else None


def _overruled(case: Case) -> bool:
    row = case.enrollment
    ended = (Decision.State.APPLIED, Decision.State.UNDONE)
    about = row.decisions.filter(cycle=row.cycle, obligation=case.verdict.obligation_key)
    last = about.filter(state__in=ended).order_by("pk").last()
    if last is None:
        return False
    return (
        last.choice == ASK if last.state == Decision.State.UNDONE else last.choice in _TAKEN_IN_HAND
    )


def _tried_everything(case: Case) -> bool:
    """The ladder is over, and no later deadline would end another."""
    chase = asking.under_way(case)
    return chase is not None and steps.is_over(chase, case) and owed.due_on(case) is None


def _stopped_since_asking(case: Case) -> bool:
    """A case that comes back because its benefits stopped comes back to a person."""
    facts = case.facts
    if not (facts.last(ASK) and facts.ends and facts.pack.find(f"{facts.program}.expires")):
        return False
    return facts.answers[-1].on <= facts.ends < case.today
