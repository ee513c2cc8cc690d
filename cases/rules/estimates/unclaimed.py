"""Money left on the table: a benefit that looks low, a cost never asked about, a program missed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from cases.rules.estimates import medicaid_screen, screens
from cases.rules.estimates.budget_working import Working, obstacle, work_out
from cases.rules.estimates.home import Home, Member
from cases.rules.estimates.unasked import best_question, unasked_costs, with_costs
from cases.rules.estimates.underpaid import is_well_under, missed_costs
from cases.rules.figures import Figures, in_force
from cases.rules.money import dollars
from cases.rules.pack import Pack

__all__ = ["Held", "Tip", "best_question", "tips"]

# Each cost in words, and the proof that gets it counted.
_COSTS = {
    "shelter": ("rent or mortgage", "a lease or mortgage statement"),
    "utilities": ("utilities", "a utility bill"),
    "medical": ("medical costs", "medical bills or pharmacy receipts"),
    "dependent_care": ("dependent care", "a receipt from the care provider"),
    "child_support_paid": ("child support paid", "the support order with proof of payment"),
}


@dataclass(frozen=True)
class Held:
    programs: frozenset[str] = frozenset()  # open cases
    snap_benefit: Decimal | None = None
    on_medicaid: frozenset[int] = frozenset()  # indexes into `home.people`
    denied: frozenset[str] = frozenset()  # lately, by an agency that knows more than a screen does


@dataclass(frozen=True)
class Tip:
    kind: str  # underpaid, unasked or may_qualify
    topic: str  # a cost's name, or a program's
    text: str
    monthly: int | None  # None where there is no honest figure
    person: int | None = None


def tips(home: Home, held: Held, pack: Pack) -> list[Tip]:
    home = replace(home, certified="snap" in held.programs, first_month=False)
    figures = Figures(pack, home.on)
    found = [
        *_snap(home, held, figures),
        *_medicaid(home, held, figures),
        *_liheap(home, held, figures),
        *_referrals(home, held, figures),
    ]
    return [x for x in found if not (x.topic in held.denied and x.kind == "may_qualify")]


def _name(program: str, figures: Figures) -> str:
    return figures.pack.program_name(program)


def _listed(words: tuple[str, ...]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _snap(home: Home, held: Held, figures: Figures) -> Iterator[Tip]:
    # A later year's higher figures would make every benefit look low.
    dated = in_force(figures.pack, "snap.allotment", home.on)
    if not home.pays or not dated or obstacle(home, figures):
        return
    now = work_out(home, figures)
    if home.certified:
        yield from _underpaid(home, now, held.snap_benefit, figures)
        yield from _unasked(home, now, held.snap_benefit, figures)
    elif now.eligible:
        text = f"May qualify for {_name('snap', figures)}, at about {dollars(now.benefit)} a month."
        yield Tip("may_qualify", "snap", text, now.benefit)


def _underpaid(home: Home, now: Working, paid: Decimal | None, figures: Figures) -> Iterator[Tip]:
    if paid is None or not is_well_under(paid, now.benefit, figures):
        return
    missed = missed_costs(home, now, paid, figures)
    advice = "No missing deduction explains it, so check the income that the agency counted."
    if missed:
        costs, proofs = zip(*(_COSTS[name] for name in missed), strict=True)
        advice = f"The agency may not be counting {_listed(costs)}: send {_listed(proofs)}."
    text = (
        f"{_name('snap', figures)} is {dollars(paid)} a month on record, "
        f"and the estimate is {dollars(now.benefit)}. {advice}"
    )
    # With no cause to point to, a sheet's bare total is as likely to be wrong as the agency is.
    is_firm = missed or any(member.incomes for member in home.people)
    worth = int(now.benefit - paid) if is_firm else None
    yield Tip("underpaid", missed[0] if missed else "snap", text, worth)


def _unasked(home: Home, now: Working, paid: Decimal | None, figures: Figures) -> list[Tip]:
    found, program = [], _name("snap", figures)
    for name, example in unasked_costs(home, now.counted, figures).items():
        then = work_out(with_costs(home, **{name: example}), figures, now.counted)
        worth = int(then.benefit - max(now.benefit, paid or 0))
        if worth > 0 and worth >= figures["unclaimed.least_worth"].value:
            cost = "Paying for heating or cooling"
            if name != "utilities":
                cost = f"A cost of {dollars(example)} a month"
            text = (
                f"Ask about {_COSTS[name][0]}. "
                f"{cost} would add about {dollars(worth)} a month to {program}."
            )
            found.append(Tip("unasked", name, text, worth))
    # Few households pay child support, so it never takes the place of a likelier cost.
    found.sort(key=lambda tip: (tip.topic == "child_support_paid", -(tip.monthly or 0)))
    return found[: int(figures["unclaimed.most_unasked"].value)]


def _medicaid(home: Home, held: Held, figures: Figures) -> Iterator[Tip]:
    if "medicaid" in held.programs and not held.on_medicaid:
        return  # The case names nobody, so it could be anybody's.
    for at, member in enumerate(home.people):
        if at not in held.on_medicaid and (kind := medicaid_screen.coverage(home, member, figures)):
            program = "CHIP" if kind == "chip" else _name("medicaid", figures)
            yield Tip("may_qualify", "medicaid", f"May qualify for {program} on income.", None, at)


def _liheap(home: Home, held: Held, figures: Figures) -> Iterator[Tip]:
    if "liheap" in held.programs or home.homeless:
        return
    if screens.liheap(home, home.certified, figures):
        text = f"May qualify for {_name('liheap', figures)}, which helps with energy bills."
        yield Tip("may_qualify", "liheap", text, None)


def _wic_proviso(member: Member, mother: Member | None) -> str:
    if member is mother and not member.pregnant:
        return ", if this is the baby's mother"
    return ", and so may the baby's mother" if member.age == 0 and mother is None else ""


def _referrals(home: Home, held: Held, figures: Figures) -> Iterator[Tip]:
    covered = [member for at, member in enumerate(home.people) if at in held.on_medicaid]
    mother = screens.likely_mother(home, figures)
    for at, member in enumerate(home.people):
        if screens.wic(home, member, home.certified, covered, figures):
            text = f"May qualify for WIC{_wic_proviso(member, mother)}. Refer to a WIC clinic."
            yield Tip("may_qualify", "wic", text, None, at)
    if price := screens.school_meals(home, home.certified, figures):
        meals = "free" if price == "free" else "reduced-price"
        text = f"May qualify for {meals} school meals. Ask the school."
        yield Tip("may_qualify", "school_meals", text, None)
    # The state usually pays the premium already for someone on Medicaid or SSI.
    levels = (
        screens.medicare_savings(home, member, figures)
        for at, member in enumerate(home.people)
        if at not in held.on_medicaid and not member.gets("ssi")
    )
    if level := next(filter(None, levels), None):
        text = (
            f"May qualify for a Medicare Savings Program ({level}), which pays the Part B premium. "
            "Apply through the Medicaid agency."
        )
        yield Tip("may_qualify", "medicare_savings", text, None)
