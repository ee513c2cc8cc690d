"""The record as answers to the interview, and how other answers differ from it."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from django.utils import timezone

from cases.ledger import columns
from cases.ledger.roster import Resident, Roster
from cases.lib import person_names
from cases.models import Income
from cases.rules import answers
from cases.rules.answers import INCOMES, LISTED, Answers, Member, Values
from cases.rules.someone import is_pregnant

_OWN = tuple(x.name for x in fields(Answers) if x.name not in ("people", INCOMES))
_EACH = tuple(x.name for x in fields(Member) if x.name not in ("key", INCOMES))


def values(held: Roster) -> dict[str, Any]:
    found = {name: getattr(held.household, name) for name in _OWN}
    found |= {"size": held.size or None, INCOMES: _pays(held.unowned, {})}
    for resident in held.residents:
        own = _of(resident).items()
        found |= {answers.of_person(resident.person.key, name): x for name, x in own}
    return dict(columns.plain(found))


def _of(resident: Resident) -> dict[str, Any]:
    person = resident.person
    own = {name: getattr(person, name) for name in _EACH}
    own["pregnant"] = is_pregnant(person.pregnant, person.pregnancy_ends, timezone.localdate())
    return own | {LISTED: True, INCOMES: _pays(resident.incomes, person.jobs)}


def _pays(rows: Sequence[Income], jobs: dict[str, Any]) -> list[dict[str, Any]]:
    found, jobs = [], dict(jobs)
    for row in sorted(rows, key=lambda x: (x.source != "wages", x.source, x.remark, -x.monthly)):
        job, monthly = jobs.pop(job_key(row), {}), columns.plain(row.monthly)
        # Once the month's figure is changed by another way, the pay that gave it is out of date.
        paid = job if job.get("monthly") == monthly else {"gross": monthly, "frequency": "monthly"}
        employer = job.get("employer", row.remark.strip("()"))
        own = {"source": row.source, "monthly": monthly, "earner": row.earner, "employer": employer}
        found.append(own | {name: paid[name] for name in ("gross", "frequency")})
    return found


def job_key(row: Income) -> str:
    return row.source + row.remark


def differing(on_record: Values, changes: Values, then: Values | None = None) -> dict[str, Any]:
    """The changes that the record does not have yet. `then` is all the answers, when they were new.

    A colleague, an import or a merge may since have listed someone under another key.
    """
    own, theirs = answers.split(changes)
    listed, known = answers.read(on_record).people, answers.read(then or changes).people
    unnamed = [x for x in listed if x.key not in theirs and x.key not in {y.key for y in known}]
    for key, person in theirs.items():
        here = answers.of_person(key, LISTED) in on_record
        same = None if here else _same(next((x for x in known if x.key == key), None), unnamed)
        if here or same or person.get(LISTED):
            given = {k: x for k, x in person.items() if not same or x not in (None, "")}
            own |= {answers.of_person(same or key, name): x for name, x in given.items()}
    return {name: x for name, x in own.items() if x != on_record.get(name)}


def _same(member: Member | None, others: list[Member]) -> str | None:
    if member is None:
        return None
    born = member.birth_date
    possible = [x for x in others if not (born and x.birth_date) or born == x.birth_date]
    index = person_names.whose(member.name, [(x.name,) for x in possible])
    return None if index is None else possible[index].key
