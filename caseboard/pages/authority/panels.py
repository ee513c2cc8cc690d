from collections.abc import Sequence
from typing import Any

from cases.ledger.casefile import Case
from cases.models import Household
from cases.office.board import Card
from cases.papers import authorizing
from cases.rules import authority
from cases.rules.kinds import AGENCY_KINDS

# A card that waits for one of these has a day on which she may speak for the household.
_MEETINGS = ("interview_ahead", "hearing_pending", "appeal_pending")
_CALLS = (
    *(*AGENCY_KINDS, *_MEETINGS, "interview_missed", "change_pending", "request_pending"),
    *("denied", "denied_fixable", "denial_final", "review_refused", "overpayment"),
)


def line_for(card: Card) -> tuple[str, bool] | None:
    """From what the card has loaded already."""
    case, question = card.case, card.case.verdict.question
    if not (case.home and question and question.kind in (_CALLS if card.decision else _MEETINGS)):
        return None
    return authority.before_calling(case.home.authorities, case.facts.program, case.today)


def for_household(household: Household, cases: Sequence[Case]) -> dict[str, Any]:
    home = cases[0].home if cases else None
    each = {x.facts.program: x for x in reversed(cases) if not x.enrollment.closed_on}
    return {
        "authorities": home.authorities if home else authorizing.held_by(household),
        "releases_to_sign": list(reversed(each.values())),
    }
