"""A household's people as its claims, one for each field: "person.KEY.birth_date"."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache
from typing import Any

from cases.models import Household, Person
from cases.rules import answers

PREFIX = answers.PERSON
LISTED = answers.LISTED  # they are in the household; without it there is no row
FIELDS = (
    *("first_name", "last_name", "known_as", "birth_date", "relationship", "applying", "disabled"),
    *("pregnant", "student", "tribal_member", "unfit_for_work", "work_hours"),
    *("pregnancy_ends", "excused_by", "hours", "months_counted", "counted_on", "jobs"),
)
_DAYS = ("birth_date", "pregnancy_ends", "counted_on")


@cache
def blank() -> dict[str, Any]:
    fields: dict[str, Any] = {name: Person._meta.get_field(name) for name in FIELDS}
    return {LISTED: False} | {name: field.get_default() for name, field in fields.items()}


def claim(key: str, field: str) -> str:
    return answers.of_person(key, field)


def values_of(person: Person) -> dict[str, Any]:
    """As JSON holds them."""
    values = {name: getattr(person, name) for name in FIELDS}
    return values | {LISTED: True} | {name: values[name] and str(values[name]) for name in _DAYS}


def difference(key: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    return {claim(key, name): value for name, value in new.items() if value != old[name]}


def _claimed(values: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    people: dict[str, dict[str, Any]] = defaultdict(lambda: dict(blank()))
    for name, value in values.items():
        if name.startswith(PREFIX):
            key, _, field = name.removeprefix(PREFIX).partition(".")
            people[key][field] = value
    return people


def unaccounted(rows: Iterable[Person], values: Mapping[str, Any]) -> dict[str, Any]:
    """The claims that would make these values agree with the rows."""
    claimed = _claimed(values)
    stored = {key: blank() for key, person in claimed.items() if person[LISTED]}
    stored |= {row.key: values_of(row) for row in rows}
    return {
        name: value
        for key, person in stored.items()
        for name, value in difference(key, claimed[key], person).items()
    }


def rows(household: Household, values: Mapping[str, Any]) -> list[Person]:
    """Not saved yet."""
    found = []
    for key, person in _claimed(values).items():
        if person.pop(LISTED):
            person |= {name: person[name] and date.fromisoformat(person[name]) for name in _DAYS}
            found.append(Person(household=household, key=key, **person))
    return found


def store(household: Household, values: Mapping[str, Any]) -> None:
    held = {row.key: row for row in household.people.all()}
    for row in rows(household, values):
        old = held.pop(row.key, None)
        if old is None or values_of(old) != values_of(row):
            row.pk = old.pk if old else None
            row.save()
    Person.objects.filter(pk__in=[row.pk for row in held.values()]).delete()
