"""One program's case, as the agency runs it."""

from datetime import date, timedelta

from tests.benchmarks.year import assumptions as a
from tests.benchmarks.year.world.days import month_end, open_day
from tests.benchmarks.year.world.steps import APART, FORMS, Letter, Step

DAY = timedelta(1)


class Benefit:
    def __init__(self, home, program, number):
        self.home, self.program, self.number = home, program, number
        self.dice = dice = home.dice.about(program)
        self.expansion = program == "medicaid" and dice.chance(a.EXPANSION_ADULT, "expansion")
        self.months = 6 if self.expansion else 12
        if program == "snap":
            self.months = dice.pick(a.SNAP_MONTHS, "months")
        self.ends = month_end(a.START, dice.pick(range(self.months), "ends"))
        if program == "liheap":
            self.ends = date(a.START.year, 4, 30)
        self.starts = month_end(self.ends, -self.months) + DAY
        self.first_period = (self.starts, self.ends)
        self.steps, self.letters, self.approvals, self.gaps = [], [], [], []
        self.period, self.closed, self.lost = 0, False, []
        self._begin_period()
        if program == "snap" and dice.chance(a.TIME_LIMIT, "time limit"):
            opens = a.START + dice.days((0, a.DAYS), "time limit on")
            last = month_end(opens + timedelta(20))
            self._ask("time_limit", opens, last, last, asks="work_hours")

    def open_steps(self, today):
        return [x for x in self.steps if not x.done and x.opens <= today]

    @property
    def renewal_steps(self):
        return [x for x in self.steps if x.kind not in APART]

    def _draw(self, *event):
        return self.dice.about(self.period, *event)

    def _ask(self, kind, opens, due, stops, **details):
        dice = self._draw(kind, sum(x.kind == kind for x in self.steps))
        step = Step(self, kind, dice, opens, due, stops, **details)
        if kind != "application":
            step.letter = self._post(kind, opens, dice, due=due, asks=step.asks, ends=stops)
        self.steps.append(step)
        self.home.meets(step)

    def _post(self, kind, dated, dice, **details):
        letter = Letter(self, kind, dated, **details)
        self.letters.append(letter)
        self.home.is_posted(letter, dice)
        return letter

    def _begin_period(self):
        self.steps = [x for x in self.steps if x.kind == "time_limit" and not x.done]
        self.decides_on, ends = None, self.ends
        if self.program == "liheap":
            self._ask("renewal", date(ends.year - 1, 10, 1), ends, ends)
            return
        opens = ends - timedelta(a.LETTER_AHEAD[self.program])
        if self.program == "snap":
            self._ask("renewal", opens, ends.replace(day=15), ends)
            if self.months == 12 and (report := month_end(ends, -6)) >= a.START:
                self._ask("interim", report - timedelta(a.LETTER_AHEAD["interim"]), report, report)
        elif self._draw().chance(a.EX_PARTE, "ex parte"):
            self.decides_on = opens
        else:
            self._ask("renewal", opens, opens + timedelta(a.MEDICAID_FORM_DAYS), ends)

    def receive(self, step, today):
        """The step is done, by the household or by the pantry for it."""
        step.done, dice = today, self._draw()
        if step.kind == "missed_interview":
            self._book(today, a.REBOOKED_IN, step.dice, late=True)
        if step.kind not in ("renewal", "application") or self.program == "liheap":
            return
        stops, asked = max(self.ends, today), today + dice.days(a.PROOF_ASKED_IN, "asked in")
        if self.program == "snap" and dice.chance(a.INTERVIEWED, "interviewed"):
            self._book(today, a.INTERVIEW_IN, dice)
        if dice.chance(a.MORE_PROOF, "more proof"):
            asks = dice.pick(("shelter_cost", "address", "identity"), "which")
            self._ask("proofs", asked, asked + timedelta(a.PROOF_DAYS), stops, asks=asks)
        if self.expansion and dice.chance(a.WORK_NOTICE, "work"):
            self._ask("work", asked, asked + timedelta(a.WORK_DAYS), stops, asks="work_hours")

    def _book(self, today, span, dice, late=False):
        day = open_day(today + dice.days(span, "interview in"))
        self._ask("interview", today, day, self.ends, late=late)

    def live(self, today):
        if self.closed:
            return
        for step in self.open_steps(today):
            if step.kind == "interview" and step.due == today:
                step.done = today
                if not self.home.attends(step):
                    self._ask("missed_interview", today, max(today, self.ends), self.ends)
            elif step.planned and step.planned <= today:
                self.receive(step, today)
        overdue = [x for x in self.steps if x.costs_a_day(today)]
        if overdue and today - DAY not in self.lost[-1:]:
            self.gaps.append(f"{self.program} {overdue[0].kind}")
        self.lost += [today] * bool(overdue)
        late = timedelta(a.LATE_DAYS[self.program])
        for step in overdue:
            if step.kind != "application" and today > max(step.stops + late, step.due):
                self._give_up(step, today)
                break
        self._decide(today)

    def _give_up(self, step, today):
        if step.kind == "time_limit":
            return  # that person's share stays off until the hours are shown
        if self.program == "liheap":
            self.lost += [today + timedelta(n) for n in range(1, a.SEASON_DAYS)]
            self._next_period(month_end(self.ends, 12))
            return
        self.steps = [x for x in self.steps if x.kind == "time_limit"]
        self.ends, self.decides_on = min(self.ends, step.stops), None
        self._post("denial", today, self._draw("denial", today), asks="paperwork")
        self._ask("application", today, today, self.ends)
        self.steps[-1].planned = step.planned if step.kind in FORMS else self.steps[-1].planned

    def _decide(self, today):
        steps, dice = self.renewal_steps, self._draw()
        if self.decides_on and self.decides_on <= today:
            if steps and dice.chance(a.INELIGIBLE, "ineligible"):
                self.closed, self.steps = True, []
                self._post("denial", today, dice.about("denial"), asks="income")
            else:
                self._approve(today)
        elif steps and not self.decides_on and all(x.done for x in steps):
            slow = timedelta(a.SLOW_DAYS * dice.chance(a.SLOW, "slow"))
            self.decides_on = today + dice.days(a.DECIDES_IN[self.program], "decides") + slow

    def _approve(self, today):
        dice = self._draw("approval")
        if self.program == "snap" and dice.chance(a.PERIOD_CHANGES, "length"):
            self.months = 6 if self.months == 12 else 12
        applied = [x.done for x in self.steps if x.kind == "application"]
        after = month_end(applied[0], -1) if applied else self.ends
        self._next_period(month_end(after, self.months))
        letter = self._post("approval", today, dice, starts=self.starts, ends=self.ends)
        self.approvals.append(letter)

    def _next_period(self, ends):
        self.starts, self.ends = month_end(ends, -self.months) + DAY, ends
        self.period += 1
        self._begin_period()
