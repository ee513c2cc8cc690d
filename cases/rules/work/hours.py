"""A person's hours in a month: what was logged, or else what their papers show."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from cases.rules.facts import Facts, Paper
from cases.rules.figures import exact
from cases.rules.someone import Someone
from cases.rules.words import say

_NONE = Decimal(0)


@dataclass(frozen=True)
class Hours:
    worked: float
    logged: bool  # False: from papers

    def __str__(self) -> str:
        return self.words

    @property
    def words(self) -> str:
        return say("1 hour") if self.worked == 1 else say("{count:g} hours", count=self.worked)


def month_key(day: date) -> str:
    return f"{day:%Y-%m}"


def month_of(key: str) -> date:
    return date.fromisoformat(f"{key}-01")


def needed(facts: Facts) -> int:
    return int(facts.pack["snap.time_limit"].value["hours"])


def by_month(facts: Facts, who: Someone) -> dict[date, Hours]:
    """Stubs that show enough win over a log that forgot a job. A month with neither is absent."""
    months: dict[date, list[Paper]] = {}
    for paper in facts.papers:
        if paper.person == who.key and paper.dated and paper.hours is not None:
            months.setdefault(paper.dated.replace(day=1), []).append(paper)
    shown = ((month, on_papers(facts, papers)) for month, papers in months.items())
    found = {month: Hours(worked, False) for month, worked in shown if worked is not None}
    for key, worked in who.hours.items():
        on_paper = found.get(month := month_of(key))
        if not (on_paper and worked < needed(facts) <= on_paper.worked):
            found[month] = Hours(worked, True)
    return found


def on_papers(facts: Facts, papers: list[Paper]) -> float | None:
    """For one month's papers. Too few stubs can show enough hours, but never too few."""
    stubs = [x for x in papers if x.kind == "pay_stub"]
    other = [x.hours or _NONE for x in papers if x.kind == "work_hours"]
    paid, whole = sum((x.hours or _NONE for x in stubs), _NONE), not stubs
    if frequency := next((x.frequency for x in stubs if x.frequency), ""):
        paydays = len({x.dated for x in stubs})
        weeks = exact(facts.pack["income.per_month"].value[frequency])
        paid = max(paid, paid / paydays * weeks)
        whole = paydays >= facts.pack["income.stubs_needed"].value[frequency]
    worked = float(round(paid + max(other, default=_NONE), 1))
    return worked if whole or worked >= needed(facts) else None
