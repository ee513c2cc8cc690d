"""Who may speak or sign for a household: releases of information, and designations."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from cases.rules.days import DAY
from cases.rules.names import DOCUMENT_KINDS, PROGRAMS

RELEASE, DESIGNATION = "release", "representative_designation"
KINDS = {kind: DOCUMENT_KINDS[kind] for kind in (RELEASE, DESIGNATION)}
THE_OFFICE = ""


@dataclass(frozen=True)
class Authority:
    key: str
    kind: str
    who: str
    programs: tuple[str, ...]
    signed_on: date
    ends_on: date | None = None  # its last day
    ended_on: date | None = None  # early: the first day without it
    papers: tuple[int, ...] = ()
    entry: int | None = None  # None: a paper on file, of which no more was recorded
    ending: int | None = None

    @property
    def title(self) -> str:
        return KINDS[self.kind]

    @property
    def program_names(self) -> str:
        return ", ".join(PROGRAMS[program] for program in self.programs)

    @property
    def last_day(self) -> date:
        return min(self.ends_on or date.max, self.ended_on - DAY if self.ended_on else date.max)

    def is_ours_for(self, program: str) -> bool:
        return self.who == THE_OFFICE and program in self.programs


def signs_until(held: Iterable[Authority], paper: int, program: str) -> date | None:
    """The last day on which this paper lets the office sign. None if it never did."""
    own = (x for x in held if x.kind == DESIGNATION and paper in x.papers)
    return max((x.last_day for x in own if x.is_ours_for(program)), default=None)


def before_calling(held: Iterable[Authority], program: str, today: date) -> tuple[str, bool]:
    """One line, and whether the agency may speak to the office."""
    ours = [x for x in held if x.is_ours_for(program)]
    each = ([x for x in ours if x.kind == kind] for kind in KINDS)
    best = [max(x, key=lambda x: (x.last_day, bool(x.papers), x.signed_on)) for x in each if x]
    standing = [x for x in best if x.last_day >= today]
    lines = [_in_words(x, today) for x in standing or best]
    return " ".join(lines) or "No release on record.", bool(standing)


def _in_words(best: Authority, today: date) -> str:
    name = "Release" if best.kind == RELEASE else "Designation as representative"
    if best.last_day < today:
        return f"{name} ended {_day(best.ended_on or best.last_day)}."
    until = f", until {_day(best.ends_on)}" if best.ends_on else ""
    paper = "" if best.papers else " No paper on file."
    return f"{name} signed {_day(best.signed_on)}{until}.{paper}"


def _day(day: date) -> str:
    """As an agency asks for it on the phone."""
    return f"{day:%m/%d/%Y}"
