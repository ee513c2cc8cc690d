"""A simulation: a year of a made-up pantry, through the real services, desk and reminder ladder.

    python -m tests.benchmarks.year_replay [--households 300] [--days 365] [--seed 1] [--automatic]

It runs in a scratch home. Texts stop in the outbox, as in the demo.
"""

import argparse
import os
from collections import Counter
from datetime import date, datetime, time, timedelta
from functools import cache
from statistics import median

import django
import time_machine
from django.core.management import call_command
from django.db.models import Count
from django.test import override_settings
from django.utils import timezone

from tests.benchmarks.year_replay_world import Home, is_open, open_day

START = date(2027, 1, 1)
NOTICE, REMINDER = 5, timedelta(days=12)


@cache
def watched_from(day):
    """Five business days before the last day to act."""
    day = open_day(day, -1)
    for _ in range(NOTICE):
        day = open_day(day - timedelta(1), -1)
    return day


class Score:
    """A deadline is missed if it is out of sight on any day from `watched_from` until it is met."""

    def __init__(self):
        self.watched, self.never_known = set(), set()
        self.missed, self.missed_by_reminder = set(), set()

    def look(self, office, homes, today):
        unmet = [
            (benefit, due)
            for benefit in running(homes)
            for task in benefit.tasks
            for due in task.dues
            if not task.done and today <= due.day
        ]
        self.never_known |= {due for _, due in unmet if not due.known and due.day == today}
        near = [(x, due) for x, due in unmet if due.known and watched_from(due.day) <= today]
        self.watched |= {due for _, due in near}
        self.missed_by_reminder |= {due for x, due in near if today < x.ends - REMINDER}
        for benefit, due in office.out_of_sight(near, today):
            if due not in self.missed:
                self.missed.add(due)
                print(f"Missed on {today}: {benefit.home.code} {benefit.program} {due}", flush=True)


def running(homes):
    return [benefit for home in homes for benefit in home.benefits if not benefit.closed]


def replay(households, days, seed, automatic, start=START):
    """Needs an empty database. Returns the office, the score and the households."""
    from cases.ledger.actors import Actor
    from cases.messages.rounds import make_round
    from cases.models import User
    from nightdesk import queueing
    from tests.benchmarks.year_replay_office import Office
    from tests.cast import run_night

    def at(day, hour):
        return datetime.combine(day, time(hour), timezone.get_current_timezone())

    homes, score = [Home(number, seed, start) for number in range(households)], Score()
    with (
        time_machine.travel(at(start, 1).timestamp()) as clock,
        override_settings(CASEBOARD_DEMO=True),
    ):
        office = Office(homes, Actor.of(User.objects.create_user("caseworker")), automatic)
        for today in (start + timedelta(n) for n in range(days)):
            clock.move_to(at(today, 2).timestamp())
            run_night()
            for benefit in running(homes):
                benefit.live(today)
            clock.move_to(at(today, 9).timestamp())
            make_round(timezone.now())
            queueing.settle()
            if is_open(today):
                for home in (x for x in homes if today in (*x.drops_by, x.answers_on)):
                    office.receive(home, today)
            score.look(office, homes, today)
            if is_open(today):
                office.clear_the_board(today)
                office.make_calls(today)
            clock.move_to(at(today, 15).timestamp())
            make_round(timezone.now())
            queueing.settle()
            office.texts_arrive(at(today, 0), today)
    return office, score, homes


def most_texts():
    from cases.models import Chase

    sent = Chase.objects.filter(messages__channel="sms", messages__sent_at__isnull=False)
    each = sent.values("enrollment", "cycle", "round").annotate(n=Count("messages", distinct=True))
    return max(each.values_list("n", flat=True), default=0)


def figures(office, score, homes):
    counts, costs = office.counts, office.cost_of_each

    def each(number):
        return round(number / max(len(costs), 1), 2)

    return {
        "Renewals completed": len(costs),
        "Cases closed unrenewed": counts["closed"],
        "Interviews missed": sum(home.missed_interviews for home in homes),
        "Deadlines still unmet five business days ahead": len(score.watched),
        "Missed by Caseboard": len(score.missed),
        "Missed by a 12-day reminder": len(score.missed_by_reminder),
        "Passed on a letter that the pantry had not seen": len(score.never_known),
        "All the year's clicks, per completed renewal": each(office.clicks.total()),
        "Clicks on a completed renewal itself, mean": each(sum(costs)),
        "Clicks on a completed renewal itself, median": median(costs or [0]),
        "Texts per renewal": each(counts["texts"]),
        "Most texts for one renewal": most_texts(),
        "Calls logged per renewal": each(counts["calls"]),
        "Letters and papers entered per renewal": each(counts["letters"] + counts["papers"]),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--households", type=int, default=300)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--automatic", action="store_true", help="the desk may ask households")
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    office, score, homes = replay(**vars(options))
    for name, value in figures(office, score, homes).items():
        print(f"{name:50}{value:>8}")
    print("\nClicks:", dict(office.clicks.most_common()))
    print("Deadlines:", dict(Counter(x.kind for x in score.watched)))
    print("Missed by the reminder:", dict(Counter(x.kind for x in score.missed_by_reminder)))
    print("Not seen:", dict(Counter(x.kind for x in score.never_known)))
    raise SystemExit(bool(score.missed))


if __name__ == "__main__":
    main()
