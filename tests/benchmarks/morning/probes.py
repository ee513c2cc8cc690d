"""The parts of the morning's benchmark that run inside a home. Each prints one JSON value."""

# ruff: noqa: E402
import json
import statistics
import sys
import time
from datetime import datetime
from unittest import mock

import django

django.setup()

import time_machine
from bs4 import BeautifulSoup
from django.utils import timezone

from caseboard import schema
from caseboard.pages.households import table
from cases.imports.importing import import_caseload
from cases.models import User
from tests.benchmarks.speed.probes import OPERATOR, signed_in
from tests.cast import run_night
from tests.office import ROOT

CLEAN = ROOT / "tests/cases/imports/caseloads/clean.csv"
DAY_ONE = datetime.fromisoformat("2027-01-08T09:00-05:00")  # the sheet's dates are around it
ROUNDS = 21


def _count(response, selector):
    return len(BeautifulSoup(response.text, "html.parser").select(selector))


def _used(client, address):
    began = time.process_time()
    client.get(address)
    return time.process_time() - began


def _against_the_table(client, address):
    """The table's page is cut to as many rows as there are cards, and the two take turns."""
    page = client.get(address)
    cards = _count(page, "article.card")
    with mock.patch.object(table, "PAGE", cards):
        rows = client.get("/households/")
        turns = [(_used(client, address), _used(client, "/households/")) for _ in range(ROUNDS)]
    assert 0 < cards == _count(rows, "table.households tbody tr")
    return {
        "cards": cards,
        "seconds": [statistics.median(side) for side in zip(*turns, strict=True)],
        "bytes": [len(page.content), len(rows.content)],
    }


def day_one():
    with time_machine.travel(DAY_ONE.timestamp()):
        schema.migrate()
        User.objects.create_user("dana")
        import_caseload(CLEAN.read_bytes(), CLEAN.name, actor=OPERATOR, now=timezone.now())
        run_night()
        return _against_the_table(signed_in(), "/")


def after_a_night():
    run_night()
    client = signed_in()
    return [_against_the_table(client, address) for address in ("/", "/lanes/needs_you/")]


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]]()))
