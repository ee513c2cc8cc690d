"""Which of a household's cases an interview is for, and so what it asks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cases.interview import questions, wording
from cases.interview.questions import COSTS, TOPICS, WORK, Question
from cases.interview.wording import Line, Section
from cases.ledger.casefile import Case
from cases.rules.answers import Answers
from cases.rules.estimates.budget_members import is_elderly_or_disabled
from cases.rules.estimates.from_answers import as_home
from cases.rules.figures import Figures
from cases.rules.names import PROGRAMS
from cases.rules.work import clock, grounds

_TOO_LATE = {"lapsed", "interim_lapsed"}


@dataclass(frozen=True)
class Scope:
    programs: tuple[str, ...]
    workers: tuple[str, ...]  # the keys of those whom a work rule may cover
    needless: frozenset[str]  # questions whose answer could change nothing here

    @property
    def topics(self) -> list[str]:
        left_out = {
            COSTS: not self.asked(questions.OF_THE_HOUSEHOLD, COSTS),
            WORK: not self.workers,
        }
        return [topic for topic in TOPICS if not left_out.get(topic)]

    def asked(self, among: tuple[Question, ...], topic: str) -> list[Question]:
        found = questions.asked(among, topic, self.programs)
        return [question for question in found if question.key not in self.needless]

    def section(self, said: Answers, topic: str) -> Section:
        found = wording.section(said, topic, self.programs)
        lines = {line.key: line for line in found.lines if line.key not in self.needless}
        if topic == WORK:
            workers = (x for x in said.people if x.key in self.workers)
            lines = {x.key: lines.get(x.key, Line(x.key, x.name, "")) for x in workers}
        return replace(found, lines=tuple(lines.values()))

    def sections(self, said: Answers) -> list[Section]:
        return [self.section(said, topic) for topic in self.topics]


def due(cases: Sequence[Case]) -> list[Case]:
    """Those that owe a signed form, or whose renewal letter is on its way."""
    return [case for case in cases if not case.enrollment.closed_on and _is_due(case)]


def _is_due(case: Case) -> bool:
    verdict = case.verdict.period
    owes = verdict.obligation is not None and verdict.obligation.signed_from is not None
    return (owes and _TOO_LATE.isdisjoint(verdict.gap_kinds)) or verdict.coming_up


def of(cases: Sequence[Case], said: Answers) -> Scope:
    programs = {case.enrollment.program for case in cases}
    workers = {key for case in cases for key in _workers(case, said)}
    needless = [_needless(case, said) for case in cases if case.enrollment.program == "snap"]
    return Scope(
        tuple(program for program in PROGRAMS if program in programs),
        tuple(member.key for member in said.people if member.key in workers),
        frozenset.intersection(*needless) if needless else frozenset(),
    )


def _workers(case: Case, said: Answers) -> list[str]:
    """An exemption of one's own is asked again, since it may have ended."""
    facts, owed = case.facts, case.verdict.period.obligation
    if facts.whose:
        return [facts.whose.key] if owed and owed.under_work_rule else []
    if facts.program != "snap" or clock.is_waived(facts, case.today.replace(day=1)):
        return []
    everyone = as_home(said, case.today).people
    return [
        member.key
        for member, seen in zip(said.people, everyone, strict=False)
        if member.applying
        and grounds.from_time_limit(replace(seen, excused_by=()), everyone, facts.pack)
        not in ("age", "child")
    ]


def _needless(case: Case, said: Answers) -> frozenset[str]:
    pack, figures = case.facts.pack, Figures(case.facts.pack, case.today)
    everyone = as_home(said, case.today).people
    broad = pack.find("snap.broad_based", case.today)
    no_asset_test = broad is not None and broad.value["asset_limit"] == "none"
    may_deduct = not said.size or any(
        x.age is None or is_elderly_or_disabled(x, figures) for x in everyone
    )
    needless = {
        "liquid_assets": no_asset_test and not case.facts.last("reapply"),
        "medical_cost": not (may_deduct or said.medical_cost),
    }
    return frozenset(key for key, is_needless in needless.items() if is_needless)
