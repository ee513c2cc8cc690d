"""What each choice stores besides the answer itself, and how to put that back."""

from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from django.utils import timezone

from cases.ledger import renewals
from cases.ledger.casefile import Case
from cases.lib.refusal import Refusal
from cases.models import Decision, Enrollment, Filing, Income, Notice, Renewal
from cases.rules import days
from cases.rules.days import spell
from cases.rules.kinds import CHOICES
from cases.rules.money import dollars
from cases.rules.obligations import form_filing

RESTORED = (
    *("starts", "ends", "ends_estimated", "ends_replaced"),
    *("monthly_benefit", "flag", "flag_reviewed"),
    *("work_exemption", "pipp_reverify_on", "lost_status_on", "closed_on", "cycle", "spent_forms"),
)


def store(case: Case, decision: Decision, now: datetime) -> str:
    """Fills `decision.before`, and returns a few words for the timeline."""
    row, effect = case.enrollment, EFFECTS.get(CHOICES[decision.choice].stores)
    if effect is None:
        shown = {"until": " on ", "interview_on": " for ", "mailed": ", letter of "}
        dated = [
            shown[k] + spell(date.fromisoformat(v))
            for k, v in decision.values.items()
            if k in shown
        ]
        return "".join(dated)
    old = _state(row)
    detail = effect(case, decision, now)
    row.save()
    new = _state(row)
    decision.before["fields"] = {k: [old[k], new[k]] for k in RESTORED if old[k] != new[k]}
    return detail


def restore(decision: Decision) -> None:
    row = Enrollment.objects.get(pk=decision.enrollment_id)
    present, fields = _state(row), decision.before.get("fields", {})
    edited = any(present[name] != new for name, (_, new) in fields.items())
    if edited or _income_edited(row, decision):
        raise Refusal(
            "The case was edited after that answer, so it cannot be undone. Edit it again."
        )
    for name, (old, _) in fields.items():
        setattr(row, name, row._meta.get_field(name).to_python(old))  # type: ignore[union-attr]
    row.save()
    Notice.objects.filter(enrollment=row, cycle__gt=row.cycle).update(cycle=row.cycle)
    row.nudges.filter(cycle__gt=row.cycle).update(cycle=row.cycle)
    Filing.objects.filter(decision=decision).delete()
    Renewal.objects.filter(pk=decision.before.get("renewal")).delete()
    if "incomes" in decision.before:
        _replace_income(row, decision.before["incomes"])


def _income_edited(row: Enrollment, decision: Decision) -> bool:
    if "incomes" not in decision.before:
        return False
    stored = Income.objects.filter(household=row.household_id)
    present = list(stored.values_list("earner", "source", "monthly"))
    # Members on one card share the record, so an earlier copy may have put it back already.
    return all(
        present != [(earner, source, Decimal(monthly)) for earner, source, monthly in rows]
        for rows in (decision.covers["income"], decision.before["incomes"])
    )


def _state(row: Enrollment) -> dict[str, Any]:
    values = {name: getattr(row, name) for name in RESTORED}
    return {
        k: f"{v:.2f}" if isinstance(v, Decimal) else str(v) if isinstance(v, date) else v
        for k, v in values.items()
    }


def _date(case: Case, decision: Decision, now: datetime) -> str:
    ends = date.fromisoformat(decision.values["ends"])
    if form_filing(case.facts) and renewals.is_next_cycle(case.facts.ends, ends, case.today):
        # Left in its old cycle, the case would count last year's form as this year's.
        return f": renewed{_renewal(case, decision, now)}"
    renewals.correct(case.enrollment, ends, case.today)
    return f", {spell(ends)}"


def _renewal(case: Case, decision: Decision, now: datetime) -> str:
    ends = date.fromisoformat(decision.values["ends"])
    if "monthly_benefit" in decision.values:
        case.enrollment.monthly_benefit = Decimal(decision.values["monthly_benefit"])
    renewal = renewals.roll_over(case.enrollment, ends, now, answer=decision.pk)
    decision.before["renewal"] = renewal.pk
    return f" until {spell(ends)}"


def _closure(case: Case, decision: Decision, now: datetime) -> str:
    denial, outcome = case.verdict.denial, Renewal.Outcome.CLOSED
    if decision.choice == "moved_away":
        outcome = Renewal.Outcome.MOVED_AWAY
    elif denial:
        outcome = Renewal.Outcome.DENIED
    elif {"lapsed", "dropped", "interim_missed", "interim_lapsed"} & set(case.verdict.gap_kinds):
        outcome = Renewal.Outcome.LAPSED
    reason = denial.reason if denial else ""
    decision.before["renewal"] = renewals.close(case.enrollment, outcome, reason, now).pk
    return ""


def _review(case: Case, decision: Decision, now: datetime) -> str:
    row = case.enrollment
    # A flag raised between the click and now has not been reviewed.
    if row.flag.strip() == decision.covers["flag"]:
        row.flag_reviewed, row.flag = row.flag, ""
    return ""


def _exemption(case: Case, decision: Decision, now: datetime) -> str:
    case.enrollment.work_exemption = decision.values["reason"]
    return f": {decision.values['reason']}"


def _income(case: Case, decision: Decision, now: datetime) -> str:
    shown = decision.covers["income"]
    decision.before["incomes"] = [[x.earner, x.source, str(x.monthly)] for x in case.facts.earnings]
    _replace_income(case.enrollment, shown)
    return f", {dollars(sum(Decimal(monthly) for *_, monthly in shown))} a month"


def _replace_income(row: Enrollment, rows: list[list[str]]) -> None:
    Income.objects.filter(household=row.household_id).delete()
    Income.objects.bulk_create(
        Income(household_id=row.household_id, earner=earner, source=source, monthly=monthly)
        for earner, source, monthly in rows
    )


def _filing(case: Case, decision: Decision, now: datetime) -> str:
    row, values = case.enrollment, decision.values
    on = (
        date.fromisoformat(values["on"])
        if "on" in values
        else timezone.localdate(decision.answered_at)
    )
    how = {"send": "email", "filed_themselves": "themselves"}.get(decision.choice)
    filing = Filing.objects.create(
        enrollment=row,
        cycle=decision.cycle,
        obligation=decision.obligation,
        decision=decision,
        packet_id=None if decision.choice == "filed_themselves" else decision.packet_id,
        how=how or values.get("how", "online"),
        filed_on=on,
        filed_by=decision.answered_by,
        confirmation=values.get("confirmation", ""),
    )
    if decision.obligation.startswith("pipp"):
        rule = case.facts.pack.find("liheap.pipp")
        row.pipp_reverify_on = days.in_month(on, rule.value if rule else 12, on.day)
    return f" on {spell(on)}" + (
        f", confirmation {filing.confirmation}" if filing.confirmation else ""
    )


EFFECTS: dict[str, Callable[[Case, Decision, datetime], str]] = {
    "date": _date,
    "renewal": _renewal,
    "closure": _closure,
    "review": _review,
    "exemption": _exemption,
    "income": _income,
    "filing": _filing,
}
