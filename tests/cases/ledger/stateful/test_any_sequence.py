"""Seeded sequences of acts through the real services, with the laws checked after every step.

SEQUENCES=5000 pytest -n auto tests/cases/ledger/stateful runs more of them.
"""

import os

import pytest
from django.db import transaction

from cases.ledger import casefile, watchdog
from cases.lib.refusal import Refusal
from cases.models import Enrollment, Filing, Household, Renewal
from tests.cases.ledger.stateful.acts import ACTS
from tests.cases.ledger.stateful.office import Office, staff

STEPS, AT_A_TIME = 14, 10
SEQUENCES = int(os.environ.get("SEQUENCES", 60))


def verdicts(office):
    cases = casefile.load(Enrollment.objects.order_by("pk"), office.today)
    return (
        [(x.enrollment.pk, x.enrollment.ends, x.enrollment.closed_on, x.verdict) for x in cases],
        [(home.phone, home.monthly_income) for home in Household.objects.order_by("pk")],
        sorted(Renewal.objects.values_list("enrollment", "outcome", "decided_on")),
        list(Filing.objects.values_list("decision")),
    )


def check(office):
    assert watchdog.findings(Enrollment.objects.all(), office.today) == {}


def step(office):
    [act] = office.chance.choices(list(ACTS), list(ACTS.values()))
    office.say(act.__name__.upper())
    before = verdicts(office) if office.maybe(0.2) else None
    try:
        undo = act(office)
    except Refusal as refusal:
        office.say("refused:", refusal)
        undo = None
    check(office)
    if undo and before:
        office.say("undone")
        undo()
        assert verdicts(office) == before
        check(office)


def live(seeds, clock):
    people = staff()
    for seed in seeds:
        with transaction.atomic():
            office = Office(seed, clock, people)
            try:
                for _ in range(STEPS):
                    step(office)
            except Exception as error:
                error.add_note("\n".join([f"Seed {seed}:", *office.story]))
                raise
            transaction.set_rollback(True)


@pytest.mark.xfail(strict=True, reason="Starting a cycle hides what was open")
@pytest.mark.parametrize("first", range(0, SEQUENCES, AT_A_TIME))
def test_the_laws_hold_after_every_step(db, time_machine, first):
    live(range(first, first + AT_A_TIME), time_machine)
