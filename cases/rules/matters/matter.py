"""One matter, and the answers that belong to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from typing import Any

from cases.rules.deadlines import Deadline
from cases.rules.facts import FILING_CHOICES, Answer, Facts
from cases.rules.proofs import Gap
from cases.rules.someone import Someone
from cases.rules.words import say

DROPS = ("counts", "share_lost", "agency_knows", "dismiss_change", "no_appeal", "no_review")
GRANTS, REFUSALS = ("accepted", "acted_on", "hearing_won"), ("refused", "hearing_lost")


@dataclass(frozen=True)
class Request:
    """A page for the household to sign."""

    title: str
    paragraphs: tuple[str, ...]


@dataclass(frozen=True)
class Matter:
    key: str  # its kind, its subject and its turn, as in "work:3f2a.0"
    title: str
    gap: Gap  # why it is on the board. With no request, it is the question too
    news: Mapping[str, Any] = field(default_factory=dict)  # what an answer now would speak to
    deadlines: tuple[Deadline, ...] = ()
    request: Request | None = None
    needs: tuple[str, ...] = ()
    encloses: tuple[str, ...] = ()  # if they are on file: their lack holds nothing up
    papers_from: date = date.min
    whose: Someone | None = None
    choices: tuple[str, ...] = ()  # in place of the gap's own, or beside filing
    in_menu: tuple[str, ...] = ()
    urgent: bool = False
    filing: Answer | None = None  # it has gone in, and awaits its outcome


def answers(facts: Facts, key: str) -> list[Answer]:
    return [a for a in facts.matter_answers if a.obligation == key]


def about(facts: Facts, topic: str) -> list[Answer]:
    return [a for a in facts.matter_answers if a.obligation.rpartition(".")[0] == topic]


def next_key(facts: Facts, topic: str) -> str:
    """Each turn ends with a filing, or with a decision not to file."""
    over = {a.obligation for a in about(facts, topic) if a.choice in (*FILING_CHOICES, *DROPS)}
    return next(key for turn in count() if (key := f"{topic}.{turn}") not in over)


def chosen(facts: Facts, key: str, *choices: str) -> Answer | None:
    return next((a for a in reversed(answers(facts, key)) if a.choice in choices), None)


def outcome(facts: Facts, filing: Answer) -> Answer | None:
    found = chosen(facts, filing.obligation, *GRANTS, *REFUSALS)
    return found if found and found.id > filing.id else None


def filings(facts: Facts) -> list[Answer]:
    """The latest of each turn: an earlier one only went ahead of its proof."""
    made = {a.obligation: a for a in facts.matter_answers if a.choice in FILING_CHOICES}
    return sorted(made.values(), key=lambda a: a.id)


def was_refused(facts: Facts, filing: Answer) -> bool:
    found = outcome(facts, filing)
    return found is not None and found.choice in REFUSALS


def refusal(facts: Facts, filing: Answer) -> str:
    if chosen(facts, filing.obligation, "hearing_lost"):
        return say("The hearing was lost")
    return say("The agency refused the {request}", request=say(filing.saw["title"]))


def dealt_with(facts: Facts) -> set[str]:
    """The news that needs nothing more. A refusal that costs a benefit leaves more to decide."""
    stand = [x for x in filings(facts) if x.about == "claim" or not was_refused(facts, x)]
    dropped = [a for a in facts.matter_answers if a.choice in DROPS]
    return {token for answer in (*stand, *dropped) for token in answer.saw}
