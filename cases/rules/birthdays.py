"""The days on which someone's age, or the end of a pregnancy, changes a rule."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from cases.rules import days
from cases.rules.days import spell
from cases.rules.facts import Facts
from cases.rules.someone import PREGNANCY, Someone, birthday
from cases.rules.words import joined, say
from cases.rules.work import clock, medicaid


@dataclass(frozen=True)
class Turning:
    day: date
    text: str
    source: str
    last_covered: date | None = None  # where it can end someone's Medicaid


def of(facts: Facts, first: date = date.min, last: date = date.max) -> list[Turning]:
    """Earliest first."""
    if facts.program == "snap":
        found = [
            *_youngest(facts, first, last),
            *(x for who in facts.people for x in _older(facts, who)),
        ]
    else:
        found = list(_medicaid(facts, facts.whose)) if facts.whose else []
    return sorted((x for x in found if first <= x.day <= last), key=lambda x: x.day)


def coming(facts: Facts, today: date) -> list[Turning]:
    return of(facts, today, today + timedelta(facts.pack["desk.birthday_days"].value))


def _youngest(facts: Facts, first: date, last: date) -> Iterator[Turning]:
    rule = facts.pack["snap.time_limit"]
    born = [(x.born, x.name) for x in facts.people if x.born]
    if not born or len(facts.people) < 2:
        return
    age, (latest, name) = rule.value["child_under_age"], max(born)
    if not first <= (day := birthday(latest, age)) <= last:
        return
    after = days.in_month(day - days.DAY, 1, 1)
    covered = [
        x.name for x in facts.people if x.member.applying and not clock.ground_in(facts, x, after)
    ]
    if covered:
        text = f"{name} turns {age} on {spell(day)}. From {after:%B}, {facts.program_name}'s "
        yield Turning(day, f"{text}time limit can reach {' and '.join(covered)}", rule.citation)


def _older(facts: Facts, who: Someone) -> Iterator[Turning]:
    if who.born is None or not who.member.applying or who.member.has_disability:
        return
    elderly, limit = facts.pack["snap.elderly_age"], facts.pack["snap.time_limit"]
    day = birthday(who.born, elderly.value)
    text = f"{who.name} turns {elderly.value} on {spell(day)}. Medical costs then count for "
    text += f"{facts.program_name}, and rent has no cap. The time limit still applies"
    yield Turning(day, text, elderly.citation)
    day = birthday(who.born, age := limit.value["to_age"] + 1)
    text = f"{who.name} turns {age} on {spell(day)}, and the time limit ends"
    yield Turning(day, text, limit.citation)


def _medicaid(facts: Facts, who: Someone) -> Iterator[Turning]:
    ages, name = facts.pack["medicaid.ages"], facts.program_name
    if last := medicaid.after_pregnancy(who, facts.pack):
        text = say(
            "{name}'s {program} for the pregnancy ends on {day}",
            name=who.name,
            program=name,
            day=last,
        )
        yield Turning(last, text, facts.pack["medicaid.postpartum_months"].citation, last)
    if who.born is None or who.member.has_disability:
        return
    as_child = say("{program} as a child ends with that month", program=name)
    as_adult = say(
        "{program} by income alone ends with that month, and Medicare may begin", program=name
    )
    for key, what in (("child_under", as_child), ("adult_under", as_adult)):
        day = birthday(who.born, ages.value[key])
        if last and who.pregnancy_ends and who.pregnancy_ends - PREGNANCY <= day <= last:
            continue  # the pregnancy's coverage carries them past it
        turns = say("{name} turns {age} on {day}", name=who.name, age=ages.value[key], day=day)
        yield Turning(day, joined([turns, what]), ages.citation, days.month_end(day))
