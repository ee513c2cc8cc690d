"""Answers that the record may not have yet, as the estimates see a household."""

from collections.abc import Iterable
from datetime import date

from cases.rules import answers
from cases.rules.estimates.home import Home, Member, Pay, costs_of
from cases.rules.someone import age_on, is_pregnant

_AS_GIVEN = (
    *("relationship", "applying", "disabled", "student", "tribal_member", "unfit_for_work"),
    *("work_hours", "excused_by"),
)


def as_home(said: answers.Answers, today: date, *, certified: bool = False) -> Home:
    """Its people are in the answers' order."""
    return Home(
        on=today,
        people=(*(_member(x, today) for x in said.people), *[Member()] * said.unnamed),
        incomes=_pays(said.incomes),
        costs=costs_of(said),
        liquid_assets=said.liquid_assets,
        homeless=bool(said.homeless),
        county=said.county,
        certified=certified,
    )


def _member(member: answers.Member, today: date) -> Member:
    return Member(
        age=age_on(member.birth_date, today) if member.birth_date else None,
        pregnant=is_pregnant(member.pregnant, member.pregnancy_ends, today),
        incomes=_pays(member.incomes),
        **{name: getattr(member, name) for name in _AS_GIVEN},
    )


def _pays(pays: Iterable[answers.Pay]) -> tuple[Pay, ...]:
    return tuple(Pay(pay.source, pay.monthly) for pay in pays)
