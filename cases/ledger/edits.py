"""The edits that people make to a household, its programs, its income and its letters."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from cases.ledger import (
    casefile,
    columns,
    coverage,
    doubts,
    entries,
    moving,
    new_dates,
    sites,
    standing,
)
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.entries import Act
from cases.lib import lengths
from cases.lib.refusal import Refusal
from cases.models import Caseworker, Enrollment, Household, Income, MergedCode, Notice, Role, Site
from cases.rules import slips
from cases.rules.money import dollars

Editable = Household | Enrollment | Income | Notice
CORRECTION, RENEWAL = "correction", "renewal"


def save(
    row: Editable, changed: Iterable[str], *, actor: Actor, now: datetime, why: str = ""
) -> None:
    """Only the changed fields are claimed. `why` says what a new end date is, if that is known."""
    actor.require(Role.VOLUNTEER if isinstance(row, Household) and not row.pk else Role.CASEWORKER)
    stored = {field.name: field.attname for field in row._meta.concrete_fields}
    typed = {stored[name]: getattr(row, stored[name]) for name in changed if name in stored}
    lengths.check(row, typed if row.pk else stored)
    act = Act(actor.name, now)
    with transaction.atomic():
        household = row if isinstance(row, Household) else row.household
        if household.pk and "site_id" in typed:
            # Every site: until it is locked, a colleague may move it to a third.
            sites.lock(*Site.objects.values_list("pk", flat=True))
        if household.pk:
            standing.lock(household.pk)
        if row.pk:
            old = type(row).objects.get(pk=row.pk)
            if isinstance(old, Household):
                typed = _at_its_site(old, typed, actor)
            changes = {name: [getattr(old, name), new] for name, new in typed.items()}
            what = old.title if isinstance(old, Enrollment) else row._meta.verbose_name
            fields = ", ".join(columns.in_words(old, name) for name in typed)
            text = f"Changed {what}: {fields or 'nothing'}{_change(row, old, typed, act, why)}"
        else:
            if isinstance(row, Household):
                actor.require(Role.VOLUNTEER, at=row.site_id)
                _check_caseworker(row.caseworker_id, row.site_id)
            _add(row, act)
            text, changes = f"Added {row.title if isinstance(row, Enrollment) else row}", {}
        if isinstance(row, Notice):
            coverage.keep_in_sight(row.enrollment, act)
        about = row if isinstance(row, Enrollment) else household
        log.record(about, "edited", text, actor=actor, now=now, changes=changes)
        standing.reassess([household.pk], now, rework=True)


def _at_its_site(old: Household, typed: dict[str, Any], actor: Actor) -> dict[str, Any]:
    if typed.get("site_id", old.site_id) != old.site_id:
        return moving.claims(old, typed, actor)
    _check_caseworker(typed.get("caseworker_id"), old.site_id)
    return typed


def _check_caseworker(pk: int | None, site: int) -> None:
    if pk and (worker := Caseworker.objects.filter(pk=pk).exclude(site=site).first()):
        raise Refusal(f"{worker} works at another site. Choose a caseworker of this household's.")


def _add(row: Editable, act: Act) -> None:
    if isinstance(row, Income):
        others = list(Income.objects.filter(household=row.household_id))
        entries.state(row.household, {"incomes": columns.incomes([*others, row])}, act)
        row.pk = Income.objects.filter(household=row.household_id).latest("pk").pk
        return
    if isinstance(row, Household):
        row.code = row.code or _new_code(row.site)
    row.save()
    if not isinstance(row, Notice):
        entries.begin(entries.first_entry(row, act))


def _new_code(site: Site) -> str:
    number = site.households.count() + 1
    used = (site.households.all(), MergedCode.objects.filter(left_site=site))
    while any(rows.filter(code=f"CB-{number:05}").exists() for rows in used):
        number += 1
    return f"CB-{number:05}"


def _change(row: Editable, old: Editable, typed: dict[str, Any], act: Act, why: str) -> str:
    """Returns what it settled, in words."""
    if isinstance(old, Enrollment):
        return _change_case(old, dict(typed), act, why)
    if isinstance(old, Household):
        own = {name: typed[name] for name in typed.keys() & columns.STATED[Household]}
        entries.state(old, own, act)
        Household.objects.filter(pk=old.pk).update(**{k: typed[k] for k in typed.keys() - own})
        return moving.follow(old, act) if typed.get("site_id", old.site_id) != old.site_id else ""
    for name, value in typed.items():
        setattr(old, name, value)
    if isinstance(old, Income):
        others = old.household.incomes.exclude(pk=old.pk)
        entries.state(old.household, {"incomes": columns.incomes([*others, old])}, act)
    elif typed:  # A letter is never edited: its correction takes its place.
        entries.retract(old.enrollment, {"letters": [old.pk]}, act)
        old.pk, old._state.adding = None, True
        old.save()
        row.pk = old.pk
    return ""


def _change_case(row: Enrollment, typed: dict[str, Any], act: Act, why: str) -> str:
    def case() -> casefile.Case:
        return casefile.load_one(row.pk, timezone.localdate(act.at))

    settled = ""
    reopens = row.closed_on and (why == RENEWAL or not typed.get("closed_on", row.closed_on))
    if reopens:
        coverage.reopen(case(), act)
    closes = typed.pop("closed_on", None) if reopens or not row.closed_on else None
    if "ends" in typed:
        period = {name: typed.pop(name) for name in typed.keys() & {"starts", "monthly_benefit"}}
        settled = _change_end(case(), typed.pop("ends"), period, act, why)
    entries.state(
        row, {name: typed[name] for name in typed.keys() & columns.STATED[Enrollment]}, act
    )
    return settled + (coverage.close(case(), act, closes) if closes else "")


def _change_end(case: casefile.Case, ends: Any, period: dict[str, Any], act: Act, why: str) -> str:
    if why == RENEWAL and ends:
        settled = coverage.approve(case, ends, act, claims=period)
        if slip := slips.unusual_length(case.facts, ends, case.today):
            known = max((entry.pk for entry in case.record.entries), default=0)
            own = list(case.enrollment.ledger.filter(pk__gt=known).values_list("pk", flat=True))
            doubts.raise_card(case.enrollment, doubts.UNUSUAL, slip, act, about_end=True, of=own)
        return f". It was renewed{settled}"
    if why == CORRECTION:
        coverage.correct(case, ends, act, period)
    else:
        new_dates.take(case, ends, act, act.actor, period)
    return ""


def remove_income(row: Income, *, actor: Actor, now: datetime) -> None:
    actor.require(Role.CASEWORKER)
    with transaction.atomic():
        standing.lock(row.household_id)
        held = {x.pk: x for x in Income.objects.filter(household=row.household_id)}
        if held.pop(row.pk, None) is None:
            raise Refusal("Someone has already removed or replaced that income.")
        text = f"Removed income of {dollars(row.monthly)} a month ({row})"
        log.record(row.household, "edited", text, actor=actor, now=now)
        claims = {"incomes": columns.incomes(held.values())}
        entries.state(row.household, claims, Act(actor.name, now))
        standing.reassess([row.household_id], now, rework=True)
