"""The board as scripts read it. These keys are a contract: add to them, and rename none."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from cases.ledger import catching_up
from cases.ledger.actors import Actor
from cases.lib import storage
from cases.lib.batches import batched
from cases.models import Lane, Site
from cases.models.households import AT_RISK
from cases.office import board
from cases.papers.sharing import looking


def board_json(actor: Actor, now: datetime, site: Site | None = None) -> dict[str, Any]:
    catching_up.catch_up(now)
    rows = board.enrollments(actor, site=site.pk if site else None)
    looking.look_at_ready(rows, now)
    today = timezone.localdate(now)
    lanes: dict[str, list[dict[str, Any]]] = {lane.value: [] for lane in (*AT_RISK, Lane.QUIET)}
    ids = list(rows.values_list("pk", flat=True))
    for batch in batched(ids):
        for card in board.cards(batch, today):
            if card.row.lane in lanes:
                lanes[card.row.lane].append(card_json(card))
    return {"today": today, "lanes": lanes}


def card_json(card: board.Card) -> dict[str, Any]:
    row, verdict, decision = card.row, card.case.verdict, card.decision
    return {
        "enrollment": row.pk,
        "household_id": row.household.code,
        "site": row.household.site.name,
        "name": row.household.name,
        "program": row.program,
        "member": row.member,
        "ends": row.ends,
        "estimated": row.ends_estimated,
        "next": verdict.next
        and {
            "kind": verdict.next.kind,
            "legal_date": verdict.next.legal_date,
            "act_by": verdict.next.act_by,
        },
        "gaps": list(dict.fromkeys(kind for each in verdict.each for kind in each.gap_kinds)),
        "applying": card.case.facts.first_application,
        "decision": decision
        and {
            "id": decision.pk,
            "kind": decision.kind,
            "question": decision.question,
            "choices": decision.choices,
        },
        "packet": card.packet and storage.location(card.packet.file),
        "filed": card.filing and card.filing.filed_on,
        "follow_up": row.follow_up,
        "coming_up": row.coming_up,
        "shares_card_with": row.lead_id,
        "advice": card.advice if verdict.at_risk else [],
        "menu": card.menu,
        "alarm": row.alarm,
        "said": [{"word": x.said, "day": x.day, "on": x.on} for x in verdict.period.words],
    }
