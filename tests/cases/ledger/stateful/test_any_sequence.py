"""Seeded sequences of acts through the real services, with the laws checked after every step.

SEQUENCES=5000 pytest -n auto tests/cases/ledger/stateful runs more of them.
"""

import os
from datetime import date

import pytest
from django.db import connection, transaction

from cases.ledger import (
    casefile,
    entries,
    new_dates,
    person_columns,
    retracting,
    standing,
    watchdog,
)
from cases.lib.refusal import Refusal
from cases.models import (
    Enrollment,
    Filing,
    Household,
    Income,
    Person,
    Renewal,
)
from cases.models.households import COSTS
from cases.rules import items, waiting
from cases.rules.matters import following
from nightdesk import queueing
from tests.cases.ledger.stateful import matter_acts, sharing_acts
from tests.cases.ledger.stateful.odds import ON_MATTERS, ON_RENEWALS, UNDOABLE
from tests.cases.ledger.stateful.office import Office, staff

STEPS, AT_A_TIME = 10, 10
FIRST = int(os.environ.get("FIRST_SEED", 0))
SEQUENCES = int(os.environ.get("SEQUENCES", 40))
OPENINGS = {
    matter_acts.matter_letter: 3,
    matter_acts.log_hours: 2,
    matter_acts.something_changed: 3,
    matter_acts.start_applying: 1,
}


def verdicts(office):
    cases = casefile.load(Enrollment.objects.order_by("pk"), office.today)
    return (
        [(x.enrollment.pk, x.enrollment.ends, x.enrollment.closed_on, x.verdict) for x in cases],
        [(x.phone, x.text_consent, x.monthly_income) for x in Household.objects.order_by("pk")],
        list(Household.objects.order_by("pk").values_list("size", *COSTS)),
        sorted(Income.objects.values_list("household", "earner", "source", "monthly")),
        {(x.household_id, x.key): person_columns.values_of(x) for x in Person.objects.all()},
        sorted(Renewal.objects.values_list("enrollment", "outcome", "decided_on")),
        list(Filing.objects.values_list("decision")),
    )


def select(sql):
    with connection.cursor() as cursor:
        return cursor.execute(sql).fetchall()


def stored():
    tables = ("household", "enrollment", "income", "renewal", "filing", "notice", "nudge", "person")
    return [select(f"SELECT * FROM cases_{table} ORDER BY id") for table in tables]


def check(office):
    assert watchdog.findings(Enrollment.objects.all(), office.today) == {}
    before = stored()
    screened = dict(Household.objects.values_list("pk", "screened_until"))
    entries.rebuild(list(screened))
    standing.reassess(screened, office.now)
    for pk in filter(screened.get, screened):  # or this check would hide a write that marks none
        Household.objects.filter(pk=pk).update(screened_until=screened[pk])
    assert stored() == before
    assert not select("SELECT claims FROM cases_entry WHERE source = 'script'"), "a second writer"
    asked = dict(select("SELECT enrollment_id, kind FROM cases_decision WHERE state = 'open'"))
    for card, lane in select("SELECT coalesce(lead_id, id), lane FROM cases_enrollment"):
        assert (lane in ("needs_you", "ready")) == (card in asked)
    assert "failed" not in asked.values()
    sharing_acts.check_no_ready_packet_is_mixed()


def step(office, acts):
    [act] = office.chance.choices(list(acts), list(acts.values()))
    office.say(act.__name__.upper())
    before = None
    if act in UNDOABLE and office.maybe(0.3):
        queueing.settle()  # or the desk's earlier work would count as this act's
        before = verdicts(office)
    start = (office.today, connection.connection.total_changes)
    try:
        undo = act(office)
    except Refusal as refusal:
        office.say("refused:", refusal)
        undo = None
    if start != (office.today, connection.connection.total_changes):
        check(office)
    if undo and before:
        office.say("undone")
        undo()
        for now, then in zip(verdicts(office), before, strict=True):
            assert now == then
        check(office)


def live(seeds, clock):
    people = staff()
    for seed in seeds:
        with transaction.atomic():
            on_matters = seed % 2 == 1
            office = Office(seed, clock, people, mid_year=on_matters)
            try:
                if on_matters:
                    matter_acts.give_ages(office)
                    step(office, OPENINGS)
                for _ in range(STEPS):
                    step(office, ON_MATTERS if on_matters else ON_RENEWALS)
            except Exception as error:
                error.add_note("\n".join([f"Seed {seed}:", *office.story]))
                raise
            transaction.set_rollback(True)


@pytest.mark.parametrize("first", range(FIRST, FIRST + SEQUENCES, AT_A_TIME))
def test_the_laws_hold_after_every_step(db, time_machine, first):
    live(range(first, first + AT_A_TIME), time_machine)


def settle_everything(monkeypatch):
    monkeypatch.setattr(new_dates, "_in_the_way", lambda case, source: [])
    monkeypatch.setattr(items, "names", lambda _: {"letters": [], "answers": [], "nudges": []})


def wait_through_losses(monkeypatch):
    monkeypatch.setattr(waiting, "before_any_loss", lambda facts, wait, *_: wait)
    monkeypatch.setattr(waiting, "eve", lambda facts, due: date.max)


def undo_only_the_answer(monkeypatch):
    monkeypatch.setattr(retracting, "retractions", lambda written, act: [])


def follow_no_matter(monkeypatch):
    monkeypatch.setattr(following, "matters", lambda facts, today: ())


@pytest.mark.parametrize(
    ("plant", "first"),
    [
        (settle_everything, 0),
        (wait_through_losses, 8),
        (undo_only_the_answer, 8),
        (follow_no_matter, 19),
    ],
)
def test_a_planted_fault_is_found(db, time_machine, monkeypatch, plant, first):
    """`first` only saves time: after a change to the acts, a later seed finds it."""
    plant(monkeypatch)
    with pytest.raises(AssertionError):
        live(range(first, first + 400), time_machine)
