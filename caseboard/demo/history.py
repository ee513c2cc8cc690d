"""Eleven renewals of the last eight weeks, each lived a day at a time through the real desk.

Only the people are scripted: what households bring, what caseworkers click, what agencies decide.
Each story has a household of its own and is over by today, so none changes today's cards.
"""

import time as clocks
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from unittest import mock

from django.db import connection, transaction
from django.utils import timezone

from caseboard.demo import families
from caseboard.demo.folder import Folder
from cases.decisions import answering, menu
from cases.ledger import catching_up, edits, standing
from cases.ledger.actors import Actor
from cases.messages import ladder
from cases.messages.outbox import sending
from cases.models import Caseworker, Decision, Enrollment, Household, Income, Lane
from cases.rules import days
from nightdesk import queueing

Row = dict[str, str]
FORM, INCOME, BILL = "signed_form", "income", "utility_bill"
DAYS = 57
AGENCY_DAYS = 4
TURN = 0.3  # seconds between stories, in which a waiting click can be saved
CLICKS = ("filed", "close", "interview_done", "ask_household", "noted", "keep_waiting")
PHOTOGRAPHS = "HL-020"  # its stubs
EMPLOYERS = {
    "HL-018": "Franklinton Print Shop",
    "HL-019": "Alum Creek Warehouse",
    "HL-020": "Scioto Linen Service",
}


@dataclass(frozen=True)
class Story:
    code: str
    program: str
    ends: int | None  # days from today; None for SNAP, which ends with a month
    brings: tuple[str, ...] = ()  # before anyone asks
    takes: int = 3  # days to bring the rest
    outcome: str = "renewed"  # or denied, or already_renewed for one that needs no form
    member: str = ""
    benefit: str = ""


STORIES = (
    Story("HL-016", "snap", None, (FORM, INCOME), benefit="165"),
    Story("HL-017", "snap", None, (FORM,), benefit="220"),
    Story("HL-018", "snap", None, (FORM, INCOME), outcome="denied", benefit="318"),
    Story("HL-019", "snap", None, takes=14, benefit="640"),
    Story("HL-020", "liheap", -40, (FORM, INCOME), takes=2, benefit="500"),
    Story("HL-021", "liheap", -36, takes=365, benefit="380"),
    Story("HL-022", "medicaid", -31, outcome="already_renewed", member="Dylan"),
    Story("HL-023", "liheap", -23, (FORM, INCOME), benefit="400"),
    Story("HL-024", "medicaid", -11, outcome="already_renewed", member="Diego"),
    Story("HL-025", "liheap", -3, (FORM, INCOME), takes=2, benefit="420"),
    Story("HL-026", "medicaid", 4, outcome="already_renewed", member="Nia"),
)


@contextmanager
def clock_at(day: date, hour: int) -> Iterator[datetime]:
    """The desk reads its own clock. This sets it back, so no process may use it while it serves."""
    moment, began = timezone.make_aware(datetime.combine(day, time(hour))), clocks.monotonic()
    with mock.patch.object(
        timezone, "now", lambda: moment + timedelta(seconds=clocks.monotonic() - began)
    ):
        yield moment


def replay(caseload: list[Row], staff: dict[str, Actor], today: date) -> None:
    """`caseload` has the stories' households. Each is saved whole, so none is seen half told."""
    rows = {row["code"]: row for row in caseload}
    for story in STORIES:
        with transaction.atomic():
            _live(story, rows[story.code], staff[rows[story.code]["caseworker"]], today)
        clocks.sleep(0 if connection.in_atomic_block else TURN)


def _live(story: Story, household: Row, caseworker: Actor, today: date) -> None:
    first = today - timedelta(DAYS)
    # The latest month whose renewals, even a late one, have had time to be decided.
    month = days.month_end(today - timedelta(25))
    ends = month if story.ends is None else today + timedelta(story.ends)
    with clock_at(first, 9) as now:
        _enrol(story, household, ends, caseworker, now)
    life = Life(story, caseworker, str(days.in_month(ends, 12)))
    for day in (first + timedelta(n) for n in range(DAYS)):
        with clock_at(day, 10):
            if not life.goes_on(day):
                break
    standing.reassess([life.row.household_id], timezone.now())


def _enrol(story: Story, row: Row, ends: date, actor: Actor, now: datetime) -> None:
    as_typed = ("code", "first_name", "last_name", "phone", "language", "address", "zip")
    home = Household(
        **{name: row[name] for name in as_typed},
        site=actor.site,
        city="Columbus",
        state="OH",
        county="Franklin",
        size=int(row["size"]),
        text_consent={"yes": True, "no": False}.get(row["text_consent"]),
        caseworker=Caseworker.objects.get(user=actor.user),
    )
    edits.save(home, (), actor=actor, now=now)
    income = Income(household=home, monthly=Decimal(row["monthly_income"]))
    edits.save(income, (), actor=actor, now=now)
    families.move_into(Household.objects.get(pk=home.pk), actor, now)
    case = Enrollment(
        household=home,
        program=story.program,
        member=story.member,
        case_number=f"6100{story.code[-3:]}",
        ends=ends,
        monthly_benefit=Decimal(story.benefit) if story.benefit else None,
    )
    edits.save(case, (), actor=actor, now=now)


class Life:
    """The household, its caseworker and the agency, for one story."""

    def __init__(self, story: Story, caseworker: Actor, renews_to: str) -> None:
        self.story, self.actor, self.renews_to = story, caseworker, renews_to
        self.row = Enrollment.objects.get(household__code=story.code)
        self.begins = (self.row.act_by or date.min) - timedelta(14)
        self.brought: set[str] = set()

    def goes_on(self, day: date) -> bool:
        """Lives one day, and says whether the story has more."""
        if day < self.begins:
            return True
        self._work()
        if day.isoweekday() != 7:
            self._act(day)
        ladder.climb_one(self.row.household_id, timezone.now())
        sending.send_due(timezone.now())
        self.row.refresh_from_db()
        return self.row.cycle == 1 and self.row.lane != Lane.CLOSED

    def _work(self) -> None:
        """As a night would, for this household alone."""
        now, own = timezone.now(), Enrollment.objects.filter(pk=self.row.pk)
        if (catching_up.behind(now, own) | own.filter(lane=Lane.NOT_WORKED)).exists():
            standing.reassess([self.row.household_id], now, rework=True)
            self._settle()

    def _act(self, day: date) -> None:
        self._bring(self.story.brings)
        if self._days_since("ask_household", day) >= self.story.takes:
            if self.story.outcome == "already_renewed":
                self._record("already_renewed", ends=self.renews_to)
            else:
                self._bring((FORM, INCOME, *[BILL] * (self.row.program == "liheap")))
        self._click()
        if self._days_since("filed", day) >= AGENCY_DAYS:
            if self.story.outcome == "denied":
                self._record("denied", reason="Income over the limit")
                self._record("close")
            else:
                self._record("renewed", ends=self.renews_to)

    def _settle(self) -> None:
        queueing.settle([self.row.household_id])

    def _days_since(self, choice: str, day: date) -> int:
        at = self.row.decisions.filter(choice=choice).values_list("answered_at", flat=True).first()
        return (day - timezone.localdate(at)).days if at else -1

    def _bring(self, needs: tuple[str, ...]) -> None:
        home, folder = self.row.household, Folder(self.row, self.actor, timezone.now())
        for need in (need for need in needs if need not in self.brought):
            self.brought.add(need)
            monthly = home.monthly_income or Decimal(0)
            if need == FORM:
                folder.signed()
            elif need == BILL:
                folder.bill()
            elif employer := EMPLOYERS.get(home.code):
                folder.stubs(
                    employer,
                    int(monthly / Decimal("2.15")),
                    days_old=2,
                    photographed=home.code == PHOTOGRAPHS,
                )
            elif not home.documents.filter(kind="benefit_letter").exists():
                folder.pension(int(monthly))

    def _click(self) -> None:
        if decision := self.row.decisions.filter(state=Decision.State.OPEN).first():
            choice = next((x for x in CLICKS if x in decision.choices), decision.choices[0])
            if choice == "ask_household" and self.row.decisions.filter(choice=choice).count() > 1:
                return  # twice is enough: the card stays up until the papers come
            answering.answer(decision.pk, choice, actor=self.actor, now=timezone.now())
            self._settle()

    def _record(self, choice: str, **values: str) -> None:
        menu.act(self.row.pk, choice, values, actor=self.actor, now=timezone.now())
        self._settle()
