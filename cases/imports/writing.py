"""Storing a batch of planned changes, with their audit entries and what an undo needs."""

from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import Any, TypeVar

from django.db import models
from django.utils import timezone

from cases.imports.plan import ATTRIBUTES, EnrollmentPlan, HouseholdPlan, stored_value
from cases.imports.report import Change
from cases.ledger import renewals, standing
from cases.ledger.actors import Actor
from cases.ledger.audit.log import Event, record_many
from cases.models import Caseworker, Document, Enrollment, Household, ImportRun, ImportStep, Income
from cases.rules.names import PROGRAMS

M = TypeVar("M", bound=models.Model)
HOUSEHOLD_FIELDS = (
    *("first_name", "last_name", "phone", "email", "language", "address", "city", "state", "zip"),
    *("county", "size", "text_consent", "caseworker_id", "notes", "search_text"),
)
ENROLLMENT_FIELDS = (
    *("case_number", "starts", "ends", "ends_estimated", "monthly_benefit", "flag", "notes"),
    *("closed_on", "cycle", "spent_forms", "known_since"),
)


def save_all(model: type[M], rows: Sequence[M], fields: Sequence[str]) -> None:
    """An upsert is many times quicker than bulk_update."""
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=["id"], update_fields=fields
    )


def describe(planned: HouseholdPlan) -> list[Change]:
    """A plan in words, for the preview and the timeline. Call it before the plan is written."""
    record, stored = planned.record, planned.stored
    code, name = (stored.code, stored.name) if stored else (record.code, record.name)
    changes = []
    if stored and planned.changes:
        changes.append(Change(code, name, "", False, _fields(stored, planned.changes)))
    elif not stored:
        details = {k: v for k, v in planned.changes.items() if not k.endswith("_name")}
        changes.append(Change(code, name, "", True, _fields(None, details)))
    for step in planned.enrollments:
        fields = _fields(step.stored, step.changes)
        program = PROGRAMS[step.record.program]
        changes.append(Change(code, name, program, not step.stored, fields, step.renews))
    return changes


def _fields(
    row: Household | Enrollment | None, changes: dict[str, Any]
) -> list[tuple[str, Any, Any]]:
    return [(name, stored_value(row, name) if row else None, new) for name, new in changes.items()]


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, date):
        return f"{value:%b} {value.day}, {value.year}"
    if isinstance(value, Decimal):
        return f"${value:,.2f}"
    return "blank" if value in (None, "") else str(value)


def _said(row: Household | Enrollment, changes: dict[str, Any]) -> str:
    return "; ".join(
        f"{name.replace('_', ' ')} from {shown(old)} to {shown(new)}"
        for name, old, new in _fields(row, changes)
    )


class Writer:
    """Writes one import, a batch at a time, inside the caller's transaction."""

    def __init__(self, run: ImportRun, actor: Actor, now: datetime) -> None:
        self.run, self.actor, self.now = run, actor, now
        self.today = timezone.localdate(now)
        self.workers = {w.name.casefold(): w for w in Caseworker.objects.filter(site=run.site)}

    def write(self, plans: list[HouseholdPlan]) -> None:
        events: list[Event] = []
        steps = [ImportStep(run=self.run, created=not p.stored, before={}) for p in plans]
        rows = [self._household(*pair, events) for pair in zip(plans, steps, strict=True)]
        save_all(Household, [p.stored for p in plans if p.stored and p.changes], HOUSEHOLD_FIELDS)
        Household.objects.bulk_create([row for row in rows if row.pk is None])
        self._incomes(plans, rows)
        added, changed = [], []
        for planned, row, step in zip(plans, rows, steps, strict=True):
            step.household = row
            new = [self._added(e, row) for e in planned.enrollments if e.stored is None]
            added.append(new)
            changed += [
                self._changed(e, e.stored, step, events) for e in planned.enrollments if e.stored
            ]
        save_all(Enrollment, changed, ENROLLMENT_FIELDS)
        Enrollment.objects.bulk_create([row for new in added for row in new])
        for step, new in zip(steps, added, strict=True):
            titles = ", ".join(
                f"{e.title} ending {shown(e.ends or 'on no known date')}" for e in new
            )
            if step.created:
                text = f"Imported with {titles}." if new else "Imported."
                events.append(self._event(step.household_id, text))
            elif new:
                step.before["added"] = [row.pk for row in new]
                events.append(self._event(step.household_id, f"An import added {titles}."))
        ImportStep.objects.bulk_create(steps)
        record_many(events, actor=self.actor, now=self.now)
        standing.reassess([row.pk for row in rows], self.now)

    def _event(self, household: int, text: str, enrollment: int | None = None) -> Event:
        return Event(household, "imported", text, f"From {self.run.name}", enrollment)

    def _household(
        self, planned: HouseholdPlan, step: ImportStep, events: list[Event]
    ) -> Household:
        row = planned.stored or Household(site_id=self.run.site_id, code=planned.record.code)
        if planned.stored and planned.changes:
            step.before["household"] = {name: getattr(row, name) for name in HOUSEHOLD_FIELDS}
            if "monthly_income" in planned.changes:
                step.before["incomes"] = [
                    [x.earner, x.source, x.monthly] for x in row.incomes.all()
                ]
            events.append(self._event(row.pk, f"An import changed {_said(row, planned.changes)}."))
        for name, value in planned.changes.items():
            if name == "caseworker":
                row.caseworker = self._worker(value)
            elif name != "monthly_income":
                setattr(row, ATTRIBUTES.get(name, name), value)
        row.index()
        return row

    def _worker(self, name: str) -> Caseworker:
        if name.casefold() not in self.workers:
            self.workers[name.casefold()] = Caseworker.objects.create(site=self.run.site, name=name)
        return self.workers[name.casefold()]

    def _incomes(self, plans: list[HouseholdPlan], rows: list[Household]) -> None:
        incomes = [
            Income(household_id=row.pk, monthly=planned.changes["monthly_income"])
            for planned, row in zip(plans, rows, strict=True)
            if "monthly_income" in planned.changes
        ]
        Income.objects.filter(household__in=[income.household_id for income in incomes]).delete()
        Income.objects.bulk_create(incomes)

    def _added(self, planned: EnrollmentPlan, household: Household) -> Enrollment:
        return Enrollment(
            household_id=household.pk,
            program=planned.record.program,
            member=planned.record.member,
            ends_estimated=planned.record.estimated,
            known_since=self.today,
            recheck_on=self.today,
            **planned.changes,
        )

    def _changed(
        self, planned: EnrollmentPlan, row: Enrollment, step: ImportStep, events: list[Event]
    ) -> Enrollment:
        before = {name: getattr(row, name) for name in ENROLLMENT_FIELDS}
        step.before.setdefault("enrollments", {})[row.pk] = before
        verb = "renewed" if planned.renews else "reopened" if planned.reopens else "changed"
        text = f"An import {verb} {row.title}: {_said(row, planned.changes)}."
        events.append(self._event(row.household_id, text, row.pk))
        if planned.renews:
            renewals.roll_over(row, planned.changes["ends"], self.now, f"From {self.run.name}")
        elif planned.reopens:
            forms = Document.objects.filter(household=row.household_id, kind="signed_form")
            row.spent_forms = list(forms.values_list("pk", flat=True))
            row.closed_on, row.cycle, row.known_since = None, row.cycle + 1, self.today
        for name, value in planned.changes.items():
            setattr(row, name, value)
        if "ends" in planned.changes:
            row.ends_estimated = planned.record.estimated
            if planned.changes["ends"] < self.today:  # So that it is offered as a stale date.
                row.known_since = self.today
        return row
