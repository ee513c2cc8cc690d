"""What the agency wants of a household, and the letters that say so."""

from dataclasses import dataclass
from datetime import date

from tests.benchmarks.year.world.dice import Dice

FORMS = ("renewal", "interim", "application")
APART = ("interim", "time_limit")  # from the renewal


@dataclass(eq=False)
class Letter:
    benefit: object
    kind: str
    dated: date
    due: date | None = None  # or the interview's day
    asks: str = ""
    starts: date | None = None
    ends: date | None = None
    arrives: date | None = None  # never, if it is lost
    shown_on: date | None = None  # to the pantry

    def in_hand(self, today):
        return self.arrives is not None and self.arrives <= today


@dataclass(eq=False)
class Step:
    benefit: object
    kind: str  # one of FORMS, or interview, missed_interview, proofs, work or time_limit
    dice: Dice
    opens: date
    due: date
    stops: date  # the last day of benefits, if it is not done
    asks: str = ""
    letter: Letter | None = None
    late: bool = False  # an interview that replaces a missed one
    planned: date | None = None  # when they will do it alone
    comes_on: date | None = None  # when they will bring the pantry its papers
    by_page: bool = False
    brought: tuple[str, ...] = ()
    reminders: tuple[tuple[str, date], ...] = ()
    done: date | None = None

    @property
    def papers(self):
        """What the pantry needs in order to file it."""
        if self.kind not in FORMS:
            return (self.asks,) if self.asks else ()
        bill = ("utility_bill",) if self.benefit.program == "liheap" else ()
        return ("signed_form", "income", *bill)

    @property
    def lacks(self):
        return tuple(paper for paper in self.papers if paper not in self.brought)

    def costs_a_day(self, today):
        return not self.done and today > self.stops and (self.late or today > self.due)
