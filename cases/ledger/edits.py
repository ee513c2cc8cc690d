"""The edits that people make to a household, its programs and its income."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from cases.ledger import renewals, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.models import Enrollment, Household, Income, Notice, Role, Site
from cases.rules.money import dollars

Editable = Household | Enrollment | Income | Notice


def _new_code(site: Site) -> str:
    number = site.households.count() + 1
    while site.households.filter(code=f"CB-{number:05}").exists():
        number += 1
    return f"CB-{number:05}"


def save(row: Editable, changed: Iterable[str], *, actor: Actor, now: datetime) -> None:
    """An edit from a page or the admin. Only the changed fields are written over the stored row."""
    actor.require(Role.VOLUNTEER if isinstance(row, Household) and not row.pk else Role.CASEWORKER)
    stored = {field.name for field in row._meta.concrete_fields}
    fields = [name for name in changed if name in stored]
    with transaction.atomic():
        household = row if isinstance(row, Household) else row.household
        if household.pk:
            standing.lock(household.pk)
        if row.pk:
            text, data = _update(row, fields, now)
        else:
            household.code = household.code or _new_code(household.site)
            row.save()
            text, data = f"Added {row.title if isinstance(row, Enrollment) else row}", {}
        log.record(household, "edited", text, actor=actor, now=now, changes=data)
        standing.reassess([household.pk], now, rework=True)


def _update(
    edited: Editable, fields: list[str], now: datetime
) -> tuple[str, dict[str, list[object]]]:
    row = type(edited).objects.get(pk=edited.pk)
    changes = {name: [getattr(row, name), getattr(edited, name)] for name in fields}
    if isinstance(row, Enrollment) and isinstance(edited, Enrollment) and "ends" in fields:
        today = timezone.localdate(now)
        if edited.ends and renewals.is_next_cycle(row.ends, edited.ends, today):
            renewals.roll_over(row, edited.ends, now, "The end date was edited")
        else:
            renewals.correct(row, edited.ends, today)
    for name, (_, value) in changes.items():
        setattr(row, name, value)
    row.save()
    if isinstance(row, Household):
        row.documents.update(site=row.site)
    what = row.title if isinstance(row, Enrollment) else row._meta.verbose_name
    return (
        f"Changed {what}: {', '.join(name.replace('_', ' ') for name in fields) or 'nothing'}",
        changes,
    )


def remove_income(row: Income, *, actor: Actor, now: datetime) -> None:
    actor.require(Role.CASEWORKER)
    with transaction.atomic():
        standing.lock(row.household_id)
        text = f"Removed income of {dollars(row.monthly)} a month ({row})"
        log.record(row.household, "edited", text, actor=actor, now=now)
        row.delete()
        standing.reassess([row.household_id], now, rework=True)
