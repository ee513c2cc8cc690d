from datetime import date, datetime, time

import pytest
from django.utils import timezone

from tests.cast import run_night


@pytest.fixture
def morning(now, dana, time_machine):
    """Moves to 9 am on that day, after its night has run."""

    def move(day):
        moment = datetime.combine(date.fromisoformat(day), time(9), timezone.get_current_timezone())
        time_machine.move_to(moment.timestamp())
        run_night()

    return move
