"""What a card says of the interview: where to begin it, and what it proposes."""

from dataclasses import dataclass, field
from typing import Any

from django.utils import timezone

from cases.interview import comparing, scope
from cases.interview import progress as interviews
from cases.ledger import answers_on_record, roster, statements
from cases.ledger.casefile import Case
from cases.models import Interview
from cases.office.board import Card
from cases.rules import answers


@dataclass
class OnCard:
    to_ask: bool = False
    begun: bool = False
    differences: list[comparing.Difference] = field(default_factory=list)


def for_cards(cards: list[Card]) -> dict[str, Any]:
    due = [card.case for card in cards if scope.due([card.case]) or card.case.has_answers_to_check]
    drafts = Interview.objects.filter(household__in={x.enrollment.household_id for x in due})
    today = timezone.localdate()
    begun = {x.household_id for x in drafts if interviews.is_recent(x, today)}
    return {
        "interviews": [
            (case.enrollment.pk, _on_card(case, case.enrollment.household_id in begun))
            for case in due
        ]
    }


def _on_card(case: Case, begun: bool) -> OnCard:
    assert case.home is not None
    record = case.home.record
    if case.has_answers_to_check:
        held = roster.current(case.enrollment.household)
        before = answers_on_record.values(held)
        after = before | statements.proposed(record, held)
        return OnCard(differences=comparing.differences(answers.read(before), answers.read(after)))
    last = interviews.recent_statement(record, [case.enrollment.program], case.today)
    return OnCard(to_ask=last is None, begun=begun)
