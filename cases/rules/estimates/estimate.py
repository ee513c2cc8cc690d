"""Every screen for one household, as `caseboard estimate` reports them."""

from dataclasses import dataclass

from cases.rules.estimates import budget, medicaid_screen, screens, time_limit
from cases.rules.estimates.home import Home
from cases.rules.figures import Figures
from cases.rules.pack import Pack


@dataclass(frozen=True)
class Screened:
    """One person's results. None means that the screen cannot tell."""

    medicaid: bool | None  # or CHIP
    wic: bool | None
    time_limit: bool | None
    medicare_savings: str | None


@dataclass(frozen=True)
class Estimate:
    snap: budget.Budget
    liheap: bool | None
    school_meals: str | None
    people: tuple[Screened, ...]
    assumed: tuple[str, ...]  # by the screens; the budget has its own, and its own cautions
    cautions: tuple[str, ...]


def estimate(home: Home, pack: Pack) -> Estimate:
    """WIC and school meals take it that the household claims what it seems eligible for."""
    snap, figures = budget.snap(home, pack), Figures(pack, home.on)
    on_snap = home.certified or (snap.eligible and bool(home.pays))
    covers = [(member, medicaid_screen.coverage(home, member, figures)) for member in home.people]
    on_medicaid = [member for member, cover in covers if cover == "medicaid"]
    people = tuple(
        Screened(
            medicaid=None if cover is None else bool(cover),
            wic=screens.wic(home, member, on_snap, on_medicaid, figures),
            time_limit=time_limit.at_risk(home, member, figures),
            medicare_savings=screens.medicare_savings(home, member, figures),
        )
        for member, cover in covers
    )
    liheap = screens.liheap(home, home.certified, figures)
    meals = screens.school_meals(home, on_snap, figures)
    return Estimate(snap, liheap, meals, people, _assumed(home, figures), figures.cautions())


def _assumed(home: Home, figures: Figures) -> tuple[str, ...]:
    if screens.likely_mother(home, figures):
        return ("For WIC, the one adult who could be the baby's mother is taken to be.",)
    if screens.has_baby(home):
        return ("The baby's mother is not known, so is not marked for WIC. She may qualify too.",)
    return ()
