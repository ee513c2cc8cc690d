"""A household's SNAP estimate, with its working and all that it rests on."""

from dataclasses import dataclass

from cases.rules.estimates.budget_assumptions import assumptions
from cases.rules.estimates.budget_lines import TESTED, Line, lines
from cases.rules.estimates.budget_working import Working, is_expedited, obstacle, work_out
from cases.rules.estimates.home import Home
from cases.rules.figures import Figures
from cases.rules.money import dollars
from cases.rules.pack import Pack

__all__ = ["Budget", "Line", "snap"]

_ELIGIBLE = {
    "certified": "The household is already certified, so the eligibility tests are skipped.",
    "categorical": "Everyone gets SSI, so the income and asset tests are skipped.",
    "broad_based": "The household is within the state's broad-based limits.",
    "federal": "The household is within the federal income and asset limits.",
}


@dataclass(frozen=True)
class Budget:
    benefit: int
    eligible: bool
    reason: str
    lines: tuple[Line, ...] = ()  # none where no budget can be made
    assumed: tuple[str, ...] = ()
    cautions: tuple[str, ...] = ()
    expedited: bool = False
    out_of_date: tuple[str, ...] = ()  # the cautions about figures from another year


def snap(home: Home, pack: Pack) -> Budget:
    figures = Figures(pack, home.on)
    if why := obstacle(home, figures):
        return Budget(0, False, why)
    working = work_out(home, figures)
    sheet = lines(home, working, figures)
    return Budget(
        benefit=working.benefit,
        eligible=working.eligible,
        reason=_reason(working),
        lines=sheet,
        assumed=assumptions(home, working, figures),
        cautions=(*figures.cautions(), *_gross_test_note(working, figures)),
        expedited=is_expedited(home, working, figures),
        out_of_date=figures.out_of_date(),
    )


def _reason(working: Working) -> str:
    over = [
        f"{TESTED[limit.kind]} of {dollars(limit.has)} {'are' if limit.kind == 'asset' else 'is'} "
        f"over the limit of {dollars(limit.most)}."
        for limit in working.route.limits
        if not limit.met
    ]
    if over:
        return " ".join(over)
    if not working.eligible:
        return f"At a net income of {dollars(working.income.net)}, the benefit works out at $0."
    return _ELIGIBLE[working.route.name]


def _gross_test_note(working: Working, figures: Figures) -> list[str]:
    note = figures.option("snap.gross_test_note")
    over = any(limit.kind == "gross" and not limit.met for limit in working.route.limits)
    return [note.value] if note and over else []
