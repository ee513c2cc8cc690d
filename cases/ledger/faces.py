"""All that the board needs of a case file, kept on its row so that the board loads none."""

from typing import Any, TypedDict, cast

from cases.ledger import offers
from cases.ledger.casefile import Case
from cases.rules import card_line
from cases.rules.advice import at_stake
from cases.rules.deadlines import next_end
from cases.rules.kinds import CHOICES

# With no open question, these come out of the menu: they are what happens next.
LIKELY = (
    ("hearing_won", "hearing_lost"),
    ("shutoff_settled",),
    ("restored", "denied"),
    ("acted_on",),
    ("refused", "accepted"),
    ("approved", "denied"),
    ("renewed", "denied"),
    ("ask_about_letter",),
)


class Face(TypedDict, total=False):
    """Whatever is empty is left out. A row that has not been checked yet has none of it."""

    program: str  # in the office's own words
    says: str
    they_say: str  # their latest word, where the line is about something else
    background: str
    due: str
    at_stake: str
    settles_itself: bool
    others: int  # matters that wait their turn
    lost_shares: list[str]
    next_steps: list[str]
    usual_end: str
    version: str
    last_answer: int
    letter_to_check: int  # the key of its document
    letter_in_a_shared_file: bool
    paper_to_split: int


def of(case: Case) -> Face:
    facts, verdict, today = case.facts, case.verdict, case.today
    steps = next_steps(case) if verdict.wait or verdict.coming_up or facts.closed else []
    choices = (*steps, *(verdict.question.choices if verdict.question else ()))
    face: dict[str, Any] = {
        "program": facts.program_name,
        "says": card_line.standing(facts, verdict, today),
        "they_say": card_line.they_say(verdict),
        "background": card_line.background(verdict),
        "due": card_line.what_is_due(facts, verdict),
        "at_stake": at_stake(facts, today),
        "settles_itself": card_line.settles_itself(facts, verdict, today),
        "others": sum(other.at_risk and not other.wait for other in verdict.beside),
        "lost_shares": card_line.lost_shares(facts, verdict, today),
        "next_steps": steps,
        "usual_end": usual_end(case) if any(map(takes_an_end, choices)) else "",
        "version": case.version if choices else "",
        "last_answer": case.last_answer and case.last_answer.pk,
        **_papers_in_the_way(case),
    }
    return cast(Face, {name: value for name, value in face.items() if value})


def next_steps(case: Case) -> list[str]:
    offered = offers.offered(case)
    unchecked = case.verdict.wait is not None and case.verdict.wait.on == "check"
    likely = next((choices for choices in LIKELY if choices[0] in offered), ())
    return [x for x in offered if x in (("filed_themselves", "resume") if unchecked else likely)]


def takes_an_end(choice: str) -> bool:
    return CHOICES[choice].stores == "renewal" and bool(CHOICES[choice].values)


def usual_end(case: Case) -> str:
    """As of the case's latest news, so that time alone does not change what is stored."""
    facts = case.facts
    as_of = max([facts.known_since, *(x.on for x in facts.answers)])
    return next_end(facts.program, facts.ends, as_of, facts.pack, facts.expansion_adult).isoformat()


def letter_to_check(case: Case) -> int | None:
    return next(filter(None, (x.document_id for x in case.notices if not x.confirmed)), None)


def _papers_in_the_way(case: Case) -> dict[str, Any]:
    letter, question = letter_to_check(case), case.verdict.question
    shared = (paper.id for proof in case.verdict.proofs for paper in proof.papers if paper.shared)
    return {
        "letter_to_check": letter,
        "letter_in_a_shared_file": not letter and any(x.found_in_id for x in case.notices),
        "paper_to_split": question and question.kind == "paper_shared" and next(shared, None),
    }
