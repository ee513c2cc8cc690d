"""A short stretch of the simulated year, and proof that its score can show a miss."""

import pytest

from cases.models import Enrollment, Lane
from tests.benchmarks import year_replay
from tests.benchmarks.year_replay_office import Office


@pytest.mark.parametrize("automatic", [False, True])
def test_no_deadline_comes_near_out_of_sight(transactional_db, automatic):
    figures = year_replay.figures(*year_replay.replay(12, 60, 1, automatic))
    assert figures["Renewals completed"]
    assert figures["Missed by Caseboard"] == 0 < figures["Missed by a 12-day reminder"]
    assert 0 < figures["Most texts for one renewal"] <= 5


def test_a_case_left_in_quiet_counts_as_a_miss(transactional_db, monkeypatch):
    look = Office.out_of_sight

    def look_at_a_quiet_board(*arguments):
        Enrollment.objects.update(lane=Lane.QUIET)
        return look(*arguments)

    monkeypatch.setattr(Office, "out_of_sight", look_at_a_quiet_board)
    _, score, _ = year_replay.replay(12, 15, 1, False)
    assert score.missed == score.watched != set()
