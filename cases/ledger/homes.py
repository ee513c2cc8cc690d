"""A household's record as the plain values that estimates and work rules read."""

from datetime import date

from cases.ledger.roster import Resident, Roster
from cases.models import Enrollment
from cases.rules import days
from cases.rules.estimates.budget_members import is_elderly_or_disabled
from cases.rules.estimates.home import Home, Member, Pay, costs_of
from cases.rules.estimates.unclaimed import Held
from cases.rules.figures import Figures
from cases.rules.pack import Pack
from cases.rules.someone import Count, Someone, is_pregnant


def home(roster: Roster, today: date, *, certified: bool | None = None) -> Home:
    """Its people are in the roster's order. It has none if its size is not known."""
    row = roster.household
    if certified is None:
        certified = any(x.program == "snap" and not x.applying_since for x in _open_cases(roster))
    return Home(
        on=today,
        people=_members(roster, today) if roster.size else (),
        incomes=tuple(Pay(x.source, x.monthly) for x in roster.unowned),
        costs=costs_of(row),
        liquid_assets=row.liquid_assets,
        homeless=bool(row.homeless),
        county=row.county,
        certified=certified,
    )


def held(roster: Roster) -> Held:
    cases = _open_cases(roster)
    snap = [x.monthly_benefit for x in cases if x.program == "snap"]
    return Held(
        programs=frozenset(x.program for x in cases),
        # Two SNAP cases under one roof are two budgets, and neither is this one.
        snap_benefit=snap[0] if len(snap) == 1 else None,
        on_medicaid=frozenset(at for at, x in enumerate(roster.residents) if x.cases),
    )


def someone(resident: Resident, today: date) -> Someone:
    person = resident.person
    told = person.counted_on and person.months_counted is not None
    return Someone(
        key=person.key,
        name=person.name,
        member=_member(resident, today),
        born=person.birth_date,
        pregnancy_ends=person.pregnancy_ends,
        hours=person.hours,
        count=Count(person.counted_on or today, person.months_counted or 0) if told else None,
    )


def elderly_or_disabled(roster: Roster, today: date, pack: Pack) -> bool | None:
    """Whether anyone is. None until that is known of everyone."""
    if not roster.residents:
        return None
    members, figures = _members(roster, today), Figures(pack, today)
    if any(is_elderly_or_disabled(x, figures) for x in members):
        return True
    return None if any(None in (x.age, x.disabled) for x in members) else False


def _open_cases(roster: Roster) -> list[Enrollment]:
    return [x for x in roster.household.enrollments.all() if not x.closed_on]


def _members(roster: Roster, today: date) -> tuple[Member, ...]:
    return (*(_member(x, today) for x in roster.residents), *[Member()] * roster.unlisted)


def _member(resident: Resident, today: date) -> Member:
    person = resident.person
    return Member(
        age=person.age(today),
        birthday_this_month=person.age(days.month_end(today)) != person.age(today),
        relationship=person.relationship,
        applying=person.applying,
        disabled=person.disabled,
        pregnant=is_pregnant(person.pregnant, person.pregnancy_ends, today),
        student=person.student,
        tribal_member=person.tribal_member,
        unfit_for_work=person.unfit_for_work,
        work_hours=person.work_hours,
        excused_by=None if person.excused_by is None else tuple(person.excused_by),
        incomes=tuple(Pay(x.source, x.monthly) for x in resident.incomes),
    )
