"""Harbor Light's last eight weeks, lived a day at a time through the real desk.

Only the people are scripted: what households bring, what caseworkers click, what agencies decide.
Every story is over by today, so that today's board is the same on any day of the year.
"""

import time as clocks
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from unittest import mock

from django.utils import timezone

from caseboard.demo.folder import Folder
from cases.decisions import answering, menu, permissions
from cases.imports.importing import import_caseload
from cases.imports.spreadsheets import as_csv
from cases.ledger.actors import CASEBOARD, Actor
from cases.messages.rounds import make_round
from cases.models import Decision, Enrollment, Lane
from cases.rules import days
from nightdesk import nights, queueing

Row = dict[str, str]
FORM, INCOME, BILL = "signed_form", "income", "utility_bill"
DAYS = 57
AGENCY_DAYS = 4
TRUSTED_DAYS_AGO = 28  # when the office gives its standing permissions
TRUSTED = ("ex_parte", "income_missing", "proof_missing")
CLICKS = ("filed", "close", "interview_done", "ask_household", "noted", "keep_waiting")
EMPLOYERS = {
    "HL-001": "Scioto Linen Service",
    "HL-010": "Franklinton Print Shop",
    "HL-011": "Alum Creek Warehouse",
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
    benefit: str = ""  # for a case that is not in today's spreadsheet


STORIES = (
    Story("HL-002", "snap", None, (FORM, INCOME)),
    Story("HL-009", "snap", None, (FORM,)),
    Story("HL-010", "snap", None, (FORM, INCOME), outcome="denied", benefit="318"),
    Story("HL-011", "snap", None, takes=14),
    Story("HL-001", "liheap", -40, (FORM, INCOME), takes=2),
    Story("HL-003", "liheap", -36, takes=365, benefit="380"),
    Story("HL-006", "medicaid", -31, outcome="already_renewed", member="Cody"),
    Story("HL-012", "liheap", -23, (FORM, INCOME)),
    Story("HL-004", "medicaid", -11, outcome="already_renewed", member="Mateo"),
    Story("HL-009", "liheap", -3, (FORM, INCOME), takes=2, benefit="420"),
    Story("HL-007", "medicaid", 4, outcome="already_renewed", member="Imani"),
)


@contextmanager
def clock_at(day: date, hour: int) -> Iterator[datetime]:
    """The desk reads its own clock. This sets it back, so use it only before anything serves."""
    moment, began = timezone.make_aware(datetime.combine(day, time(hour))), clocks.monotonic()
    with mock.patch.object(
        timezone, "now", lambda: moment + timedelta(seconds=clocks.monotonic() - began)
    ):
        yield moment


def replay(caseload: list[Row], staff: dict[str, Actor], today: date) -> None:
    """`caseload` is today's spreadsheet, and `staff` its caseworkers, the director first."""
    director, day = next(iter(staff.values())), today - timedelta(DAYS)
    with clock_at(day, 9) as now:
        lives = _begin(caseload, staff, director, today, now)
    while day < today:
        with clock_at(day, 10) as now:
            if day == today - timedelta(TRUSTED_DAYS_AGO):
                for kind in TRUSTED:
                    permissions.grant(director.site, kind, "ask_household", actor=director, now=now)
            if day.isoweekday() != 7:
                lives = [life for life in lives if life.goes_on(day)]
            make_round(now + timedelta(hours=1))
        if (day := day + days.DAY) < today:
            with clock_at(day, 2) as now:
                queueing.run_night(nights.start(actor=CASEBOARD, now=now, scheduled_for=day))


def _begin(
    caseload: list[Row], staff: dict[str, Actor], director: Actor, today: date, now: datetime
) -> list["Life"]:
    """Imports the spreadsheet as it stood back then."""
    rows, renews_to = [], []
    for number, story in enumerate(STORIES):
        own = [row for row in caseload if row["household_id"] == story.code]
        same = [x for x in own if (x["program"], x["member"]) == (story.program, story.member)]
        # The latest month whose renewals, even a late one, have had time to be decided.
        month = days.month_end(today - timedelta(25))
        ends = month if story.ends is None else today + timedelta(story.ends)
        new = {
            "program": story.program,
            "member": story.member,
            "case_number": f"6100{number:03}",
            "monthly_benefit": story.benefit,
        }
        rows.append((same[0] if same else own[0] | new) | {"ends": str(ends)})
        renews_to.append(same[0]["ends"] if same else str(days.in_month(ends, 12)))
    sheet = as_csv([list(rows[0]), *(list(row.values()) for row in rows)])
    report = import_caseload(sheet, "harbor_light_earlier.csv", actor=director, now=now)
    assert not report.errors, report.errors
    return [
        Life(story, staff[row["caseworker"]], until)
        for story, row, until in zip(STORIES, rows, renews_to, strict=True)
    ]


class Life:
    """The household, its caseworker and the agency, for one story."""

    def __init__(self, story: Story, caseworker: Actor, renews_to: str) -> None:
        self.story, self.actor, self.renews_to = story, caseworker, renews_to
        self.row = Enrollment.objects.get(
            household__code=story.code, program=story.program, member=story.member
        )
        self.begins = (self.row.act_by or date.min) - timedelta(14)
        self.brought: set[str] = set()

    def goes_on(self, day: date) -> bool:
        """Lives one day, and says whether the story has more."""
        if day < self.begins:
            return True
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
        self.row.refresh_from_db()
        return self.row.cycle == 1 and self.row.lane != Lane.CLOSED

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
                folder.stubs(employer, int(monthly / Decimal("2.15")), days_old=2)
            elif not home.documents.filter(kind="benefit_letter").exists():
                folder.pension(int(monthly))

    def _click(self) -> None:
        if decision := self.row.decisions.filter(state=Decision.State.OPEN).first():
            choice = next((x for x in CLICKS if x in decision.choices), decision.choices[0])
            if choice == "ask_household" and self.row.decisions.filter(choice=choice).count() > 1:
                return  # twice is enough: the card stays up until the papers come
            answering.answer(decision.pk, choice, actor=self.actor, now=timezone.now())
            queueing.settle()

    def _record(self, choice: str, **values: str) -> None:
        menu.act(self.row.pk, choice, values, actor=self.actor, now=timezone.now())
        queueing.settle()
