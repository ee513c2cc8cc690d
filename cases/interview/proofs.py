"""The proofs that a household's answers call for, before anyone has accepted them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from django.utils import timezone

from cases.interview.progress import Progress
from cases.interview.wording import exemptions
from cases.ledger.casefile import Case
from cases.models import Entry
from cases.rules import answers, cost_proofs, proofs
from cases.rules.answers import Answers
from cases.rules.cost_proofs import Wanted
from cases.rules.estimates.from_answers import as_home
from cases.rules.facts import Earning
from cases.rules.income import BENEFITS, shown_by
from cases.rules.work.grounds import GROUNDS

_OF_A_COST = {
    "shelter_cost": "shelter_cost",
    "dependent_care": "child_care_cost",
    "child_support_paid": "child_support_paid",
}


def as_answered(cases: Sequence[Case], progress: Progress) -> list[Case]:
    """The cases as they will stand if the proposal is accepted."""
    return [_as_answered(x, progress.said) if x.facts.proposal else x for x in cases]


def _as_answered(case: Case, said: Answers) -> Case:
    own = [(x.name, pay) for x in said.people for pay in x.incomes]
    earnings = tuple(
        Earning(pay.monthly, pay.earner or name, pay.source)
        for name, pay in (*own, *(("", pay) for pay in said.incomes))
    )
    home = as_home(said, case.today, certified=case.facts.has_snap)
    return replace(case, facts=replace(case.facts, earnings=earnings, home=home, proposal=None))


def helpful(progress: Progress) -> list[Wanted]:
    """Not owed: the filing does not wait for them."""
    cases = as_answered(progress.cases, progress)
    homes = [(case, case.facts.home if progress.changes else None) for case in cases]
    costs = (x for case, home in homes for x in cost_proofs.wanted(case.facts, case.today, home))
    found = {x.need: x for x in costs}
    return [*found.values(), *(Wanted(x, None) for x in of_changes(progress) if x not in found)]


def of_changes(progress: Progress) -> list[str]:
    """Those that show what the last statement changed, and that have not come since."""
    if not (progress.statement and (cases := as_answered(progress.cases, progress))):
        return []
    since = timezone.localdate(progress.statement.at)
    needs = dict.fromkeys(_showing(progress.statement, progress.said))
    found = [need for need in needs if not any(_is_held(case, need, since) for case in cases)]
    other_pay = any("income_changed" in case.verdict.period.gap_kinds for case in cases)
    return ["pay_stub"] * other_pay + found


def _showing(statement: Entry, said: Answers) -> Iterator[str]:
    saw, (own, theirs) = statement.data["saw"], answers.split(statement.data["changes"])
    yield from ["address"] * ("address" in own)
    for name, need in _OF_A_COST.items():
        yield from [need] * bool(name in own and saw[name] is not None and getattr(said, name))
    for member in said.people:
        changed = theirs.get(member.key, {})
        sources = {shown_by(Earning(x.monthly, source=x.source)) for x in member.incomes}
        yield from ["benefit_letter"] * (answers.INCOMES in changed and BENEFITS in sources)
        claimed = (x for x in exemptions(member) if x in changed or "excused_by" in changed)
        yield from filter(None, (GROUNDS[key].proof for key in claimed))


def _is_held(case: Case, need: str, since: date) -> bool:
    """A paper from before the change would show what is no longer so."""
    return any(
        x.kind == need and x.added >= since and proofs.good_until(case.facts, x) >= case.today
        for x in case.facts.papers
    )
