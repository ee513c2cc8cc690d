"""The caseworker's time, and the limit on it."""

from collections import Counter

from tests.benchmarks.year import assumptions as a


class Timesheet:
    def __init__(self, allowance=None, minutes=a.DAILY_MINUTES):
        """With an `allowance`, she earns that many seconds a morning, and can save them up."""
        self.allowance, self.mornings, self.full = allowance, [], set()
        self.limit = minutes * 60
        self.counts = {kind: Counter() for kind in a.SECONDS}

    def begin_morning(self):
        self.mornings.append(0)

    def fits(self, kind):
        """What she has begun she finishes, so a call that becomes an interview may run over."""
        left = self.limit - self.mornings[-1]
        if self.allowance is not None:
            left = min(left, self.allowance * len(self.mornings) - sum(self.mornings))
        if a.SECONDS[kind] > left:
            self.full.add(len(self.mornings))
        return a.SECONDS[kind] <= left

    def spend(self, kind, reason):
        self.mornings[-1] += a.SECONDS[kind]
        self.counts[kind][reason] += 1
