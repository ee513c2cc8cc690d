"""What the answers that nobody has asked for could do to a SNAP estimate."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from cases.rules.estimates.budget_members import Counted
from cases.rules.estimates.budget_working import obstacle, work_out
from cases.rules.estimates.home import Home, Member, Pay
from cases.rules.figures import Figures, exact
from cases.rules.pack import Pack

_QUESTIONS = {
    "shelter": "How much is the rent or mortgage?",
    "utilities": "Does the household pay for heating or cooling, or for other utilities?",
    "medical": "What does the elderly or disabled member pay for medical care each month?",
    "dependent_care": "Does the household pay for child care so that someone can work?",
    "child_support_paid": "Does anyone pay child support?",
}


def with_costs(home: Home, **costs: Any) -> Home:
    return replace(home, costs=replace(home.costs, **costs))


def unasked_costs(home: Home, counted: Counted, figures: Figures) -> dict[str, Any]:
    """Each unasked cost that could apply to this household, with an example answer."""
    costs, young = home.costs, figures["unclaimed.care_under_age"].value
    works = counted.earned or any(member.work_hours for member in home.people)
    applies = {
        "shelter": True,
        "utilities": costs.utility_allowance is None and not home.homeless,
        "medical": counted.elderly_or_disabled,
        "dependent_care": works and any(member.is_under(young) for member in home.people),
        "child_support_paid": counted.earned,
    }
    examples = figures["unclaimed.examples"].value
    return {
        name: "heating" if name == "utilities" else exact(examples[name])
        for name, could in applies.items()
        if could and getattr(costs, name) is None
    }


def best_question(home: Home, pack: Pack) -> str:
    """The one unanswered thing that would change the estimate most, or "" if none would."""
    figures = Figures(pack, home.on)
    if obstacle(home, figures):
        return ""
    if not home.pays:
        return "What is the household's income each month?"
    now = work_out(home, figures)
    change = {
        question: abs(work_out(answered, figures).full_month - now.full_month)
        for question, answered in _answers(home, now.counted, figures)
    }
    if any(change.values()):
        return max(change, key=change.__getitem__)
    tested = any(limit.kind == "asset" for limit in now.route.limits)
    if home.liquid_assets is None and tested and now.eligible:
        return "How much does the household have in cash and savings?"
    return ""


def _answers(home: Home, counted: Counted, figures: Figures) -> Iterator[tuple[str, Home]]:
    for name, example in unasked_costs(home, counted, figures).items():
        yield _QUESTIONS[name], with_costs(home, **{name: example})
    if any(not pay.source for pay in home.pays):
        people = tuple(replace(x, incomes=_as_wages(x.incomes)) for x in home.people)
        working = replace(home, people=people, incomes=_as_wages(home.incomes))
        yield "How much of the income is from work?", working
    if counted.elderly_or_disabled:
        return
    age = figures["snap.elderly_age"].value
    # Much of what a yes is worth lies in the medical costs that it lets in.
    if home.costs.medical is None:
        home = with_costs(home, medical=exact(figures["unclaimed.examples"].value["medical"]))
    if member := next((x for x in counted.members if x.age is None), None):
        yield f"Is anyone {age} or older?", _swap(home, member, replace(member, age=age))
    if member := next((x for x in counted.members if x.disabled is None), None):
        disabled = _swap(home, member, replace(member, disabled=True))
        yield "Does anyone get a disability benefit?", disabled


def _as_wages(incomes: tuple[Pay, ...]) -> tuple[Pay, ...]:
    return tuple(replace(pay, source=pay.source or "wages") for pay in incomes)


def _swap(home: Home, old: Member, new: Member) -> Home:
    at = home.people.index(old)
    return replace(home, people=(*home.people[:at], new, *home.people[at + 1 :]))
