"""What a file would change. Blank cells erase nothing, and an old file undoes nothing."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db.models import F

from cases.imports.cells import Doubt, read_cell
from cases.imports.matching import Match
from cases.imports.records import EnrollmentRecord, HouseholdRecord, enrollment_key
from cases.imports.report import Report
from cases.ledger import renewals
from cases.lib.refusal import Refusal
from cases.lib.values import tidy
from cases.messages.consent import has_stopped
from cases.models import Consent, Enrollment, Household, Renewal

# Where a column's name is not its attribute's.
ATTRIBUTES = {"household_size": "size"}
_OF_THE_PERIOD = ("ends", "starts", "monthly_benefit")


@dataclass(slots=True)
class EnrollmentPlan:
    record: EnrollmentRecord
    stored: Enrollment | None
    changes: dict[str, Any]
    renews: bool = False
    reopens: bool = False


@dataclass(slots=True)
class HouseholdPlan:
    """`changes` are by column name. `enrollments` are only the new and the changed."""

    record: HouseholdRecord
    stored: Household | None
    changes: dict[str, Any]
    enrollments: list[EnrollmentPlan] = field(default_factory=list)

    @property
    def writes(self) -> bool:
        return self.stored is None or bool(self.changes or self.enrollments)


def stored_value(row: Household | Enrollment, column: str) -> Any:
    if isinstance(row, Household) and column == "caseworker":
        return row.caseworker.name if row.caseworker else ""
    return getattr(row, ATTRIBUTES.get(column, column))


def plan(matches: list[Match], report: Report, today: date) -> list[HouseholdPlan]:
    """For one batch of households. Counts and warnings go to the report."""
    ids = [match.stored for match in matches if match.stored]
    households = Household.objects.select_related("caseworker").prefetch_related("incomes")
    stored = households.in_bulk(ids)
    held: dict[int | None, dict[tuple[str, str], Enrollment]] = defaultdict(dict)
    for case in Enrollment.objects.filter(household__in=ids):
        held[case.household_id][enrollment_key(case.program, case.member)] = case
    finished = Renewal.objects.filter(enrollment__household__in=ids).exclude(ends=None)
    renewed = {
        row.enrollment_id: row.ends
        for row in finished.filter(cycle__lt=F("enrollment__cycle")).order_by("ends")
    }
    plans = []
    for record, pk in matches:
        household = stored[pk] if pk else None
        changes = _differences(household, record.values) if household else record.values
        if household and changes.get("text_consent") and _said_no(household):
            del changes["text_consent"]
            message = "They have told us not to text, so that stays. Change it on their page."
            report.warnings.append(record.source.problem("text_consent", message))
        plans.append(planned := HouseholdPlan(record, household, changes))
        report.households_created += household is None
        report.households_updated += bool(household and changes)
        for enrollment in record.enrollments:
            row = held[pk].get(enrollment.key)
            if row is None:
                step = EnrollmentPlan(enrollment, None, enrollment.values)
                report.created += 1
            else:
                step = _update(enrollment, row, renewed.get(row.pk), report, today)
                # An enrollment's row in the file holds its household's details too.
                report.updated += bool(step.changes or changes)
                report.unchanged += not (step.changes or changes)
            if row is None or step.changes:
                planned.enrollments.append(step)
                report.renewed += step.renews
                report.past_dates += step.changes.get("ends", today) < today
    return plans


def _said_no(household: Household) -> bool:
    """To us, or by replying STOP, and not only in an earlier spreadsheet."""
    asked = Consent.objects.filter(household=household)
    return household.text_consent is False and (asked.exists() or has_stopped(household.phone))


def _differences(row: Household | Enrollment, values: dict[str, Any]) -> dict[str, Any]:
    return {
        column: new
        for column, new in values.items()
        if not _same(column, stored_value(row, column), new)
    }


def _same(column: str, old: Any, new: Any) -> bool:
    if old == new or not old or not isinstance(old, str):
        return bool(old == new)
    if column == "caseworker":
        return old.casefold().split() == str(new).casefold().split()
    if column == "case_number" and old.lstrip("0") == new:  # A spreadsheet dropped the zeros.
        return True
    # What was typed on a page may be spelled another way than an import would store it.
    try:
        return bool(read_cell(column, tidy(old)) == new)
    except (Doubt, Refusal):
        return False


def _update(
    record: EnrollmentRecord, row: Enrollment, renewed: date | None, report: Report, today: date
) -> EnrollmentPlan:
    """`renewed` is the end of the last period that is known to be over."""

    def warn(column: str, message: str) -> None:
        report.warnings.append(record.source.problem(column, message, record.program))

    changes = _differences(row, record.values)
    if "flag" in changes and _same("flag", row.flag_reviewed, changes["flag"]):
        del changes["flag"]
    if "ends" in changes and _already_known(record, row):
        del changes["ends"]
    if str(changes.get("ends")) in row.ends_replaced:
        warn("ends", f"{changes['ends']} was corrected in Caseboard. The date stays {row.ends}.")
        changes = _but_for_the_period(changes)
    ends = changes.get("ends")
    if row.closed_on and not (ends and ends >= today and ends > (row.ends or date.min)):
        warn("program", f"This case was closed on {row.closed_on}, and stays closed.")
        return EnrollmentPlan(record, row, {})
    if ends and row.ends and ends < row.ends:
        if _is_over(ends, row, renewed, today):
            warn("ends", f"{ends} is for a period that is over. The date stays {row.ends}.")
            return EnrollmentPlan(record, row, _but_for_the_period(changes))
        warn("ends", f"The last covered day moves earlier, from {row.ends} to {ends}.")
    step = EnrollmentPlan(record, row, changes, reopens=bool(row.closed_on))
    step.renews = not step.reopens and renewals.is_next_cycle(row.ends, ends, today)
    last_day, over = ends or row.ends or date.max, row.ends if step.renews else renewed
    starts = record.values.get("starts") if step.renews or step.reopens else changes.get("starts")
    # Last year's start beside this year's end would hide a SNAP interim report.
    if starts and (starts > last_day or (over and starts < over - renewals.NEW_CYCLE)):
        warn("starts", f"{starts} is not the start of the current period, so it is left out.")
        changes.pop("starts", None)
    elif starts:
        changes["starts"] = starts
    elif ends and row.starts and (row.starts > ends or step.reopens):
        changes["starts"] = None
    return step


def _but_for_the_period(changes: dict[str, Any]) -> dict[str, Any]:
    return {name: new for name, new in changes.items() if name not in _OF_THE_PERIOD}


def _already_known(record: EnrollmentRecord, row: Enrollment) -> bool:
    """Whether the file's date is only a rougher spelling of the stored one."""
    if row.ends is None or not record.estimated:
        return False
    same_month = row.ends.replace(day=1) == record.values["ends"].replace(day=1)
    return record.written_ends == row.ends or (same_month and not row.ends_estimated)


def _is_over(ends: date, row: Enrollment, renewed: date | None, today: date) -> bool:
    if renewed and ends < renewed + renewals.NEW_CYCLE:
        return True
    return bool(row.starts and ends < row.starts <= today)
