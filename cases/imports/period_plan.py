"""What a row's dates would do to a stored case: correct it, renew it, reopen it, or nothing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from cases.imports import claims
from cases.imports.records import EnrollmentRecord
from cases.imports.report import Report
from cases.ledger import coverage, new_dates
from cases.ledger.casefile import Case
from cases.models import Enrollment
from cases.rules import fold
from cases.rules.periods import NEW_CYCLE, replaces_estimate

OF_THE_PERIOD = ("ends", "starts", "monthly_benefit")


@dataclass(slots=True)
class EnrollmentPlan:
    record: EnrollmentRecord
    stored: Enrollment | None
    changes: dict[str, Any]
    renews: bool = False
    reopens: bool = False
    asks: bool = False  # a card will ask whether it was renewed
    leaps: bool = False  # its year may be mistyped
    case: Case | None = None  # if its end date is at issue
    approves: bool = False  # its date is an application's approval
    applies: bool = False  # it begins an application
    application: dict[str, Any] = field(default_factory=dict)  # the claims about one

    @property
    def writes(self) -> bool:
        return bool(self.changes or self.application) or self.asks


def already_known(record: EnrollmentRecord, row: Enrollment) -> bool:
    """Whether the file's date is only a rougher spelling of the stored one."""
    if row.ends is None or not record.estimated:
        return False
    same_month = row.ends.replace(day=1) == record.values["ends"].replace(day=1)
    return record.written_ends == row.ends or (same_month and not row.ends_estimated)


def update(
    record: EnrollmentRecord,
    row: Enrollment,
    case: Case | None,
    differing: dict[str, Any],
    weights: dict[str, str],
    report: Report,
) -> EnrollmentPlan:
    def warn(column: str, message: str) -> None:
        report.warnings.append(record.source.problem(column, message, record.program))

    forced = {name for name in differing if weights[name] == claims.FORCED}
    changes = claims.taken(differing, weights)
    step = EnrollmentPlan(record, row, changes, case=case)
    ends = differing.get("ends")
    if case and ends and "ends" not in forced and _stays(case, ends, weights["ends"], warn):
        step.changes = {k: x for k, x in changes.items() if k not in OF_THE_PERIOD or k in forced}
        step.asks = "ends" in changes and _only_a_sheet_renewed(case)
    ends = step.changes.get("ends")
    if row.closed_on:
        step.reopens = bool(case and ends and ends >= case.today and ends > (row.ends or date.min))
        if not step.reopens:
            hint = " If they have applied since, give the date." * bool(record.applies)
            warn("program", f"This case was closed on {row.closed_on}, and stays closed.{hint}")
            step.changes = {name: changes[name] for name in forced}
    elif case and ends:
        means = new_dates.meaning(case, ends, fold.SHEET, undecided=record.pending)
        begins, first = means == new_dates.RENEWS, case.facts.first_application
        step.renews, step.approves = begins and not first, begins and first
        step.asks = means == new_dates.ASKS
        step.leaps = not step.asks and new_dates.looks_mistyped(case, ends)
        if step.leaps:
            warn("ends", f"The last covered day moves far ahead, to {ends}. Check the year.")
    if "starts" not in forced:
        _check_start(step, row, warn)
    return step


def _stays(case: Case, ends: date, weight: str, warn: Callable[[str, str], None]) -> bool:
    row, known = case.enrollment, case.facts.ends
    if weight == claims.CONFLICT:
        return True
    if row.applying_since and not row.closed_on and ends < row.applying_since:
        warn("ends", f"{ends} is before their application of {row.applying_since}, which stays.")
        return True
    if known and ends < known and _is_over(case, ends):
        warn("ends", f"{ends} is for a period that is over. The date stays {row.ends}.")
        return True
    if weight == claims.OLD_NEWS and str(ends) in row.ends_replaced:
        warn("ends", f"{ends} was corrected in Caseboard. The date stays {row.ends}.")
    elif weight == claims.CLAIMED and row.ends and ends < row.ends and not row.closed_on:
        warn("ends", f"The last covered day moves earlier, from {row.ends} to {ends}.")
    return weight == claims.OLD_NEWS


def _last_over(row: Enrollment) -> date | None:
    """The end of the last period that is known to be over."""
    over = row.renewals.filter(cycle__lt=row.cycle).exclude(ends=None).order_by("ends").last()
    return over.ends if over else None


def _is_over(case: Case, ends: date) -> bool:
    if replaces_estimate(case.facts, ends, case.today):
        return False
    over, starts = _last_over(case.enrollment), case.facts.starts
    return bool((over and ends < over + NEW_CYCLE) or (starts and ends < starts <= case.today))


def _only_a_sheet_renewed(case: Case) -> bool:
    """An old file, or a mistyped year put right? Nothing tells them apart, so a person is asked."""
    renewal = coverage.last_renewal(case)
    if renewal is None or renewal.source != fold.SHEET or case.facts.closed:
        return False
    recent = case.today - date.fromisoformat(renewal.data["period"]["decided_on"]) < NEW_CYCLE
    untouched = case.record.set_by.get("ends") == renewal
    return recent and untouched and not (case.facts.letters or case.facts.answers)


def _check_start(step: EnrollmentPlan, row: Enrollment, warn: Callable[[str, str], None]) -> None:
    changes = step.changes
    begins = "ends" in changes and (step.renews or step.approves or step.asks or step.reopens)
    starts = step.record.values.get("starts") if begins else changes.get("starts")
    if starts:
        known = step.case.facts.ends if step.case else row.ends
        over = (known or row.applying_since) if begins and not step.reopens else _last_over(row)
        # Last year's start beside this year's end would hide a SNAP interim report.
        if starts <= changes.get("ends", row.ends or date.max) and not (
            over and starts < over - NEW_CYCLE
        ):
            changes["starts"] = starts
            return
        warn("starts", f"{starts} is not the start of the current period, so it is left out.")
        changes.pop("starts", None)
    if step.reopens and row.starts:
        changes["starts"] = None
