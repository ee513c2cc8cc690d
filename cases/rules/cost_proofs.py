"""Proofs of the costs that SNAP deducts. They raise a benefit, and no filing waits for one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from cases.rules import proofs
from cases.rules.estimates.budget_members import is_elderly_or_disabled
from cases.rules.estimates.budget_working import obstacle, work_out
from cases.rules.estimates.home import Costs, Home
from cases.rules.estimates.unasked import with_costs
from cases.rules.facts import Facts
from cases.rules.figures import Figures
from cases.rules.income import income
from cases.rules.names import COST_PROOFS
from cases.rules.obligations import Obligation, form_filing
from cases.rules.proofs import Proof
from cases.rules.proved_home import proved_home
from cases.rules.verdict import Verdict


@dataclass(frozen=True)
class Wanted:
    need: str  # a key of `names.NEEDS`
    worth: int | None  # dollars a month. None: no estimate can be made. 0: it would not change


def go_with(facts: Facts, owed: Obligation | None) -> bool:
    """Whether the agency works out a new budget from this filing."""
    return facts.program == "snap" and owed is not None and owed.kind in ("form", "interim")


def can_count(facts: Facts, need: str, home: Home | None) -> bool:
    """Medical costs count for the elderly and disabled alone, and unknown is not no."""
    if need != "medical_cost" or home is None or not home.people:
        return True
    figures = Figures(facts.pack, home.on)
    return any(
        None in (x.age, x.disabled) or is_elderly_or_disabled(x, figures) for x in home.people
    )


def on_record(home: Home | None, need: str) -> bool:
    return home is not None and getattr(home.costs, COST_PROOFS[need]) not in (None, 0, "none")


def any_known(home: Home | None) -> bool:
    return home is not None and home.costs != Costs()


def enclosed(
    facts: Facts, owed: Obligation | None, needed: Sequence[Proof], today: date
) -> tuple[Proof, ...]:
    """Those that go in beside the `needed`, though nobody has asked for them."""
    if not go_with(facts, owed):
        return ()
    asked = {proof.need for proof in needed}
    return tuple(x for x in at_hand(facts, today) if x.need not in asked)


def at_hand(facts: Facts, today: date) -> list[Proof]:
    offered = [x for x in proofs.current(facts, today) if not (x.held_back or x.shared)]
    found = {need: tuple(x for x in offered if x.kind == need) for need in COST_PROOFS}
    return [
        Proof(need, papers, optional=True)
        for need, papers in found.items()
        if papers and can_count(facts, need, facts.home)
    ]


def wanted(facts: Facts, today: date, home: Home | None = None) -> list[Wanted]:
    """Each cost with no current proof, the most valuable first. `home` replaces the record."""
    if facts.program != "snap":
        return []
    fresh, said = proofs.current(facts, today), home or facts.home
    shown = {paper.kind for paper in fresh}
    needs = [x for x in COST_PROOFS if x not in shown and on_record(said, x)]
    needs = [x for x in needs if can_count(facts, x, said)]
    if not needs:
        return []
    home = home or proved_home(facts, income(facts, fresh))
    figures = Figures(facts.pack, today)
    if home is None or not home.pays or obstacle(home, figures):
        return [Wanted(need, None) for need in needs]
    whole = work_out(home, figures)
    found = []
    for need in needs:
        without = work_out(with_costs(home, **{COST_PROOFS[need]: None}), figures, whole.counted)
        unsure = need == "medical_cost" and not whole.counted.elderly_or_disabled
        found.append(Wanted(need, None if unsure else whole.full_month - without.full_month))
    return sorted(found, key=lambda x: -(x.worth or 0))


def awaits_budget(facts: Facts, verdict: Verdict) -> bool:
    """From the day that the form is owed until the agency has decided on it."""
    if facts.closed or verdict.denial or {"lapsed", "interim_lapsed"} & set(verdict.gap_kinds):
        return False
    filed = facts.program == "snap" and verdict.matter is None and form_filing(facts) is not None
    return filed or go_with(facts, verdict.obligation)


def to_follow(facts: Facts, verdict: Verdict, today: date) -> list[Wanted]:
    """What to ask for now. One that a letter asks for is a gap instead."""
    if not awaits_budget(facts, verdict):
        return []
    asked = {proof.need for proof in verdict.proofs}
    return [x for x in wanted(facts, today) if x.need not in asked]
