"""The record, as answers to the interview."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from django.utils import timezone

from cases.ledger import columns, person_columns
from cases.ledger.roster import Resident, Roster
from cases.models import Income
from cases.rules import answers
from cases.rules.answers import INCOMES, LISTED, Answers, Member
from cases.rules.income import Income as Shown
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
    for row in sorted(
        rows, key=lambda x: (x.source != "wages", x.source, answers.job_name(x.earner), -x.monthly)
    ):
        job, monthly = (
            jobs.pop(answers.job_key(row.source, row.earner), {}),
            columns.plain(row.monthly),
        )
        # Once the month's figure is changed by another way, the pay that gave it is out of date.
        paid = job if job.get("monthly") == monthly else {"gross": monthly, "frequency": "monthly"}
        employer = job.get("employer", answers.job_name(row.earner))
        own = {"source": row.source, "monthly": monthly, "earner": row.earner, "employer": employer}
        found.append(own | {name: paid[name] for name in ("gross", "frequency")})
    return found


def jobs_shown(held: Roster, shown: Shown) -> dict[str, Any]:
    """The claims that keep how each listed person is paid, when their income follows its papers."""
    found: dict[str, Any] = {}
    for stream in shown.streams:
        resident = held.named(stream.earner) if stream.earner else None
        amounts = [x.gross for x in stream.papers if x.gross is not None]
        frequency = next((x.frequency for x in stream.papers if x.frequency), "")
        if resident and resident.person.pk and amounts and frequency and len(stream.rows) == 1:
            [row], name = stream.rows, person_columns.claim(resident.person.key, "jobs")
            jobs = found.setdefault(name, dict(resident.person.jobs))
            key, gross = answers.job_key(row.source, row.earner), sum(amounts) / len(amounts)
            paid = {"gross": gross, "frequency": frequency, "monthly": row.monthly}
            jobs[key] = jobs.get(key, {}) | columns.plain(paid)
    return found
