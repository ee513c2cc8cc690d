from datetime import date

import pytest

from tests.cases.papers.mailroom import post
from tests.cast import enrol, paper


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    post.read_in_this_process(monkeypatch)


@pytest.fixture
def rosa(now, dana):
    """Her packet lacks only a stub."""
    row = enrol(case_number="4410927")
    paper(row.household, "signed_form")
    return row


@pytest.fixture
def minh(now, dana):
    home = {"first_name": "Minh", "last_name": "Nguyễn", "address": "480 W Orchard Lane"}
    return enrol("HL-009", ends=date(2027, 6, 30), home=home, case_number="7700112")
