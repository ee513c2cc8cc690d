"""Released functions that are no longer needed. Each is a thin call of what replaced it."""

from collections.abc import Mapping
from datetime import date, datetime

from django.utils import timezone

from cases.ledger import casefile, coverage, entries, retracting
from cases.ledger.entries import Act
from cases.models import AgencyForm, Decision, Enrollment, Renewal
from cases.packets import acroform
from cases.packets.agency_forms import library
from cases.rules import fold, periods
from cases.rules.facts import Facts
from cases.rules.obligations import form_filing


def _script(now: datetime, decision: int | None = None) -> Act:
    return Act("A script", now, fold.PERSON, decision)


def _saved(row: Enrollment, today: date) -> casefile.Case:
    """These took a row that the caller may have changed, and saved it."""
    row.save()
    return casefile.load_one(row.pk, today)


def approves_filing(row: Enrollment, dated: date, ends: date, today: date) -> bool:
    facts = casefile.load_one(row.pk, today).facts
    filing = form_filing(facts)
    return bool(filing and dated >= filing.on and periods.approval_renews(facts, dated, ends))


def roll_over(
    row: Enrollment,
    ends: date,
    now: datetime,
    reason: str = "",
    *,
    answer: int | None = None,
    approved_on: date | None = None,
) -> Renewal:
    case = _saved(row, timezone.localdate(now))
    coverage.renew(case, ends, _script(now, answer), approved_on, reason=reason)
    row.refresh_from_db()
    return row.renewals.latest("pk")


def correct(row: Enrollment, ends: date | None, today: date) -> None:
    coverage.correct(_saved(row, today), ends, _script(timezone.now()))
    row.refresh_from_db()


def close(row: Enrollment, outcome: str, reason: str, now: datetime) -> Renewal:
    coverage.close(_saved(row, timezone.localdate(now)), _script(now), None, outcome, reason)
    row.refresh_from_db()
    return row.renewals.latest("pk")


def forward(row: Enrollment, facts: Facts, today: date, approved_on: date | None) -> None:
    """What no entry settles stays open by itself, so there is nothing to carry."""


def back(row: Enrollment, renewal: Renewal) -> None:
    if renewal.entry_id:
        entries.retract(row, {"entries": [renewal.entry_id]}, _script(timezone.now()))
    Renewal.objects.filter(pk=renewal.pk).delete()
    row.refresh_from_db()


def restore(decision: Decision) -> None:
    retracting.answer(decision.enrollment, decision.pk, _script(timezone.now()))


def fill(form: AgencyForm, facts: Mapping[str, str]) -> bytes:
    values = {name: facts.get(fact, "") for name, fact in form.mapping.items()}
    return acroform.fill(library.blank(form), values, library.boxes(form))
