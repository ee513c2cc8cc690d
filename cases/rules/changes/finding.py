"""The differences between what the agency knows and what is so now, each with its date."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from itertools import pairwise
from typing import Any

from cases.rules import days
from cases.rules.changes.history import ADDRESS, COSTS, USUAL_HOURS, Step
from cases.rules.facts import Facts, Paper
from cases.rules.income import WAGES, income
from cases.rules.money import dollars
from cases.rules.names import UTILITIES
from cases.rules.someone import Someone
from cases.rules.words import joined, say
from cases.rules.work import clock, hours
from cases.rules.work.hours import Hours

_COSTS = {
    "shelter_cost": say("Rent or mortgage"),
    "dependent_care": say("The cost of child or adult care"),
    "medical_cost": say("Medical costs"),
    "child_support_paid": say("Child support paid"),
}


@dataclass(frozen=True)
class Change:
    topic: str  # income, size, address, cost, hours or won
    text: str  # a sentence that can go to the agency
    on: date
    values: Mapping[str, Any]  # what the agency would know once it is told
    before: Mapping[str, Any] = field(default_factory=dict)
    steps: tuple[Step, ...] = ()  # of income: a threshold may have been passed along the way

    def since(self, holds: Callable[[Decimal], bool]) -> date:
        """The day from which this has been true of the income."""
        day = self.on
        for step in reversed(self.steps):
            if not holds(total(step.values["incomes"])):
                break
            day = step.on
        return day


def total(incomes: list[list[str]] | None) -> Decimal:
    return sum((Decimal(monthly) for *_, monthly in incomes or ()), Decimal(0))


def changes(facts: Facts, today: date) -> list[Change]:
    found = [_income(facts), _size(facts), _address(facts), _win(facts)]
    found += [_cost(facts, name) for name in COSTS] if facts.history.steps else []
    found += [x for who in facts.people for x in _hours(facts, who, today)]
    return [change for change in found if change]


def _steps(facts: Facts, name: str) -> list[Step]:
    """Those that bear on this field, none dated before the agency was last told of it."""
    told = facts.history.told_on.get(name, date.min)
    found = (x for x in facts.history.steps if x.values.get(name) not in (None, "", []))
    return [Step(max(x.on, told), x.values, who=x.who) for x in found]


def _from_to(what: str, old: str, new: str) -> str:
    if old:
        return say("{what} went from {old} to {new}", what=what, old=old, new=new)
    return say("{what} is now {new}", what=what, new=new)


def _a_month(amount: Decimal) -> str:
    return say("{amount} a month", amount=dollars(amount))


def _income(facts: Facts) -> Change | None:
    steps, by_stubs = _steps(facts, "incomes"), _on_stubs(facts)
    if not (steps := [*steps, *by_stubs]):
        return None
    old, new = facts.history.known.get("incomes"), steps[-1].values["incomes"]
    if by_stubs and old is None:
        old = [[x.earner, x.source, f"{x.monthly:.2f}"] for x in facts.earnings] or new
    if old is not None and total(old) == total(new):
        return None
    text = _from_to(say("Gross income"), dollars(total(old)) if old else "", _a_month(total(new)))
    text = say("{change}, by the latest pay stubs", change=text) if by_stubs else text
    return Change("income", text, steps[-1].on, {"incomes": new}, {"incomes": old}, tuple(steps))


def _on_stubs(facts: Facts) -> list[Step]:
    """Payday by payday, however old: a later stub must not put off or hide an earlier raise."""
    stubs = [(x.dated, x) for x in facts.papers if x.id in facts.history.stubs and x.dated]
    paydays = sorted({day for day, _ in stubs})
    steps = [_shown(facts, [x for day, x in stubs if day <= payday]) for payday in paydays]
    return [step for step in steps if step] if steps and steps[-1] else []


def _shown(facts: Facts, papers: list[Paper]) -> Step | None:
    shown = income(facts, papers)
    if shown.monthly is None or all(x.source != WAGES for x in shown.streams):
        return None
    # Under a bare total, one earner's stubs say nothing of the others' pay.
    partial = facts.size != 1 and any(row.is_total for row in facts.earnings)
    if partial and shown.monthly < (shown.recorded or 0):
        return None
    paid = max(x.dated or x.added for x in papers)
    rows = sorted([x.earner, x.source, f"{x.monthly:.2f}"] for x in shown.rows)
    return Step(max(paid, facts.history.told_on.get("incomes", date.min)), {"incomes": rows})


def _latest(facts: Facts, name: str) -> tuple[Any, Step] | None:
    """What the agency knows, and the step that differs from it."""
    steps, old = _steps(facts, name), facts.history.known.get(name)
    differs = steps and _plain(name, steps[-1].values[name]) != _plain(name, old)
    return (old, steps[-1]) if differs else None


def _plain(name: str, value: Any) -> Any:
    """An address that is only typed another way has not changed."""
    if name not in ADDRESS or value is None:
        return value
    words = re.findall(r"\w+", value.casefold())
    return words[:1] if name == "zip" else [_SHORT.get(x, x) for x in words if x != "county"]


_SHORT = {
    **{"street": "st", "avenue": "ave", "road": "rd", "drive": "dr", "lane": "ln"},
    **{"boulevard": "blvd", "court": "ct", "place": "pl", "apartment": "apt"},
    **{"north": "n", "south": "s", "east": "e", "west": "w"},
}


def _size(facts: Facts) -> Change | None:
    if not (found := _latest(facts, "size")):
        return None
    old, step = found
    text = _from_to(say("The number of people"), str(old or ""), str(step.values["size"]))
    told = facts.history.told_on.get("size", date.min)
    who = [x.who for x in facts.history.steps if x.who and x.on >= told]
    text = joined([text, joined(who, "; ")], ": ")
    return Change("size", text, step.on, {"size": step.values["size"]}, {"size": old})


def _address(facts: Facts) -> Change | None:
    moved = {name: found for name in ADDRESS if (found := _latest(facts, name))}
    if not moved:
        return None
    new = {name: step.values[name] for name, (_, step) in moved.items()}
    now = {name: facts.history.known.get(name, "") for name in ADDRESS}
    for step in facts.history.steps:
        now |= {name: step.values[name] for name in ADDRESS if name in step.values}
    county = now["county"] and f"{now['county'].removesuffix(' County')} County"
    parts = (now["address"], now["city"], f"{now['state']} {now['zip']}".strip(), county)
    text = say("The address is now {address}", address=", ".join(filter(None, parts)))
    on = max(step.on for _, step in moved.values())
    return Change("address", text, on, new, {name: old for name, (old, _) in moved.items()})


def _cost(facts: Facts, name: str) -> Change | None:
    if not (found := _latest(facts, name)):
        return None
    old, new = found[0], found[1].values[name]
    if name == "utilities":
        text: str = say("The utilities paid are now: {paid:lower}", paid=say(UTILITIES[new]))
    else:
        was = "" if old is None else dollars(Decimal(old))
        text = _from_to(_COSTS[name], was, _a_month(Decimal(new)))
    return Change("cost", text, found[1].on, {name: new}, {name: old})


def _win(facts: Facts) -> Change | None:
    """The largest that the agency has not heard of. Each is its amount and its entry's id."""
    _, heard = facts.history.known.get("won", ("", 0))
    if not (steps := [x for x in _steps(facts, "won") if x.values["won"][1] > heard]):
        return None
    largest = max(steps, key=lambda x: Decimal(x.values["won"][0]))
    amount, latest = largest.values["won"][0], steps[-1].values["won"][1]
    text = say("Someone won {amount} in one lottery or game", amount=dollars(Decimal(amount)))
    return Change("won", text, largest.on, {"won": [amount, latest]})


def _hours(facts: Facts, who: Someone, today: date) -> Iterator[Change]:
    """Only a fall below the time limit's hours, by someone whom it covers."""
    if facts.program != "snap":
        return
    needed, name = hours.needed(facts), f"person.{who.key}{USUAL_HOURS}"
    if found := _latest(facts, name):
        old, new, month = found[0], found[1].values[name], found[1].on.replace(day=1)
        short = clock.standing(facts, who, month, Hours(new, True)) == clock.SHORT
        if short and (old is None or old >= needed):
            work = say("{name}'s work", name=who.name)
            text = _from_to(work, str(old or ""), say("{count} hours a month", count=new))
            yield Change("hours", text, found[1].on, {name: new})
            return
    worked, name = hours.by_month(facts, who), f"person.{who.key}.fell"
    over = [month for month in sorted(worked) if month < today.replace(day=1)]
    for earlier, month in reversed(list(pairwise(over))):
        if worked[earlier].worked >= needed > worked[month].worked:
            news = facts.history.known.get(name, "") < hours.month_key(month)
            # With no start on record, last month's fall can still be reported in time.
            recent = days.month_end(month) >= (facts.starts or days.in_month(facts.known_since, -1))
            if news and recent and clock.standing(facts, who, month, worked[month]) == clock.SHORT:
                text = say(
                    "{name}'s work fell to {hours} in {month:%B %Y}",
                    name=who.name,
                    hours=worked[month].words,
                    month=month,
                )
                yield Change("hours", text, month, {name: hours.month_key(month)})
            return
