"""One office day of faults, then time to recover, then the checks."""

import random
import sys
import time
from collections import Counter

from django.db.models import Min
from django.utils import timezone

from cases.models import Decision, Enrollment, Filing, Lane, Message
from nightdesk import nights
from nightdesk.models import Job
from tests.benchmarks.faults import checks, injecting
from tests.benchmarks.faults.injecting import LEASE
from tests.benchmarks.faults.staff import Staff
from tests.benchmarks.faults.work import SENDING, Work

DAY = 9 * 3600  # of the twelve hours in which texts may leave
PATIENCE = 90


def plan(deck, faults, chance):
    """The deck is shuffled and dealt again and again, so a short run still meets every kind."""
    dealt = []
    while len(dealt) < faults:
        dealt += chance.sample(deck, len(deck))
    return [(name, fault, chance.choice(kinds)) for name, fault, kinds in dealt[:faults]]


def run(rig, faults, seed, tries=1):
    deck, chance = injecting.SCALED if rig.scaled else injecting.EMBEDDED, random.Random(seed)
    steps = plan(deck, faults, chance)
    sendings = sum(kind == SENDING for *_, kind in steps)
    outages = sum(step[:2] not in [x[:2] for x in injecting.EMBEDDED] for step in steps)
    spent = faults * LEASE + outages * (LEASE + rig.longest_outage)
    skip = min(660, max(0, DAY - spent) / max(sendings, 1))
    rig.bring_up(*rig.commands)
    staff, injected, landed = Staff(rig, chance), Counter(), Counter()
    for number, (name, fault, kind) in enumerate(steps, 1):
        for misses in range(tries):
            hit = fault(rig, staff, Work(staff, kind, skip, at_once=misses > 0))
            injected[name] += 1
            landed[name] += hit
            print(f"{number}. {name} ({kind}): {'landed' if hit else 'missed'}", file=sys.stderr)
            rig.replace_the_dead()
            rig.switches.skip(LEASE)
            if hit:
                break
    recover(rig, staff)
    return {
        "disk": rig.disk.name,
        "faults": {name: [injected[name], landed[name]] for name, *_ in deck},
        **outcome(rig, staff),
    }


def recover(rig, staff):
    """Nothing is done that staff would not do: time passes, "Try again", and one more night."""
    deadline = time.monotonic() + PATIENCE
    while any(checks.stuck()) and time.monotonic() < deadline:
        for card in checks.failed_cards():
            staff.click(card).result()
        if not (nights.running() or Job.objects.filter(finished_at=None).exists()):
            if Enrollment.objects.filter(lane=Lane.NOT_WORKED, jobs=None).exists():
                staff.start_night().result()
            elif due := checks.unsent().aggregate(first=Min("due_at"))["first"]:
                rig.switches.skip(max(0, (due - timezone.now()).total_seconds()))
        time.sleep(0.5)
    rig.replace_the_dead()


def outcome(rig, staff):
    log = rig.start("verify", ["verify"])
    damage = [log.read_text()] if rig.wait_for("verify") != 0 else []
    arrived = checks.arrivals(rig.twilio, rig.mail)
    return {
        "counts": {
            "Households": Enrollment.objects.count(),
            "Answers acknowledged": len(staff.answers),
            "Requests that got an error or no reply": staff.unanswered,
            "Filings": Filing.objects.count(),
            "Texts and emailed filings that arrived": arrived.total(),
            "Messages left for a person to check": Message.objects.filter(state="unknown").count(),
            "Cases that needed “Try again”": Decision.objects.filter(kind="failed").count(),
        },
        "problems": {
            "Answers lost": list(checks.lost(staff.answers, arrived)),
            "Double filings or messages": list(checks.doubled(staff.answers, arrived)),
            "Stuck": list(checks.stuck()),
            "Not resumed a minute after an outage": rig.stalls,
            "Processes that died unasked": rig.deaths,
            "Damage found by verify": damage,
        },
    }
