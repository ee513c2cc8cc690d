"""The people of two merged households, and their incomes, as one list."""

from typing import Any

from cases.ledger import columns, entries, person_columns, roster
from cases.ledger.entries import Act
from cases.lib import person_names
from cases.models import Decision, Household, Income, Person
from cases.models.people import new_key
from cases.rules import fold

_COUNT = ("months_counted", "counted_on")
_UNITED = ("known_as", "hours", "excused_by", "jobs", *_COUNT)


def join(kept: Household, other: Household, act: Act) -> list[str]:
    """Returns each value that had no room."""
    ours = list(kept.people.all())
    unmatched, left = ours.copy(), []
    claims: dict[str, Any] = {}
    taken, on_cards = {x.key for x in ours}, _on_cards(kept, other)
    for person in other.people.all():
        if person.relationship == "self" and any(x.relationship == "self" for x in ours):
            person.relationship = ""
        values = person_columns.values_of(person)
        if twin := _twin(person, unmatched):
            unmatched.remove(twin)
            old = person_columns.values_of(twin)
            filled, blank = _filled(old, values, person.name), person_columns.blank()
            if person.key in on_cards - taken and twin.key not in on_cards:
                claims |= person_columns.difference(twin.key, old, blank)
                claims |= person_columns.difference(person.key, blank, filled)
            else:
                claims |= person_columns.difference(twin.key, old, filled)
            left += _no_room(old, values, twin.name)
            person.delete()
        else:
            person.household, person.key = kept, new_key() if person.key in taken else person.key
            person.save()
            moved = person_columns.difference(person.key, person_columns.blank(), values)
            entries.begin(act.entry(kept, fold.STATED, moved))
    if (count := kept.people.count()) > (kept.size or other.size or 0):
        claims["size"] = count
    entries.state(kept, claims, act)
    return left


def _on_cards(*households: Household) -> set[str]:
    """The keys that answers about a time limit go by, as in "work:KEY.0"."""
    answers = Decision.objects.filter(
        enrollment__household__in=households,
        state=Decision.State.APPLIED,
        obligation__startswith="work:",
    )
    about = answers.values_list("obligation", flat=True)
    return {text.removeprefix("work:").rpartition(".")[0] for text in about}


def join_incomes(kept: Household, other: Household, act: Act) -> list[str]:
    """Both records describe the same money, so nobody's is added up. Named beats a bare total."""
    ours, theirs = list(kept.incomes.all()), list(other.incomes.all())
    totals = [sum(row.monthly for row in rows) for rows in (ours, theirs) if rows]
    named = [row for row in theirs if row.earner]
    if any(row.earner and row.monthly for row in ours):
        listed = roster.gather(kept, kept.people.all(), ours)
        owners = ((row, listed.named(row.earner)) for row in named)
        joined = ours + [row for row, owner in owners if owner and not owner.incomes]
    else:
        joined = theirs if not ours or any(row.monthly for row in named) else ours
    Income.objects.filter(pk__in=[x.pk for x in (*ours, *theirs) if x not in joined]).delete()
    if joined != ours:  # the rows themselves move with everything else
        entries.begin(act.entry(kept, fold.STATED, {columns.INCOMES: columns.incomes(joined)}))
    return [f"monthly income {x}" for x in totals if x != sum(row.monthly for row in joined)]


def _twin(person: Person, ours: list[Person]) -> Person | None:
    """One with another birth date is a namesake, unless only its day or its year differs."""
    born = person.birth_date
    possible = [
        x
        for x in ours
        if not (born and x.birth_date)
        or born.year == x.birth_date.year
        or (born.month, born.day) == (x.birth_date.month, x.birth_date.day)
    ]
    index = person_names.whose(person.name, [(x.name, *x.known_as) for x in possible])
    return None if index is None else possible[index]


def _filled(ours: dict[str, Any], theirs: dict[str, Any], their_name: str) -> dict[str, Any]:
    filled = {name: theirs[name] if x in (None, "") else x for name, x in ours.items()}
    filled["hours"] = dict(sorted((theirs["hours"] | ours["hours"]).items()))
    filled["jobs"] = theirs["jobs"] | ours["jobs"]
    if ours["excused_by"] is not None:
        filled["excused_by"] = sorted({*ours["excused_by"], *(theirs["excused_by"] or ())})
    latest = max(ours, theirs, key=lambda person: person["counted_on"] or "")
    filled |= {name: latest[name] for name in _COUNT}
    return filled | {"known_as": sorted({*ours["known_as"], *theirs["known_as"], their_name})}


def _no_room(ours: dict[str, Any], theirs: dict[str, Any], who: str) -> list[str]:
    hours = [
        f"{who}'s {worked:g} hours in {month}"
        for month, worked in theirs["hours"].items()
        if ours["hours"].get(month, worked) != worked
    ]
    return hours + [
        f"{who}'s {name.replace('_', ' ')} {theirs[name]}"
        for name, value in ours.items()
        if name not in _UNITED and value not in (None, "") and theirs[name] not in (None, "", value)
    ]
