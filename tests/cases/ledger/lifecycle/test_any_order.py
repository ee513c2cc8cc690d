"""Seeded random histories through the real services: any button, any letter, any day."""

import random
from datetime import timedelta

import pytest
from django.utils import timezone

from cases.decisions.answering import Outdated
from cases.models import Enrollment
from cases.office.board_json import board_json
from cases.rules.kinds import CHOICES
from cases.rules.names import NOTICE_KINDS
from tests.cases.ledger.lifecycle.steps import card, letter
from tests.cast import asked, case, click, enrol, paper


def typed(choice, row):
    today = timezone.localdate()
    next_end = max(row.ends, today) + timedelta(190)
    values = {
        "ends": today + timedelta(30) if choice == "enter_date" else next_end,
        "interview_on": today + timedelta(5),
        "until": today + timedelta(3),
        "reason": "A reason",
    }
    return {x.key: str(values[x.key]) for x in CHOICES[choice].values if x.required}


def step(chance, row, actor):
    roll, soon = chance.random(), str(timezone.localdate() + timedelta(chance.randrange(1, 20)))
    if roll < 0.2:
        kind = chance.choice([k for k in NOTICE_KINDS if k != "shutoff" or row.program == "liheap"])
        dates = {"interview_on" if kind == "interview" else "due": soon}
        letter(row, kind, asks=chance.choice([(), ("income",)]), **dates)
    elif roll < 0.35:
        paper(row.household, chance.choice(["signed_form", "pay_stub", "utility_bill"]))
    else:
        offered = asked(row).choices if asked(row) and roll < 0.85 else card(row).menu
        ending = ("closure",) if row.cycle < 3 else ("closure", "renewal")
        if choices := [x for x in offered if CHOICES[x].stores not in ending]:
            choice = chance.choice(choices)
            try:
                click(row, choice, actor, **typed(choice, row))
            except Outdated:
                assert case(row.lead or row).last_answer.choice == choice


@pytest.mark.parametrize("seed", range(3))
def test_every_open_enrollment_is_in_exactly_one_lane(morning, dana, seed):
    chance = random.Random(seed)
    rows = [enrol(), enrol(program="liheap")]
    rows += [enrol(program="medicaid", member=name) for name in ("Ana", "Ben")]
    for _ in range(8):
        morning(str(timezone.localdate() + timedelta(chance.choice([1, 3, 9]))))
        for row in chance.choices(rows, k=4):
            step(chance, Enrollment.objects.get(pk=row.pk), dana)
        lanes = board_json(dana, timezone.now())["lanes"]
        placed = [(x["enrollment"], lane, x) for lane, cards in lanes.items() for x in cards]
        assert sorted(pk for pk, *_ in placed) == [row.pk for row in rows]
        for pk, lane, shown in placed:
            assert (lane != "quiet") == case(Enrollment(pk=pk)).verdict.at_risk
            assert (lane == "waiting") == bool(shown["follow_up"])
            assert (lane in ("needs_you", "ready")) == bool(shown["decision"])
