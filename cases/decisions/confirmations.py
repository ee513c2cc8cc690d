"""The agency's confirmation number, added or corrected after the filing."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q

from cases.decisions.answering import Outdated, changed
from cases.decisions.values import LONGEST
from cases.ledger import entries, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.entries import Act
from cases.lib.refusal import Refusal
from cases.lib.values import tidy
from cases.models import Decision, Filing, Role
from cases.rules import fold


def record(
    decision_id: int, number: str, *, actor: Actor, now: datetime, seen: str | None = None
) -> None:
    """For everyone whom that click filed for. `seen` is the number that the page showed."""
    actor.require(Role.CASEWORKER)
    actor.require_person("Numbering a filing")
    if len(number := tidy(number)) > LONGEST:
        raise Refusal(f"Not saved. Use at most {LONGEST} characters.")
    visible = Decision.objects.visible_to(actor).filter(pk=decision_id)
    with transaction.atomic():
        standing.lock(*visible.values_list("enrollment__household", flat=True))
        if (answer := visible.select_related("enrollment").first()) is None:
            raise Refusal(f"There is no decision {decision_id}.")
        click = answer.parent_id or answer.pk
        made = Filing.objects.filter(Q(decision=click) | Q(decision__parent=click))
        filings = list(made.select_related("enrollment__household"))
        own = next((x for x in filings if x.decision_id == answer.pk), None)
        if own is None:
            raise Outdated("Not saved: that filing no longer stands.")
        if answer.choice == "send":
            raise Refusal("Not saved: an emailed packet keeps its mail server's receipt.")
        if own.confirmation == number:
            return
        if seen not in (None, own.confirmation):
            raise changed(own.enrollment, "since you opened it")
        for filing in filings:
            row, act = filing.enrollment, Act(actor.name, now, decision=filing.decision_id)
            entries.write(act.entry(row, fold.NUMBERED, number=number))
            was = f", which was {filing.confirmation}" if filing.confirmation else ""
            did = f"set the confirmation to {number}" if number else "cleared the confirmation"
            log.record(row, "edited", f"{row.title}: {did}{was}", actor=actor, now=now)
        standing.reassess([answer.enrollment.household_id], now)
