"""Everything that is known about one enrollment and is not yet settled, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from typing import Any

from cases.rules.changes.history import History
from cases.rules.estimates.home import Home, Member
from cases.rules.pack import Pack
from cases.rules.said import Word
from cases.rules.someone import Someone

FILING_CHOICES = frozenset({"filed", "send", "filed_themselves"})
# The kinds of obligation that are matters of their own, beside the period's: see `matters`.
MATTERS = ("work", "change", "claim", "age")


@dataclass(frozen=True)
class Paper:
    """A confirmed document."""

    id: int
    kind: str
    added: date
    dated: date | None = None
    gross: Decimal | None = None
    frequency: str = ""
    earner: str = ""
    hours: Decimal | None = None
    person: str = ""  # the key of the earner, if the household's list has them
    held_back: bool = False  # a proof of a cost that goes in only if the agency asks
    plain: bool = False  # a signed form that is ours, and not the agency's
    until: date = date.max  # the last day of a designation
    shared: bool = False  # its file holds another household's pages, so no packet may


@dataclass(frozen=True)
class Letter:
    """A notice from the agency."""

    id: int
    dated: date
    kind: str = "renewal"
    due: date | None = None
    asks: tuple[str, ...] = ()
    interview_on: date | None = None
    confirmed: bool = True


@dataclass(frozen=True)
class MatterLetter:
    """A time-limit or an overpayment letter."""

    id: int
    dated: date
    kind: str
    due: date | None = None
    about: Someone | None = None
    months_used: int | None = None
    stops_on: date | None = None
    amount: Decimal | None = None


@dataclass(frozen=True)
class Earning:
    """A row of the household's income on record."""

    monthly: Decimal
    earner: str = ""
    source: str = ""

    @property
    def is_total(self) -> bool:
        """With neither earner nor source it is the household's total, which papers replace."""
        return not (self.earner or self.source)


@dataclass(frozen=True)
class Nudge:
    """Something outside the rules that a person should see, such as a household's reply."""

    id: int
    kind: str
    text: str
    on: date | None = None
    from_household: bool = False
    filing: int | None = None  # the answer whose packet may not have arrived


@dataclass(frozen=True)
class Doubt:
    """Something on record that nobody could be asked about at the time."""

    id: int
    kind: str  # of the question that it raises
    text: str
    moves_end: bool = False


@dataclass(frozen=True)
class Proposal:
    """Changes that the household gave in an interview, and that nobody has accepted yet."""

    id: int
    signed: bool
    own: bool  # it was given for this case
    record: int  # the last entry about the same things, so that a click names what it saw


@dataclass(frozen=True)
class Answer:
    """An applied answer, with what the person had in front of them. Undoing one removes it."""

    id: int
    kind: str
    choice: str
    on: date
    obligation: str = ""
    values: Mapping[str, str] = field(default_factory=dict)
    gaps: tuple[str, ...] = ()
    outstanding: tuple[str, ...] = ()
    letters: tuple[int, ...] = ()
    nudges: tuple[int, ...] = ()
    papers: tuple[int, ...] = ()
    evidence: str = ""
    saw: Mapping[str, Any] = field(default_factory=dict)  # the `news` of its matter
    holds_nothing: bool = False  # it sent a plain statement, where only the agency's form counts

    @property
    def files(self) -> bool:
        return self.choice in FILING_CHOICES and not self.holds_nothing

    @property
    def about(self) -> str:
        """The kind of its obligation."""
        return self.obligation.partition(":")[0]

    @property
    def is_of_a_matter(self) -> bool:
        return self.about in MATTERS

    def day(self, key: str) -> date | None:
        return date.fromisoformat(self.values[key]) if self.values.get(key) else None

    @property
    def recorded(self) -> date:
        return self.day("recorded") or self.on


@dataclass(frozen=True)
class Facts:
    program: str
    pack: Pack
    known_since: date
    starts: date | None = None
    ends: date | None = None
    estimated: bool = False
    flag: str = ""
    size: int | None = None
    benefit: Decimal | None = None
    expansion_adult: bool = False
    work_exemption: str = ""
    lost_status_on: date | None = None
    pipp_reverify_on: date | None = None
    earnings: tuple[Earning, ...] = ()
    papers: tuple[Paper, ...] = ()
    letters: tuple[Letter, ...] = ()  # oldest first
    nudges: tuple[Nudge, ...] = ()
    answers: tuple[Answer, ...] = ()  # oldest first
    cover: tuple[str, ...] = ()  # what a packet prints; a change makes a drafted one stale
    closed: bool = False
    doubts: tuple[Doubt, ...] = ()
    accepted: frozenset[int] = frozenset()  # reports that are known to need no following
    elderly_or_disabled: bool | None = None  # whether any member is; None if nobody knows
    home: Home | None = None
    people: tuple[Someone, ...] = ()  # those of the home who have a name, in its order
    whose: Someone | None = None  # a Medicaid case's member
    city: str = ""
    has_snap: bool = False
    first_covered: date | None = None  # known only where we saw the application
    history: History = field(default_factory=History)
    matter_letters: tuple[MatterLetter, ...] = ()
    matter_answers: tuple[Answer, ...] = ()  # no renewal settles these, so they are kept apart
    proposal: Proposal | None = None
    language: str = ""
    words: tuple[Word, ...] = ()  # oldest first
    estimated_from: date | None = None  # the last period's end, while `ends` rests on their word

    @property
    def printed(self) -> tuple[str, ...]:
        """The language is apart from `cover`, which decisions parked before an upgrade hold."""
        return (*self.cover, self.language)

    @property
    def program_name(self) -> str:
        return self.pack.program_name(self.program)

    @property
    def first_application(self) -> bool:
        return self.ends is None and self.last("reapply") is not None

    def members_on(self, day: date) -> list[Member]:
        """Everyone born by then, named or not."""
        unnamed = self.home.people[len(self.people) :] if self.home else ()
        return [*(x.on(day) for x in self.people if (x.born or day) <= day), *unnamed]

    def last(self, *choices: str) -> Answer | None:
        return next((a for a in reversed(self.answers) if a.choice in choices), None)

    def without(self, *answers: int | None) -> "Facts":
        return replace(self, answers=tuple(a for a in self.answers if a.id not in answers))

    @property
    def attempt(self) -> tuple[Answer, ...]:
        """The answers since the last new application, which starts from nothing."""
        fresh = self.last("reapply")
        return tuple(a for a in self.answers if fresh is None or a.id >= fresh.id)

    @property
    def filings(self) -> tuple[Answer, ...]:
        return tuple(a for a in self.attempt if a.files)

    @property
    def open_nudges(self) -> list[Nudge]:
        seen = {nudge for a in self.answers if a.choice == "noted" for nudge in a.nudges}
        return [nudge for nudge in self.nudges if nudge.id not in seen]

    @property
    def unchecked(self) -> list[Letter]:
        """Letters that only the reader has seen."""
        return [x for x in self.letters if not x.confirmed]

    def confirmed(self, *kinds: str) -> list[Letter]:
        """Letters of these kinds that belong to the present attempt. A shut-off outlives one."""
        fresh = self.last("reapply")
        earlier = fresh.letters if fresh else ()
        found = [x for x in self.letters if x.confirmed and x.kind in kinds]
        return [x for x in found if x.id not in earlier or x.kind == "shutoff"]
