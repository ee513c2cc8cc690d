"""A household takes back its own word, before anyone has confirmed it."""

from collections.abc import Sequence
from datetime import datetime

from cases.ledger import entries, retracting, standing
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.ledger.entries import Act
from cases.messages.their_word import HOUSEHOLD
from cases.models import Household
from cases.rules import fold
from cases.rules.said import SAYS, Word


def take_back(household: Household, named: Sequence[tuple[Case, Word]], now: datetime) -> list[int]:
    """Returns the entries that went. Call with the household locked."""
    # An earlier word of the same kind would stand again in its place.
    gone = [x.id for case, word in named for x in case.facts.words if x.said == word.said]
    act = Act(HOUSEHOLD.name, now, fold.HOUSEHOLD)
    entries.write(*retracting.retractions(household.ledger.filter(pk__in=gone), act))
    for case, word in named:
        text = f"{case.enrollment.title}: took back that {SAYS[word.said]}"
        log.record(case.enrollment, "said", text, actor=HOUSEHOLD, now=now)
    standing.reassess([household.pk], now, rework=True)
    return gone
