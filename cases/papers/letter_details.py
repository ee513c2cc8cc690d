"""What a person says that an agency's letter is and asks."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from cases.lib.refusal import Refusal
from cases.rules.days import spell
from cases.rules.names import LETTER_KINDS, NEEDS, PROGRAMS

LONGEST_WAIT = timedelta(days=400)


LONGEST_GRACE = timedelta(days=180)


LONGEST_COVERAGE = timedelta(days=5 * 365)


@dataclass(frozen=True)
class NoticeDetails:
    program: str
    dated: date
    kind: str = "renewal"
    due: date | None = None
    asks: tuple[str, ...] = ()
    interview_on: date | None = None
    ends: date | None = None
    case_number: str = ""
    members: tuple[str, ...] = ()  # none: those whose coverage ends first
    person: str = ""  # whom a time-limit letter is about. Its `ends` is theirs alone
    months_used: int | None = None
    amount: Decimal | None = None  # of an overpayment
    starts: date | None = None  # of the period that an approval gives
    benefit: Decimal | None = None  # that an approval gives: a full month's, or the season's

    @property
    def is_time_limit(self) -> bool:
        """SNAP's work letter has always been recorded as "work"."""
        return self.kind == "time_limit" or (self.kind, self.program) == ("work", "snap")

    def check(self, today: date) -> None:
        if self.kind not in LETTER_KINDS:
            raise Refusal(f'The kind "{self.kind}" is not one of {", ".join(LETTER_KINDS)}.')
        if self.program not in PROGRAMS:
            raise Refusal(f'The program "{self.program}" is not one of {", ".join(PROGRAMS)}.')
        if unknown := [need for need in self.asks if need not in NEEDS]:
            raise Refusal(f'A letter cannot ask for "{unknown[0]}". Use {", ".join(NEEDS)}.')
        if self.dated > today + timedelta(days=14):
            raise Refusal(f"The letter's date (dated), {spell(self.dated)}, has not come yet.")
        if self.due and self.due < self.dated:
            raise Refusal(f"The due date, {spell(self.due)}, is before the letter's own date.")
        if any(day and day > self.dated + LONGEST_WAIT for day in (self.due, self.interview_on)):
            raise Refusal(
                "The due or interview date is over a year after the letter. Check the year."
            )
        if self.ends and abs(self.ends - self.dated) > LONGEST_COVERAGE:
            raise Refusal("The last covered day is years from the letter's date. Check the year.")
        # A heating season's last day can be most of a year after the last one's end.
        late = self.due and self.ends and self.due > self.ends + LONGEST_GRACE
        if late and self.kind == "renewal" and self.program != "liheap":
            raise Refusal("The due date is months after the last covered day. Check the year.")
        if self.kind == "approval":
            self._check_approval()
        elif self.starts or self.benefit is not None:
            raise Refusal("Only an approval gives a first covered day (starts) or a benefit.")
        if self.kind == "time_limit" and self.program != "snap":
            raise Refusal('The time limit is SNAP\'s. For Medicaid, choose "Medicaid work notice".')
        if self.is_time_limit and self.ends and abs(self.ends - self.dated) > LONGEST_GRACE:
            raise Refusal("That person's last day is months from the letter's. Check the year.")
        if self.months_used is not None and not 0 <= self.months_used <= 3:
            raise Refusal("The months used must be from 0 to 3.")
        if self.kind == "shutoff" and not (self.due and self.program == "liheap"):
            raise Refusal(
                "A shut-off notice goes under LIHEAP, with the shut-off day as its due date."
            )

    def _check_approval(self) -> None:
        if not (self.ends and self.ends > self.dated):
            raise Refusal(
                "An approval needs the new last covered day, after the letter's date. If the "
                "letter gives none, ask the agency for it. Until then nothing is renewed."
            )
        if self.starts and self.starts > self.ends:
            raise Refusal("The first covered day is after the last. Check the year.")
        if self.starts and self.ends - self.starts > LONGEST_COVERAGE:
            raise Refusal("The first covered day is years before the last. Check the year.")
        if self.benefit is not None and self.program == "medicaid":
            raise Refusal("Medicaid pays no amount to the household. Leave the benefit out.")
