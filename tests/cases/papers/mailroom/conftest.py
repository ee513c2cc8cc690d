from datetime import date

import pytest

from tests.cases.papers.mailroom import post
from tests.cast import enrol


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    post.read_in_this_process(monkeypatch)


@pytest.fixture
def rosa(now, dana):
    """Quiet: by the record, nothing is due until June."""
    return enrol(ends=date(2027, 6, 30), case_number="4410927")


@pytest.fixture
def minh(now, dana):
    home = {"first_name": "Minh", "last_name": "Nguyễn", "address": "480 W Orchard Lane"}
    return enrol("HL-009", ends=date(2027, 6, 30), home=home, case_number="7700112")
