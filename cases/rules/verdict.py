"""What `assess` says about one enrollment on one day."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum
from typing import Any

from cases.rules.agency import Denial, Interview
from cases.rules.deadlines import Deadline
from cases.rules.income import Income
from cases.rules.kinds import AGENCY_KINDS
from cases.rules.matters.matter import Matter, Request
from cases.rules.obligations import Obligation
from cases.rules.proofs import Gap, Proof
from cases.rules.question import Question as Question
from cases.rules.said import LETTER, OUTCOMES, SENT, Word
from cases.rules.waiting import Wait


class Tier(IntEnum):
    """The first key of the rank."""

    OWED_NOW = 0  # overdue, asked for with no date, or about to be lost
    HOUSEHOLD = 1
    AGENCY = 2
    NO_DATE = 3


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
    matter: Matter | None = None  # what the card is about, if that is not the period
    beside: tuple["Verdict", ...] = ()  # the period's verdict and the matters that wait their turn
    news: Mapping[str, Any] = field(default_factory=dict)  # what an answer keeps as its `saw`
    changes: tuple[str, ...] = ()  # that this form takes in
    exemption: Request | None = None  # from Medicaid's work rule, to go with this packet
    words: tuple[Word, ...] = ()  # what the household has said, and nothing has overtaken
    word: Word | None = None  # the one that the question is about

    @property
    def said_done(self) -> bool:
        """Whether the household says that it owes nothing more, and so is not chased."""
        return any(word.said in (SENT, *OUTCOMES) for word in self.words)

    @property
    def said_a_letter_came(self) -> bool:
        return any(word.said == LETTER for word in self.words)

    @property
    def each(self) -> tuple["Verdict", ...]:
        return (self, *self.beside)

    @property
    def period(self) -> "Verdict":
        """As if there were no matters."""
        return next(x for x in self.each if x.matter is None)

    @property
    def request(self) -> Request | None:
        return self.matter.request if self.matter else self.exemption

    @property
    def takes_changes(self) -> bool:
        """Whether a form is open that tells the agency how things stand now."""
        unchecked = self.wait is not None and self.wait.on == "check"
        owed = (self.obligation, *self.also_owed)
        return not unchecked and any(x and x.kind in ("form", "interim") for x in owed)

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
        about = self.matter or self.obligation
        return about.key if about else ""

    @property
    def tier(self) -> Tier:
        if self.matter and (self.matter.urgent or self.matter.filing):
            return Tier.OWED_NOW if self.matter.urgent else Tier.AGENCY
        if self.next is None:
            if any(due.kind in ("apply_by", "expedited") for due in self.deadlines):
                return Tier.OWED_NOW
            return Tier.OWED_NOW if self.obligation_key.startswith("proofs") else Tier.NO_DATE
        waits = self.question is not None and self.question.kind in AGENCY_KINDS
        on_agency = waits and self.next.kind not in ("interview", "shutoff", "expedited")
        return Tier.AGENCY if on_agency else Tier.HOUSEHOLD


def first_to_come(dates: Sequence[Deadline], today: date) -> Deadline | None:
    return next((d for d in dates if d.legal_date >= today), None)


def soonest(candidates: Sequence[date | None], today: date) -> date | None:
    return min((day for day in candidates if day and today < day < date.max), default=None)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
