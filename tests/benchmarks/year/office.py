"""What every office has. By itself it is the one that gives no help."""

from collections import defaultdict
from datetime import timedelta

from tests.benchmarks.year import assumptions as a
from tests.benchmarks.year.world import accounts
from tests.benchmarks.year.world.days import is_open


class Office:
    def __init__(self, homes, time):
        self.homes, self.time = homes, time
        self.in_the_post, self.interviewed = defaultdict(list), set()

    def run(self, days):
        for today in (a.START + timedelta(n) for n in range(days)):
            for home in self.homes:
                home.live(today)
            for home in self.in_the_post.pop(today, ()):
                home.is_reminded("letter", today)
            if is_open(today):
                self.time.begin_morning()
            self.day(today)

    def day(self, today):
        pass

    def figures(self):
        return {}

    def post_letter(self, home, today):
        self.time.spend("paper", "letter posted")
        self.in_the_post[today + timedelta(a.POST_DAYS)].append(home)

    def look_up(self, home, today, why):
        """One call to the agency tells her of all the household's cases."""
        self.time.spend("call", f"agency: {why}")
        return [accounts.by_the_agency(benefit, today) for benefit in home.benefits]

    def interview(self, step, today):
        """One interview serves every form that is open."""
        if step not in self.interviewed:
            self.time.spend("call", "interview")
            self.interviewed |= {*step.benefit.home.open_steps(today)}

    def file(self, step, today):
        self.time.spend("paper", "filing")
        if step and step in step.benefit.open_steps(today):
            step.benefit.receive(step, today)
