"""Changes that were made to one state of the record, as changes to the record as it is now."""

from typing import Any

from cases.lib import person_names
from cases.rules import answers
from cases.rules.answers import INCOMES, LISTED, Member, Values


def onto(now: Values, changes: Values, saw: Values) -> dict[str, Any]:
    """Only those that it does not have yet.

    A colleague, an import or a merge may since have listed someone under another key.
    """
    own, theirs = answers.split(changes)
    known = {x.key: x for x in answers.read({**saw, **changes}).people}
    known = {x.key: x for x in answers.read(saw).people} | known
    unmet = [x for x in answers.read(now).people if x.key not in known]
    for key, person in theirs.items():
        here = answers.of_person(key, LISTED) in now
        same = None if here or key not in known else _same(known[key], unmet)
        if not (here or same or person.get(LISTED)):
            continue  # they have since been taken off the list
        for field, value in person.items():
            name = answers.of_person(same or key, field)
            if field == INCOMES:
                value = _pays(now.get(name, []), value, saw.get(answers.of_person(key, field), []))
            if not same or value not in (None, ""):
                own[name] = value
    return {name: x for name, x in own.items() if x != now.get(name)}


def _same(member: Member, others: list[Member]) -> str | None:
    born = member.birth_date
    possible = [x for x in others if not (born and x.birth_date) or born == x.birth_date]
    index = person_names.whose(member.name, [(x.name,) for x in possible])
    heads = (x.key for x in possible if x.relationship == member.relationship == "self")
    return next(heads, None) if index is None else possible[index].key


def _pays(now: list[Values], theirs: list[Values], saw: list[Values]) -> list[Values]:
    """Job by job, so that one which they never saw, or only confirmed, stays as it is now."""
    if now == saw:
        return theirs
    new = [pay for pay in theirs if pay not in saw]
    confirmed = {_job(pay) for pay in theirs if pay in saw}
    touched = {_job(pay) for pay in (*saw, *new)} - confirmed
    return [*(pay for pay in now if _job(pay) not in touched), *new]


def _job(pay: Values) -> str:
    return answers.job_key(pay["source"], pay["earner"])
