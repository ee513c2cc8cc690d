"""Which cells may replace what is stored. A sheet claims only what changed in it."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from cases.imports import cell_memory, totals
from cases.imports.cell_memory import Memory
from cases.imports.cells import Doubt, read_cell
from cases.imports.records import EnrollmentRecord
from cases.imports.report import Conflict, Problem, Report, shown
from cases.ledger import caseworkers
from cases.ledger.columns import INCOMES, plain
from cases.lib.lengths import CELL
from cases.lib.refusal import Refusal
from cases.lib.values import tidy
from cases.models import Enrollment, Entry, Household
from cases.rules import fold
from cases.rules.fold import Record

# Where a column's name is not its attribute's, and where that is not its claim's.
ATTRIBUTES = {"household_size": "size"}
CLAIMS = {**ATTRIBUTES, "monthly_income": INCOMES, "caseworker": "caseworker_id"}
CLAIMED, FORCED, OLD_NEWS, CONFLICT = "claimed", "forced", "old news", "conflict"


@dataclass(frozen=True)
class Sheet:
    signature: str = ""
    overwrite: bool = False
    chosen: Collection[str] = ()  # the conflicts in which a person picked the sheet's value

    def forces(self, conflict: str) -> bool:
        return self.overwrite or conflict in self.chosen


def stored_value(row: Household | Enrollment, column: str) -> Any:
    if isinstance(row, Household) and column == "caseworker":
        return row.caseworker.name if row.caseworker else ""
    return getattr(row, ATTRIBUTES.get(column, column))


def differences(row: Household | Enrollment, values: dict[str, Any]) -> dict[str, Any]:
    return {name: x for name, x in values.items() if not same(name, stored_value(row, name), x)}


def taken(differing: dict[str, Any], weights: dict[str, str]) -> dict[str, Any]:
    return {name: x for name, x in differing.items() if weights[name] in (CLAIMED, FORCED)}


def same(column: str, old: Any, new: Any) -> bool:
    if old == new or not old or not isinstance(old, str):
        return bool(old == new)
    if column == "caseworker":
        return caseworkers.key(old) == caseworkers.key(str(new))
    if column == "case_number" and old.lstrip("0") == new:  # A spreadsheet dropped the zeros.
        return True
    # What was typed on a page may be spelled another way than an import would store it.
    try:
        return bool(read_cell(column, tidy(old[:CELL])) == new)
    except (Doubt, Refusal):
        return False


def conflict_key(row: Household | Enrollment, column: str) -> str:
    return key_of(row, column, stored_value(row, column))


def key_of(row: Household | Enrollment, name: str, ours: Any) -> str:
    """It names our value too, so a choice made in an old preview overwrites no newer one."""
    named = (row._meta.model_name, row.pk, name, plain(ours))
    return hashlib.sha256(repr(named).encode()).hexdigest()[:12]


def setter(history: Record[Entry], column: str) -> Entry | None:
    return history.set_by.get(CLAIMS.get(column, column))


def is_ours(by: Entry | None) -> bool:
    """Whether a person or a letter made this entry, and knew more than the household's word."""
    return by is not None and by.source in (fold.PERSON, fold.LETTER) and "by_word" not in by.data


def report_conflict(
    report: Report,
    at: Problem,
    key: str,
    home: Household,
    title: str,
    column: str,
    ours: Any,
    new: Any,
    by: Entry | None,
) -> None:
    """`at` is the cell, with the reason if that is not a correction."""
    who = "a letter" if by and by.letter else by.actor if by else "someone"
    reason = at.message or f"this was corrected in Caseboard by {who}"
    problem = at._replace(
        message=f"The file says {shown(new)}, but {reason}. It stays {shown(ours)}."
    )
    report.warnings.append(problem)
    report.conflicts.append(
        Conflict(key, home.code, home.name, title, column, ours, new, who, problem)
    )


def against_names(row: Household | Enrollment, column: str, new: Any) -> bool:
    is_total = column == "monthly_income"
    return is_total and isinstance(row, Household) and totals.contradicts_names(row, new)


def weigh(
    row: Household | Enrollment,
    history: Record[Entry],
    column: str,
    new: Any,
    memory: Memory,
    sheet: Sheet,
    enrollment: EnrollmentRecord | None = None,
) -> str:
    """For a cell that differs from what is stored."""
    if sheet.forces(conflict_key(row, column)):
        return FORCED
    hides_earners = against_names(row, column, new)
    name, new = cell_memory.key(column, enrollment), plain(new)
    before, ours, by = memory.before.get(name), stored_value(row, column), setter(history, column)
    claim = [["", "", new]] if column == "monthly_income" else new
    had_it = claim in history.held(CLAIMS.get(column, column))
    if before.value == new if before else (had_it and name in memory.merged):
        return OLD_NEWS
    if column == "ends" and isinstance(row, Enrollment) and new in row.ends_replaced:
        return CONFLICT
    if hides_earners:
        return CONFLICT
    if by is None or not is_ours(by):
        for_an_old_number = column == "text_consent" and ours is None and new and had_it
        return OLD_NEWS if for_an_old_number and not before else CLAIMED
    if before and (before.value == plain(ours) or (name in memory.merged and by.pk < before.entry)):
        return CLAIMED  # only the sheet has changed
    nothing_to_lose = ours in (None, "") and not had_it
    says_no = column == "text_consent" and before is not None and new is False
    return CLAIMED if nothing_to_lose or says_no else CONFLICT
