"""Which of a person's cells may replace what is stored. A sheet claims only what changed in it."""

from dataclasses import dataclass, field
from typing import Any

from cases.imports import claims
from cases.imports.claims import Sheet
from cases.imports.people import incomes, past
from cases.imports.people.past import Cells
from cases.imports.records import PersonRecord
from cases.imports.report import Report
from cases.ledger import person_columns
from cases.ledger.columns import plain
from cases.ledger.person_columns import LISTED
from cases.ledger.roster import Resident
from cases.models import Entry, Household
from cases.rules.facts import Earning
from cases.rules.fold import Record

INCOME = "monthly_income"


@dataclass(slots=True)
class PersonPlan:
    row: PersonRecord
    resident: Resident
    new: bool
    before: Cells  # their row at the last import with these headings
    cells: Cells = field(default_factory=dict)  # and now
    values: dict[str, Any] = field(default_factory=dict)  # those that it may claim
    incomes: list[Earning] | None = None

    @property
    def writes(self) -> bool:
        return self.new or bool(self.values) or self.incomes is not None

    @property
    def fields(self) -> list[tuple[str, Any, Any]]:
        """Each that changes, with its old and its new value."""
        person = self.resident.person
        found = [(kind, getattr(person, kind), new) for kind, new in self.values.items()]
        if self.incomes is not None:
            both = (incomes.as_cell(rows) for rows in (self.resident.incomes, self.incomes))
            old, new = map(incomes.in_words, both)
            found.append((INCOME, old, new))
        return [x for x in found if not (self.new and x[0].endswith("_name"))]


@dataclass(frozen=True)
class Scales:
    household: Household
    history: Record[Entry]
    sheet: Sheet
    report: Report

    def weigh(self, plan: PersonPlan, was_removed: bool) -> None:
        row, person = plan.row, plan.resident.person
        plan.cells = plain(row.values) | {LISTED: True}
        if was_removed and not self._takes(plan, LISTED, False, True):
            plan.new = False
            return
        for kind, new in row.values.items():
            ours = getattr(person, kind)
            if plan.new or (_differs(plan, kind) and self._takes(plan, kind, ours, new)):
                plan.values[kind] = new
        if row.incomes:
            wanted = incomes.wanted(row.incomes, plan.resident.incomes)
            ours, new = incomes.as_cell(plan.resident.incomes), incomes.as_cell(wanted)
            plan.cells[INCOME] = sorted([source, plain(x) or ""] for source, x in row.incomes)
            speaks = any(amount is not None for _, amount in row.incomes)
            if speaks and ours != new and (plan.new or self._takes(plan, INCOME, ours, new)):
                plan.incomes = wanted

    def _takes(self, plan: PersonPlan, kind: str, ours: Any, new: Any) -> bool:
        name = person_columns.claim(plan.resident.person.key, kind)
        key = claims.key_of(self.household, name, ours)
        if self.sheet.forces(key):
            return True
        if kind in plan.before and plan.before[kind] == plan.cells[kind]:
            return False
        by = self.history.set_by.get(name)
        if kind == INCOME:
            by = past.income_setter(self.history, plan.resident)
        if not claims.is_ours(by) or (kind in plan.before and plan.before[kind] == plain(ours)):
            return True
        if kind == INCOME:
            ours, new = incomes.in_words(ours), incomes.in_words(new)
        about = (self.household, plan.resident.person.name)
        problem = plan.row.source.problem(kind if kind != LISTED else "first_name", "")
        if kind == LISTED:
            ours, new = "removed", "in the household"
        claims.report_conflict(self.report, problem, key, *about, kind, ours, new, by)
        return False


def _differs(plan: PersonPlan, kind: str) -> bool:
    person, new = plan.resident.person, plan.row.values[kind]
    if kind.endswith("_name"):  # Capitals are no news, nor is the column that a single name is in.
        return new.casefold() not in (getattr(person, kind).casefold(), person.name.casefold())
    return bool(new != getattr(person, kind))
