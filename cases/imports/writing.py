"""Storing a batch of planned changes, as entries in the ledger and the audit."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from cases.imports import totals
from cases.imports.absent import ONLY_PEOPLE
from cases.imports.claims import CLAIMS, stored_value
from cases.imports.period_plan import OF_THE_PERIOD, EnrollmentPlan
from cases.imports.plan import HouseholdPlan
from cases.imports.report import Change, shown
from cases.ledger import (
    applying,
    casefile,
    caseworkers,
    columns,
    coverage,
    entries,
    new_dates,
    standing,
)
from cases.ledger.actors import Actor
from cases.ledger.audit.log import Event, record_many
from cases.ledger.casefile import Case
from cases.ledger.columns import INCOMES
from cases.ledger.entries import Act
from cases.models import Caseworker, Enrollment, Entry, Household, ImportRun, Income, Site
from cases.rules import fold
from cases.rules.names import PROGRAMS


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
        fields = _fields(step.stored, _visible(step))
        program = PROGRAMS[step.record.program]
        change = Change(code, name, program, not step.stored, fields, step.renews, step.asks)
        changes.append(change._replace(approves=step.approves, applies=step.applies))
    for person in planned.people.changed if planned.people else []:
        changes.append(Change(code, name, "", person.new, person.fields, person=person.row.name))
    return changes


def _visible(step: EnrollmentPlan) -> dict[str, Any]:
    """Once an application is filed, that is the day that matters."""
    filed = step.application.get("applied_on")
    return ({"applied_on": filed} if filed else step.application) | step.changes


def _title(row: Enrollment) -> str:
    if row.applying_since:
        filed = f"filed on {shown(row.applied_on)}" if row.applied_on else "not filed yet"
        return f"an application for {row.title} ({filed})"
    return f"{row.title} ending {shown(row.ends or 'on no known date')}"


def _verb(step: EnrollmentPlan) -> str:
    if step.applies or step.approves:
        return "began an application for" if step.applies else "recorded the approval of"
    return "renewed" if step.renews else "reopened" if step.reopens else "changed"


def _fields(
    row: Household | Enrollment | None, changes: dict[str, Any]
) -> list[tuple[str, Any, Any]]:
    return [(name, stored_value(row, name) if row else None, new) for name, new in changes.items()]


def _said(row: Household | Enrollment, changes: dict[str, Any]) -> str:
    return "; ".join(
        f"{columns.in_words(row, name)} from {shown(old)} to {shown(new)}"
        for name, old, new in _fields(row, changes)
    )


class Writer:
    """Writes one site's part of an import, a batch at a time, in the caller's transaction."""

    def __init__(self, run: ImportRun, actor: Actor, now: datetime, site: Site) -> None:
        self.run, self.actor, self.now, self.site = run, actor, now, site
        self.today = timezone.localdate(now)
        self.act = Act(actor.name, now, fold.SHEET, run=run.pk)
        self.is_sync = run.pk is None  # which nobody previews, and nobody can undo
        self.who = "The web API" if self.is_sync else "An import"
        self.workers = {caseworkers.key(w.name): w for w in site.caseworkers.all()}

    def write(self, plans: list[HouseholdPlan]) -> None:
        known = len(self.workers)
        rows = self._households(plans)
        events = self._add_cases(plans, rows)
        written: list[Entry] = []
        for planned, row in zip(plans, rows, strict=True):
            written += self._change_household(planned, row, events)
            for step in planned.enrollments:
                written += self._change_case(step, step.stored, events) if step.stored else []
        entries.write(*written)
        for worker in list(self.workers.values())[known:]:  # only now are any namesakes there
            caseworkers.link_by_name(self.site, worker.name)
        record_many(events, actor=self.actor, now=self.now)
        changed = [row.pk for planned, row in zip(plans, rows, strict=True) if planned.writes]
        standing.reassess(changed, self.now)

    def _event(self, household: int, text: str, enrollment: int | None = None) -> Event:
        return Event(household, "imported", text, f"From {self.run.name}", enrollment)

    def _claims(self, planned: HouseholdPlan) -> dict[str, Any]:
        changes = planned.changes
        claims = {CLAIMS.get(name, name): value for name, value in changes.items()}
        if "caseworker" in changes:
            claims["caseworker_id"] = self._worker(changes["caseworker"]).pk
        if INCOMES in claims:
            rows = totals.incomes_for(planned.stored, claims[INCOMES])
            claims[INCOMES] = [[row.earner, row.source, row.monthly] for row in rows]
        return claims

    def _worker(self, name: str) -> Caseworker:
        if (key := caseworkers.key(name)) not in self.workers:
            self.workers[key] = Caseworker.objects.create(site=self.site, name=name)
        return self.workers[key]

    def _households(self, plans: list[HouseholdPlan]) -> list[Household]:
        """One for each plan. The new ones are added."""
        rows, new = [], []
        for planned in plans:
            if not (row := planned.stored):
                claims = self._claims(planned)
                incomes = claims.pop(INCOMES, [])
                row = Household(site_id=self.site.pk, code=planned.record.code, **claims)
                row.index()
                new.append((row, incomes, planned.remember))
            rows.append(row)
        Household.objects.bulk_create([row for row, *_ in new])
        Income.objects.bulk_create(
            Income(household_id=row.pk, monthly=total) for row, own, _ in new for *_, total in own
        )
        entries.begin(
            *(entries.first_entry(row, self.act, {INCOMES: own}, **data) for row, own, data in new)
        )
        return rows

    def _add_cases(self, plans: list[HouseholdPlan], rows: list[Household]) -> list[Event]:
        events, added = [], []
        for planned, row in zip(plans, rows, strict=True):
            new = [self._new_case(e, row) for e in planned.enrollments if e.stored is None]
            titles = ", ".join(map(_title, new))
            if not planned.stored:
                came = "Added through the web API" if self.is_sync else "Imported"
                events.append(self._event(row.pk, f"{came} with {titles}." if new else f"{came}."))
            elif new:
                events.append(self._event(row.pk, f"{self.who} added {titles}."))
            added += new
        Enrollment.objects.bulk_create(added)
        entries.begin(*(entries.first_entry(row, self.act) for row in added))
        return events

    def _new_case(self, planned: EnrollmentPlan, household: Household) -> Enrollment:
        return Enrollment(
            household=household,
            program=planned.record.program,
            member=planned.record.member,
            ends_estimated=planned.record.estimated,
            known_since=self.today,
            recheck_on=self.today,
            **planned.changes,
            **planned.application,
        )

    def _change_household(
        self, planned: HouseholdPlan, row: Household, events: list[Event]
    ) -> list[Entry]:
        """A new household's first entry has all but its people."""
        claims, data = (self._claims(planned), planned.remember) if planned.stored else ({}, {})
        if claims:
            events.append(self._event(row.pk, f"{self.who} changed {_said(row, planned.changes)}."))
        if planned.people and planned.people.claims:
            claims |= planned.people.claims
            words = planned.people.words
            events.append(self._event(row.pk, f"{self.who} {words[0].lower()}{words[1:]}."))
        if not (claims or data):
            return []
        data = data | ({ONLY_PEOPLE: True} if planned.record.source.table.only_people else {})
        return [self.act.entry(row, fold.STATED if claims else fold.SEEN, claims, **data)]

    def _change_case(
        self, planned: EnrollmentPlan, row: Enrollment, events: list[Event]
    ) -> list[Entry]:
        verb = "gave a date to confirm for" if self.is_sync and planned.leaps else _verb(planned)
        said = _said(row, _visible(planned)) or "its renewal is now in doubt"
        events.append(
            self._event(row.household_id, f"{self.who} {verb} {row.title}: {said}.", row.pk)
        )
        claims = dict(planned.changes)
        if planned.case and planned.application:
            self._state_application(planned, planned.case)
        if planned.case and "ends" in claims:
            period = {name: claims.pop(name) for name in claims.keys() & OF_THE_PERIOD}
            self._move_end(planned, planned.case, period)
        elif planned.case and planned.asks:
            self._doubt_renewal(planned.case)
        return [self.act.entry(row, fold.STATED, claims)] if claims else []

    def _state_application(self, planned: EnrollmentPlan, case: Case) -> None:
        again = applying.claims_to_begin(case, None) if planned.applies else {}
        entries.state(case.enrollment, again | planned.application, self.act)
        if planned.approves:  # its period starts from that filing
            planned.case = casefile.load_one(case.enrollment.pk, self.today)

    def _move_end(self, planned: EnrollmentPlan, case: Case, claims: dict[str, Any]) -> None:
        claims["ends_estimated"] = planned.record.estimated
        # A date that is already past is then offered with the others that came so.
        if planned.reopens or claims["ends"] < self.today:
            claims["known_since"] = self.today
        if planned.reopens:
            claims |= coverage.fresh_start(case)
            entries.write(self.act.entry(case.enrollment, fold.RENEWED, claims))
        elif self.is_sync and planned.leaps:
            new_dates.ask(case, claims["ends"], self.act, f"{self.run.name} gives", [], claims)
        else:
            new_dates.take(
                case, claims["ends"], self.act, self.run.name, claims, planned.record.pending
            )

    def _doubt_renewal(self, case: Case) -> None:
        row, renewal = case.enrollment, coverage.last_renewal(case)
        assert renewal is not None and row.ends is not None
        entries.retract(row, {"entries": [renewal.pk]}, self.act)
        claims = {name: renewal.claims[name] for name in renewal.claims.keys() & OF_THE_PERIOD}
        who = f"{self.run.name} has the old date again, but an earlier import gave"
        new_dates.ask(casefile.load_one(row.pk, self.today), row.ends, self.act, who, [], claims)
