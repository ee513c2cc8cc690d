"""What a card says of the interview: where to begin it, and what it proposes."""

from dataclasses import dataclass, field
from typing import Any

from django.utils import timezone

from cases.interview import comparing, scope
from cases.interview import progress as interviews
from cases.ledger import answers_on_record, roster, statements
from cases.models import Interview
from cases.office.board import Card
from cases.packets.agency_forms import prefill
from cases.rules import answers


@dataclass
class OnCard:
    begun: bool = False
    to_sign: bool = False
    only_on: str = ""  # the agency's form, where nothing that we can print would count
    differences: list[comparing.Difference] = field(default_factory=list)


def for_cards(cards: list[Card]) -> dict[str, Any]:
    due = [card for card in cards if scope.due([card.case]) or card.case.has_answers_to_check]
    drafts = Interview.objects.filter(household__in={card.row.household_id for card in due})
    today = timezone.localdate()
    begun = {x.household_id for x in drafts if interviews.is_recent(x, today)}
    return {"interviews": [(x.row.pk, _on_card(x, x.row.household_id in begun)) for x in due]}


def _on_card(card: Card, begun: bool) -> OnCard:
    case = card.case
    if case.has_answers_to_check and case.home:
        held = roster.current(card.row.household)
        before = answers_on_record.values(held)
        after = before | statements.proposed(case.home.record, held)
        return OnCard(differences=comparing.differences(answers.read(before), answers.read(after)))
    to_sign = (
        case.verdict.question is not None and case.verdict.question.kind == "signature_missing"
    )
    return OnCard(begun, to_sign, prefill.form_we_lack(case) if to_sign else "")
