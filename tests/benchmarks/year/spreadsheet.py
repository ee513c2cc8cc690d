"""A careful office with a spreadsheet, which reminds her 45 days before each end or report.

She writes, calls, follows up, helps to file, and notes each date, which is a click.
"""

from dataclasses import dataclass
from datetime import date, timedelta

from tests.benchmarks.year import assumptions as a
from tests.benchmarks.year.office import Office
from tests.benchmarks.year.world import phoning
from tests.benchmarks.year.world.accounts import Account
from tests.benchmarks.year.world.days import is_open, month_end, open_day
from tests.benchmarks.year.world.steps import FORMS

DAY, AHEAD = timedelta(1), timedelta(a.CHECKS_AHEAD)
# Writing first, as Caseboard does, loses a third fewer days than calling first.
TIME_FOR_A_LETTER, CALLS_AHEAD = timedelta(12), timedelta(7)


@dataclass(eq=False)
class Row:
    benefit: object
    ends: date
    months: int
    report: date | None = None  # an interim report that is not known to be in
    due: date | None = None
    next_on: date | None = None
    ask_agency: bool = False
    tries: int = 0
    wrote_about: date | None = None

    @property
    def stops(self):
        return self.report or self.ends

    def begin(self, ends, today):
        report = month_end(ends, -6)
        has_report = self.benefit.program == "snap" and self.months == 12 and report >= today
        self.ends, self.report = ends, report if has_report else None
        self.rest()

    def rest(self):
        renews_snap = self.benefit.program == "snap" and not self.report
        self.due = self.ends.replace(day=15) if renews_snap else self.stops
        self.plan(self.stops - timedelta(a.REMINDER_DAYS))

    def plan(self, day, ask_agency=False):
        self.next_on, self.ask_agency, self.tries = open_day(day, -1), ask_agency, 0

    def wants_a_letter(self, today):
        in_time = self.due - today > TIME_FOR_A_LETTER
        return in_time and self.wrote_about != self.stops and not self.ask_agency

    def before_it_is_late(self, today):
        """The next day on which to make sure."""
        days = [x - AHEAD for x in (self.due, self.stops) if x - AHEAD > today + 2 * DAY]
        return min(days, default=today + timedelta(a.FOLLOWS_UP_IN))


class Spreadsheet(Office):
    def __init__(self, homes, time):
        super().__init__(homes, time)
        self.rows, self.tray, self.wrong = {}, [], set()
        for benefit in (x for home in homes for x in home.benefits):
            starts, ends = benefit.first_period
            self.rows[benefit] = Row(benefit, ends, round((ends - starts).days / 30.4))
            self.rows[benefit].begin(ends, a.START)

    def day(self, today):
        for home in self.homes:
            brought = home.papers_brought(today)
            self.tray += [(self._read, letter) for letter in home.letters_shown(today)]
            self.tray += [(self._take_papers, *each) for each in brought]
        if not is_open(today):
            return
        while self.tray and self.time.fits("paper"):
            deal_with, *what = self.tray.pop(0)
            deal_with(*what, today)
        due = [x for x in self.rows.values() if x.next_on and x.next_on <= today]
        called = set()
        # What can still be saved comes before what stopped long ago.
        for row in sorted(due, key=lambda x: abs((x.due - today).days)):
            home = row.benefit.home
            if row.next_on and row.next_on <= today and home not in called:
                if not self.time.fits("paper" if row.wants_a_letter(today) else "call"):
                    continue
                called.add(home)
                self._follow_up(row, home, today)

    def _read(self, letter, today):
        self.time.spend("paper", "letter")
        self.time.spend("click", "note")
        row = self.rows[letter.benefit]
        if letter.kind == "approval":
            self._note(Account(letter.benefit, "renewed", None, letter.ends), today)
        elif letter.kind == "denial":
            row.next_on = today if letter.asks == "paperwork" else None
        elif letter.kind == "interview":
            row.due = letter.due
            row.plan(letter.due - DAY)
        elif letter.ends >= row.stops or letter.kind not in FORMS:
            row.due = letter.due
            row.plan(today if letter.kind == "missed_interview" else letter.due - AHEAD)

    def _take_papers(self, step, papers, today):
        if "signed_form" in papers:
            self.interview(step, today)
        for _ in papers:
            self.time.spend("paper", "proof or form")
        self.time.spend("click", "note")
        row = self.rows[step.benefit]
        if step.lacks:
            row.plan(today + timedelta(a.TRIES_AGAIN_IN))
        else:
            self.file(step, today)
            self._note(Account(step.benefit, "sent", step), today, sure=True)

    def _follow_up(self, row, home, today):
        self.time.spend("click", "note")
        number = home.as_the_desk_knows(today)[0]
        if row.wants_a_letter(today):
            row.wrote_about = row.stops
            self.post_letter(home, today)
            row.plan(row.due - CALLS_AHEAD)
        elif (today - row.stops).days > a.GIVES_UP_AFTER and not row.ask_agency:
            row.begin(month_end(row.ends, row.months), today)
        elif row.ask_agency or number in self.wrong:
            for account in self.look_up(home, today, "where it stands"):
                self._note(account, today, sure=True)
            if number in self.wrong and row.next_on and row.next_on <= today + DAY:
                self.post_letter(home, today)
                row.plan(row.before_it_is_late(today))
        else:
            self._call(row, home, number, today)

    def _call(self, row, home, number, today):
        outcome, told = phoning.ring(home, number, today)
        self.time.spend("call", f"household: {outcome}")
        for account in told:
            if account.state == "help" and account.step.kind in FORMS:
                self.interview(account.step, today)
            self._note(account, today)
        if outcome == "spoke":
            return
        if outcome == "wrong_number":
            self.wrong.add(number)
        for each in (self.rows[x] for x in home.benefits):
            if each.next_on and each.next_on <= today:
                each.tries += 1
                each.next_on = today + timedelta(a.TRIES_AGAIN_IN)
        if outcome == "wrong_number" or row.tries >= a.TRIES:
            self.post_letter(home, today)
            row.plan(row.before_it_is_late(today), ask_agency=True)

    def _note(self, account, today, sure=False):
        """`sure` if the agency said it, or she did it herself."""
        row, step, state = self.rows[account.benefit], account.step, account.state
        if account.ends and account.ends > row.ends:
            row.months = account.benefit.months  # the approval gives both dates
            row.begin(account.ends, today)
        near = (row.stops - today).days <= a.REMINDER_DAYS
        if state == "closed":
            row.next_on = None
        elif state == "interview":
            row.due = step.due
            if step.due - today > timedelta(a.REMEMBERED_DAYS) or sure:
                row.plan(max(today + DAY, step.due - DAY))
            else:
                row.plan(max(step.due + DAY, row.stops - AHEAD), ask_agency=True)
        elif state in ("owed", "help", "missed"):
            row.due = step.due
            row.plan(today + DAY if sure else row.before_it_is_late(today))
        elif not near:
            if row.next_on and row.next_on <= today:
                row.rest()
        elif row.report and state in ("sent", "renewed") and (sure or today > row.report):
            row.report = None
            row.rest()
        elif state == "sent" and row.benefit.program == "snap" and not (sure or row.report):
            # An interview and a request for proofs may follow.
            soon = today + timedelta(a.FOLLOWS_UP_IN)
            row.plan(min(soon, row.before_it_is_late(today)), ask_agency=True)
        else:
            row.due = row.stops
            row.plan(row.before_it_is_late(today), ask_agency=True)
