"""Times a round of the post for the same 100 chased households, among few and many quiet ones.

Run it as `python -m tests.benchmarks.ladder [QUIET]`.
"""

import os
import sys
import time
from datetime import date, datetime
from zoneinfo import ZoneInfo

import django
import time_machine

from cases.ledger import catching_up

CHASED = 100


def add(first, count, ends, **stored):
    from cases.models import Enrollment, Household, Site

    site = Site.first()
    homes = Household.objects.bulk_create(
        Household(site=site, code=f"{n}", phone=f"+1614{2000000 + n}", text_consent=True)
        for n in range(first, first + count)
    )
    return Enrollment.objects.bulk_create(
        Enrollment(household=home, program="snap", ends=ends, **stored) for home in homes
    )


def seconds(clock, day, minute):
    from django.utils import timezone

    from cases.messages.rounds import make_round

    clock.move_to(datetime(2027, 1, day, 10, minute, tzinfo=ZoneInfo("America/New_York")))
    began = time.process_time()
    make_round(timezone.now())
    return time.process_time() - began


def measure(clock, quiet):
    from django.db import transaction
    from django.utils import timezone

    from cases.ledger import standing
    from cases.messages import asking
    from cases.models import Message

    with transaction.atomic():
        seconds(clock, 4, 0)
        rows = add(0, CHASED, date(2027, 1, 31))
        for row in rows:
            now = timezone.now()
            asking.ask(standing.household_cases(row.household_id, now), [row.pk], now)
        seconds(clock, 4, 11)
        far = date(2027, 11, 30)
        add(CHASED, quiet, far, lane="quiet", recheck_on=date(2027, 4, 1), act_by=far)
        reminding = seconds(clock, 7, 0) + seconds(clock, 7, 11)
        idle = min(seconds(clock, 7, minute) for minute in range(20, 30))
        assert Message.objects.filter(state="shown", purpose="remind").count() == CHASED
        transaction.set_rollback(True)
    return reminding, idle


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.conf import settings
    from django.core.management import call_command
    from django.utils import timezone

    from cases.models import Site

    call_command("migrate", verbosity=0)
    settings.CASEBOARD_DEMO = True
    quiet = int(sys.argv[1]) if sys.argv[1:] else 100_000
    with time_machine.travel(datetime(2027, 1, 4, tzinfo=ZoneInfo("America/New_York"))) as clock:
        Site.first()
        catching_up.catch_up(timezone.now())
        few, many = measure(clock, 1000), measure(clock, quiet)
    for name, small, large in zip(("A day of reminders", "An idle round"), few, many, strict=True):
        print(
            f"{name}: {small * 1000:.0f} ms of CPU among 1,000 quiet cases, "
            f"{large * 1000:.0f} ms among {quiet:,}: {large / small:.2f} times"
        )


if __name__ == "__main__":
    main()
