"""The columns and index rows that cache a record's fold. Only `entries` stores them."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, TypeVar

from django.db import models

from cases.ledger import person_columns
from cases.models import (
    Caseworker,
    Enrollment,
    Entry,
    Filing,
    Household,
    Income,
    Notice,
    Nudge,
    Renewal,
)
from cases.models.households import COSTS
from cases.rules import fold
from cases.rules.fold import Record
from cases.rules.names import SEASONAL

M = TypeVar("M", bound=models.Model)
Subject = Household | Enrollment
INCOMES = "incomes"  # claimed as one list, of [earner, source, monthly]
_AMENDED = ("monthly_benefit", "next_ends", "reason")  # what a later entry may change in a Renewal
STATED: dict[type[Subject], tuple[str, ...]] = {
    Household: (
        *("site_id", "code", "first_name", "last_name", "phone", "email", "language", "address"),
        *("city", "state", "zip", "county", "size", "text_consent", "caseworker_id", "notes"),
        *(*COSTS, "dismissed_tips"),
    ),
    Enrollment: (
        *("program", "member", "case_number", "starts", "ends", "ends_estimated", "ends_replaced"),
        *("ends_told_on", "monthly_benefit", "flag", "flag_reviewed", "notes", "expansion_adult"),
        *("work_exemption", "lost_status_on", "pipp_reverify_on", "closed_on", "cycle"),
        *("known_since", "spent_forms", "applying_since", "applied_on"),
    ),
}


def plain(value: Any) -> Any:
    """As JSON holds it."""
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if isinstance(value, Decimal):
        return f"{value:.2f}"
    return value.isoformat() if isinstance(value, date) else value


@cache
def _fields(table: type[Subject]) -> dict[str, Any]:
    return {name: table._meta.get_field(name) for name in STATED[table]}


@cache
def _blank(table: type[Subject]) -> dict[str, Any]:
    blank = {name: field.get_default() for name, field in _fields(table).items()}
    return blank | {"known_since": None, INCOMES: []}


def as_claims(table: type[Subject], values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _as_claim(table, name, value) for name, value in values.items()}


def _as_claim(table: type[Subject], name: str, value: Any) -> Any:
    if name == INCOMES:
        return sorted([who, source, plain(Decimal(sum_))] for who, source, sum_ in value)
    of_a_person = name.startswith(person_columns.PREFIX)
    return plain(value if of_a_person else _fields(table)[name].to_python(value))


def incomes(rows: Collection[Income]) -> list[list[str]]:
    return sorted([row.earner, row.source, plain(row.monthly)] for row in rows)


def unaccounted(
    row: Subject, values: Mapping[str, Any], *, with_rows: bool = True
) -> dict[str, Any]:
    """The columns that differ from these values, and a household's incomes and people that do."""
    stored = {name: plain(getattr(row, name)) for name in STATED[type(row)]}
    people = {}
    if with_rows and isinstance(row, Household):
        stored[INCOMES] = incomes(row.incomes.all())
        people = person_columns.unaccounted(row.people.all(), values)
    blank = _blank(type(row))
    return {name: x for name, x in stored.items() if x != values.get(name, blank[name])} | people


def fresh(table: type[Subject], ids: Collection[int]) -> Sequence[Subject]:
    if table is Household:
        return list(Household.objects.filter(pk__in=ids).prefetch_related(INCOMES, "people"))
    return list(Enrollment.objects.filter(pk__in=ids))


def save_all(model: type[M], rows: Sequence[M], fields: Sequence[str]) -> None:
    """An upsert is many times quicker than bulk_update."""
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=["id"], update_fields=fields
    )


def store(records: Sequence[tuple[Subject, Record[Entry]]], *, with_indexes: bool) -> None:
    """The rows are fresh, and all of one table."""
    changed: list[Any] = []
    for row, record in records:
        values = _blank(type(row)) | record.values
        if differing := unaccounted(row, values):
            own = {x: values[x] for x in differing if not x.startswith(person_columns.PREFIX)}
            _set(row, own)
            if isinstance(row, Household) and len(own) < len(differing):
                person_columns.store(row, values)
            changed.append(row)
    if with_indexes and (cases := {x.pk: r for x, r in records if isinstance(x, Enrollment)}):
        _index(cases)
    if changed:
        table = type(changed[0])
        save_all(table, changed, (*STATED[table], *["search_text"] * (table is Household)))


def _set(row: Subject, values: dict[str, Any]) -> None:
    fields = _fields(type(row))
    for name in values.keys() & fields:
        setattr(row, name, fields[name].to_python(values[name]))
    if isinstance(row, Household):
        row.index()
        if "caseworker_id" in values:  # one who has since been removed
            row.caseworker = Caseworker.objects.filter(pk=values["caseworker_id"]).first()
        if INCOMES in values:
            _store_incomes(row, list(values[INCOMES]))


def _store_incomes(household: Household, wanted: list[list[str]]) -> None:
    """A row that is unchanged, or is the only one changed, keeps its id: pages link to it."""
    gone = []
    for row in household.incomes.all():
        if (same := incomes([row])[0]) in wanted:
            wanted.remove(same)
        else:
            gone.append(row.pk)
    kept = gone.pop() if len(gone) == len(wanted) == 1 else None
    Income.objects.filter(pk__in=gone).delete()
    for earner, source, monthly in wanted:
        Income(kept, household=household, earner=earner, source=source, monthly=monthly).save()


def _index(records: dict[int, Record[Entry]]) -> None:
    """Marks retracted rows, numbers filings, and keeps a Renewal for each period that ended."""
    marked: tuple[tuple[Any, str, str], ...] = (
        (Notice, "letters", "pk"),
        (Nudge, "nudges", "pk"),
        (Filing, "answers", "decision"),
    )
    for table, name, key in marked:
        rows = table._base_manager.filter(enrollment__in=records).order_by()
        for case, pk, was in list(rows.values_list("enrollment", key, "retracted")):
            if was != (pk in records[case].retracted[name]):
                rows.filter(**{key: pk}).update(retracted=not was)
    written = [entry for record in records.values() for entry in record.entries]
    numbers = {x.decision_id: x.data["number"] for x in written if x.kind == fold.NUMBERED}
    for decision, number in numbers.items():
        Filing._base_manager.filter(decision=decision).update(confirmation=number)
    periods = {
        entry.pk: Renewal(enrollment_id=case, entry=entry, **entry.data["period"])
        for case, record in records.items()
        for entry in record.entries
        if "period" in entry.data
    }
    for entry in written:
        if entry.data.get("amends") in periods:
            periods[entry.data["amends"]].monthly_benefit = entry.claims["monthly_benefit"]
        if entry.data.get("true_end_of") in periods:
            borne_out = periods[entry.data["true_end_of"]]
            borne_out.next_ends, borne_out.reason = entry.claims["ends"], ""
    indexed = Renewal.objects.filter(enrollment__in=records, entry__isnull=False)
    held = {x.pop("entry"): x for x in map(dict, indexed.values("entry", *_AMENDED))}
    if gone := held.keys() - periods.keys():
        indexed.filter(entry__in=gone).delete()
    for pk in held.keys() & periods.keys():
        if plain(held[pk]) != (due := {name: getattr(periods[pk], name) for name in _AMENDED}):
            indexed.filter(entry=pk).update(**due)
    Renewal.objects.bulk_create(row for pk, row in periods.items() if pk not in held)


def in_words(row: object, name: str) -> str:
    """A column's name, for the timeline."""
    if name == "monthly_benefit" and isinstance(row, Enrollment) and row.program in SEASONAL:
        return "season's benefit"
    return name.removesuffix("_id").replace("_", " ")
