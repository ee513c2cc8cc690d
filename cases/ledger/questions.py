"""Opening a decision. Policy picks its kind and its buttons."""

import hashlib
import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.conf import settings

from cases.ledger.actors import CASEBOARD, Actor
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.ledger.question_wording import objection
from cases.lib.refusal import Refusal
from cases.models import Decision, Packet
from cases.rules import pack
from cases.rules.kinds import KINDS, PROOF_KINDS
from cases.rules.verdict import Question


def covers(case: Case) -> dict[str, Any]:
    """What an answer given now would speak to. Anything that comes later is asked afresh."""
    verdict = case.verdict
    kinds = [kind for kind in verdict.gap_kinds if KINDS[kind].household_owes]
    asked = [verdict.question.kind] if verdict.question else []
    printed = (case.facts.cover, case.facts.ends, verdict.income.recorded)
    return {
        "asked": asked,
        "gaps": list(dict.fromkeys([*asked, *kinds])),
        "outstanding": [gap.need for gap in verdict.gaps if gap.kind in PROOF_KINDS],
        "letters": [letter.id for letter in case.facts.letters if letter.confirmed],
        "nudges": [nudge.id for nudge in case.facts.nudges],
        "forms": [p.id for x in verdict.proofs for p in x.papers if p.kind == "signed_form"],
        "evidence": verdict.evidence,
        "saw": dict(verdict.news),
        "flag": case.facts.flag,
        "word": verdict.word and verdict.word.id,
        "statement": case.facts.proposal and case.facts.proposal.id,
        "income": [[row.earner, row.source, str(row.monthly)] for row in verdict.income.rows],
        "printed": hashlib.sha256(json.dumps(printed, default=str).encode()).hexdigest()[:16],
    }


def open_decision(
    case: Case,
    *,
    now: datetime,
    actor: Actor = CASEBOARD,
    packet: Packet | None = None,
    wording: str = "",
    worded_by: str = "",
    failure: str = "",
    night: int | None = None,
    leading_to_it: Sequence[log.Event] = (),
) -> Decision:
    """Call with the household locked, and follow with `standing.store`."""
    question = Question("failed", failure) if failure else case.verdict.question
    if question is None or case.live:
        raise Refusal("This case has nothing to decide, or already has an open decision.")
    if (question.kind == "file_packet") != (packet is not None):
        raise Refusal("A filing, and nothing else, is decided on a drafted packet.")
    row, events = case.enrollment, list(leading_to_it)
    if wording and (why := objection(wording, case)):
        text = f"{row.title}: the model's wording was not used"
        events.append(log.Event(row.household_id, "refused", text, why, row.pk, night))
        wording = ""
    decision = Decision.objects.create(
        enrollment=row,
        cycle=row.cycle,
        obligation=case.verdict.obligation_key,
        kind=question.kind,
        question=f"{question.reason.rstrip('.')}. {wording.strip()}" if wording else question.text,
        source=question.source,
        choices=_choices(case, question),
        edition=pack.edition(),
        fingerprint=case.verdict.fingerprint,
        covers=covers(case),
        packet=packet,
        opened_at=now,
    )
    case.decisions.append(decision)
    upcoming = case.verdict.next
    grounds = {
        "decision": decision.pk,
        "kind": question.kind,
        "worded_by": worded_by if wording else "",
        "deadline": upcoming and [upcoming.kind, upcoming.legal_date, upcoming.source],
        "gaps": [[gap.text, gap.source] for gap in case.verdict.gaps],
        "evidence": [paper.id for proof in case.verdict.proofs for paper in proof.papers],
    }
    text = f"{row.title}: {decision.question}"
    events.append(
        log.Event(row.household_id, "asked", text, question.source, row.pk, night, grounds)
    )
    log.record_many(events, actor=actor, now=now)
    return decision


def _choices(case: Case, question: Question) -> list[str]:
    by_email = case.agency and case.agency.filing_email and settings.CASEBOARD_MAIL
    return [*question.choices, *(["send"] if by_email and question.kind == "file_packet" else [])]


def carry_over(cases: Sequence[Case]) -> None:
    """Keeps parked decisions through an upgrade, which may change every fingerprint."""
    for case in cases:
        live, question = case.live, case.verdict.question
        if not (live and question and live.state == Decision.State.OPEN):
            continue
        if live.edition != pack.edition() and _asks_the_same(live, case, question):
            if live.kind != "failed":
                worded = live.question.startswith(f"{question.reason.rstrip('.')}. ")
                live.question = live.question if worded else question.text
                live.choices = _choices(case, question)
            live.edition, live.fingerprint = pack.edition(), case.verdict.fingerprint
            live.covers = covers(case)
            live.save()


def _asks_the_same(live: Decision, case: Case, question: Question) -> bool:
    now, verdict = covers(case), case.verdict
    papers = {paper.id for proof in verdict.proofs for paper in proof.papers}
    same = (
        "letters",
        "nudges",
        "outstanding",
        "flag",
        "income",
        "saw",
        *["printed"] * bool(live.packet),
    )
    return (
        live.kind in (question.kind, "failed")
        and live.obligation == verdict.obligation_key
        and all(live.covers.get(key, now[key]) == now[key] for key in same)
        and (live.packet is None or set(live.packet.documents) == papers)
    )
