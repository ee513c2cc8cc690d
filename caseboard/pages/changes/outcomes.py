"""What the rules make of a household's changes, as one line for each program."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from cases.ledger.casefile import Case
from cases.ledger.offers import worth_reporting
from cases.rules.changes import duties
from cases.rules.changes.duties import MUST, ROUTINE, WAIT, WORTH
from cases.rules.deadlines import Deadline
from cases.rules.matters import judging

BEGUN, IN_FORM, STOPPED, REPORTED, NOTHING = "begun", "in_form", "stopped", "reported", "nothing"
_ORDER = (MUST, WORTH, BEGUN, ROUTINE, IN_FORM, WAIT, REPORTED, STOPPED, NOTHING)


@dataclass(frozen=True)
class Outcome:
    program: str
    level: str
    reasons: tuple[str, ...] = ()
    rest_can_wait: bool = False
    due: Deadline | None = None
    form: str = ""  # the open one that takes them in


@dataclass
class Line:
    outcome: Outcome
    cases: list[Case] = field(default_factory=list)

    @property
    def members(self) -> list[str]:
        names = (x.enrollment.member or x.enrollment.household.name for x in self.cases)
        return list(names) if any(x.enrollment.member for x in self.cases) else []

    @property
    def card(self) -> int:
        row = self.cases[0].enrollment
        return row.lead_id or row.pk


def lines(cases: Iterable[Case]) -> list[Line]:
    """Most pressing first. Members with the same outcome share a line."""
    found: dict[Outcome, Line] = {}
    for case in cases:
        if not case.enrollment.closed_on:
            outcome = _outcome(case)
            found.setdefault(outcome, Line(outcome)).cases.append(case)
    return sorted(found.values(), key=lambda line: _ORDER.index(line.outcome.level))


def _outcome(case: Case) -> Outcome:
    facts, period, name = case.facts, case.verdict.period, case.facts.program_name
    if not (found := duties.weighed(facts, case.today)):
        history = facts.history
        told = history.steps and history.steps[-1].values.keys() & history.told_on.keys()
        return Outcome(name, REPORTED if told else NOTHING)
    plain = tuple(x.change.text for x in found)
    if not judging.hears_changes(facts, period):
        owed = (period.obligation, *period.also_owed)
        form = next((x.title for x in owed if x and x.kind in ("form", "interim")), "")
        return Outcome(name, IN_FORM if form else STOPPED, plain, form=form)
    pressing = sorted((x for x in found if x.level != WAIT), key=lambda x: _ORDER.index(x.level))
    if not pressing:
        return Outcome(name, WAIT, plain)
    level = pressing[0].level
    return Outcome(
        name,
        level if level == MUST or worth_reporting(case) else BEGUN,
        tuple(x.text for x in pressing),
        len(found) > len(pressing),
        min((x.due for x in found if x.due), key=lambda due: due.legal_date, default=None),
    )
