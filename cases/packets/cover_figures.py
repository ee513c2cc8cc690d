"""The sums on the front of a packet: its income, and the SNAP budget that follows from it."""

from cases.ledger.casefile import Case
from cases.packets.spec import Rows, Section
from cases.rules import cost_proofs
from cases.rules.estimates import budget_lines
from cases.rules.estimates.budget_working import obstacle, work_out
from cases.rules.figures import Figures
from cases.rules.income import Income
from cases.rules.money import dollars
from cases.rules.names import DOCUMENT_KINDS
from cases.rules.proved_home import proved_home
from cases.rules.words import joined, say


def income(case: Case) -> Rows:
    if not _asks_for_income(case):
        return ()
    if _has_none(case):
        return ((say("Monthly income, by the enclosed statement"), "$0"),)
    earned = case.verdict.income
    unfigured = [
        (joined([x.earner, say(DOCUMENT_KINDS[x.papers[-1].kind])], ": "), say("Not worked out"))
        for x in earned.unfigured
    ]
    return (*unfigured, *(_on_record(earned) if earned.monthly is None else _steps(earned)))


def _asks_for_income(case: Case) -> bool:
    return any(proof.need in ("income", "pay_stub") for proof in case.verdict.proofs)


def _has_none(case: Case) -> bool:
    return any(p.kind == "no_income_statement" for x in case.verdict.proofs for p in x.papers)


def _on_record(earned: Income) -> Rows:
    label = say("Monthly income on our record, not proved by these papers")
    return () if earned.recorded is None else ((label, dollars(earned.recorded)),)


def _steps(earned: Income) -> Rows:
    assert earned.monthly is not None
    steps = [step for stream in earned.streams for step in stream.steps]
    steps += [
        (say("{whose}, on our record", whose=x.earner or say("Other income")), dollars(x.monthly))
        for x in earned.unproved
    ]
    partly = say("Gross monthly income, proved only in part")
    total = partly if earned.unfigured else say("Gross monthly income")
    return (*steps, (total, dollars(earned.monthly)))


def income_note(case: Case) -> str:
    rule = case.facts.pack["income.per_month"].source
    converted = case.verdict.income.monthly is not None
    return say("Pay is converted under {rule}.", rule=rule) if converted else ""


def budget(case: Case) -> Section | None:
    """None where it would mislead, or would argue against the household on its own form."""
    facts, earned = case.facts, case.verdict.income if _asks_for_income(case) else Income()
    # With no cost asked about it is only a floor, and the agency might take it for the figure.
    if not (
        cost_proofs.go_with(facts, case.verdict.obligation) and cost_proofs.any_known(facts.home)
    ):
        return None
    home, figures = proved_home(facts, earned), Figures(facts.pack, case.today)
    if home is None or earned.unfigured or obstacle(home, figures):
        return None
    if not (home.pays or _has_none(case)) or (_has_none(case) and earned.recorded):
        return None
    working = work_out(home, figures)
    if not working.eligible:
        return None
    lines = [x for x in budget_lines.lines(home, working, figures) if x.amount or x.total]
    note = say("It counts only the income and costs shown here. The agency decides the benefit.")
    return Section(
        say("{program} budget: an estimate", program=facts.program_name),
        tuple((say(x.label), dollars(x.amount)) for x in lines if not x.key.endswith("_limit")),
        of_amounts=True,
        totals=tuple(x.label for x in lines if x.total),
        note=joined(
            [
                note,
                say("Some of its figures are an earlier year's.") if figures.out_of_date() else "",
            ],
            " ",
        ),
    )
