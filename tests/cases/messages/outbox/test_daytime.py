from datetime import UTC, datetime

import pytest

from cases.messages.outbox.daytime import _STATES, next_daytime
from cases.models import Household
from cases.rules.pack import STATES


def utc(month, day, hour, minute=0):
    return datetime(2027, month, day, hour, minute, tzinfo=UTC)


@pytest.mark.parametrize(
    ("state", "now", "leaves"),
    [
        ("OH", utc(1, 8, 7), utc(1, 8, 13)),
        ("", utc(1, 9, 0, 59), utc(1, 9, 0, 59)),
        ("OH", utc(1, 9, 1), utc(1, 9, 13)),
        ("CA", utc(1, 8, 14, 30), utc(1, 8, 16)),
        ("FL", utc(1, 8, 13), utc(1, 8, 14)),
        ("OH", utc(3, 14, 2), utc(3, 14, 12)),  # the clocks change overnight
    ],
)
def test_it_is_daytime_where_they_live(state, now, leaves):
    assert next_daytime(Household(state=state), now) == leaves


def test_every_state_has_a_zone():
    assert set(STATES) <= set(" ".join(_STATES.values()).split())
