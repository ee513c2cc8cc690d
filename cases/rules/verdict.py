"""What `assess` says about one enrollment on one day."""

from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum

from cases.rules.agency import Denial, Interview
from cases.rules.deadlines import Deadline
from cases.rules.income import Income
from cases.rules.kinds import AGENCY_KINDS, KINDS
from cases.rules.obligations import Obligation
from cases.rules.proofs import Gap, Proof
from cases.rules.waiting import Wait


class Tier(IntEnum):
    """The first key of the rank."""

    OWED_NOW = 0  # proofs that are overdue, or were asked for with no date
    HOUSEHOLD = 1
    AGENCY = 2
    NO_DATE = 3


@dataclass(frozen=True)
class Question:
    kind: str
    reason: str
    source: str = ""
    more_choices: tuple[str, ...] = ()  # beyond its kind's

    @property
    def text(self) -> str:
        return f"{self.reason.rstrip('.')}. {KINDS[self.kind].ask}"

    @property
    def choices(self) -> tuple[str, ...]:
        return (*KINDS[self.kind].choices, *self.more_choices)


@dataclass(frozen=True)
class Verdict:
    deadlines: tuple[Deadline, ...]  # unmet, earliest first
    next: Deadline | None
    recheck_on: date | None
    interview: Interview
    question: Question | None = None  # every at-risk case has one, even while it waits
    obligation: Obligation | None = None
    also_owed: tuple[Obligation, ...] = ()  # near too, and next in line
    gaps: tuple[Gap, ...] = ()
    proofs: tuple[Proof, ...] = ()
    income: Income = field(default_factory=Income)
    denial: Denial | None = None
    wait: Wait | None = None
    needs_no_desk: bool = False  # the question goes straight to a person
    coming_up: bool = False
    evidence: str = ""
    fingerprint: str = ""

    @property
    def at_risk(self) -> bool:
        return self.question is not None

    @property
    def dates_that_matter(self) -> list[Deadline]:
        """Beside a season's close, a later end date would read as more time."""
        by_season = self.next is not None and self.next.kind == "season_closes"
        return [d for d in self.deadlines if not (by_season and d.kind == "coverage_ends")]

    @property
    def gap_kinds(self) -> list[str]:
        return list(dict.fromkeys(gap.kind for gap in self.gaps))

    @property
    def obligation_key(self) -> str:
        return self.obligation.key if self.obligation else ""

    @property
    def tier(self) -> Tier:
        if self.next is None:
            return Tier.OWED_NOW if self.obligation_key.startswith("proofs") else Tier.NO_DATE
        waits = self.question is not None and self.question.kind in AGENCY_KINDS
        on_agency = waits and self.next.kind not in ("interview", "shutoff")
        return Tier.AGENCY if on_agency else Tier.HOUSEHOLD
