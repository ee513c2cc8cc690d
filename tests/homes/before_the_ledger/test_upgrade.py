"""The upgrade raises each unsettled item whose remedy is still open, and no other."""

import json
import shutil
from pathlib import Path

import pytest

from tests.homes.running import caseboard, sql

UPGRADE = "from caseboard import schema; schema.migrate()"


def unpack(folder):
    shutil.unpack_archive(Path(__file__).with_name("home.zip"), folder)
    return folder


@pytest.fixture
def old_home(tmp_path):
    return unpack(tmp_path / "old")


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """Once, since it takes seconds."""
    caseboard(home := unpack(tmp_path_factory.mktemp("upgraded")), ["shell", "-c", UPGRADE])
    return home


@pytest.fixture
def home(upgraded, tmp_path):
    return shutil.copytree(upgraded, tmp_path / "home")


def board(home, *first, **options):
    said = caseboard(home, *first, ["board", "--json"], **options).stdout
    lanes = json.loads(said[said.index('{\n "today"') :])["lanes"]
    return {
        card["household_id"]: (card["decision"] or {"kind": lane}) | {"ends": card["ends"]}
        for lane, cards in lanes.items()
        for card in cards
    }


def test_what_was_hidden_is_raised_and_nothing_stored_changes(old_home, home):
    stored = "SELECT id, starts, ends, closed_on, cycle, flag, spent_forms FROM cases_enrollment"
    before = sql(old_home, stored)
    lanes = dict(sql(old_home, "SELECT id, lane FROM cases_enrollment"))
    assert list(lanes.values()).count("quiet") == 10
    shown = {code: card["kind"] for code, card in board(home, ["rebuild"], ["verify"]).items()}
    assert shown == {
        **dict.fromkeys(("DENIED", "LETTER", "RESCUING"), "renewal_unconfirmed"),
        **dict.fromkeys(("REPLY", "CLOSED"), "household_replied"),
        **dict.fromkeys(("FILED", "EXPIRED", "RENEWED", "OLD", "UNDO", "NEW"), "quiet"),
        **dict.fromkeys(("EDITED", "REOPENED", "MOVED"), "signature_missing"),
        "JUMPED": "proof_missing",
        "LATE": "waiting",
        "PARKED": "file_packet",
    }
    assert sql(home, stored) == before
    assert sql(home, "SELECT count(*) FROM cases_entry WHERE source = 'script'") == [(0,)]
    assert sql(home, "SELECT count(*) FROM cases_enrollment WHERE shelved") == [(1,)]
    outcomes = "SELECT outcome, count(*) FROM cases_renewal GROUP BY 1 ORDER BY 1"
    assert sql(home, outcomes) == [("closed", 1), ("renewed", 5)]


def test_its_last_import_can_be_undone_and_its_edits_outlast_the_next(home, tmp_path):
    (tmp_path / "list.csv").write_text("id,address\nEDITED,1 Elm St\nFILED,2 Elm St\n")
    shown = board(home, ["undo_import"], ["import_caseload", tmp_path / "list.csv"])
    assert ("NEW" in shown, shown["UNDO"]["ends"]) == (False, "2027-01-31")
    addresses = dict(sql(home, "SELECT code, address FROM cases_household"))
    assert (addresses["EDITED"], addresses["FILED"]) == ("9 Oak St", "2 Elm St")


def test_parked_decisions_outlast_an_upgrade_that_changes_every_fingerprint(old_home):
    home = old_home
    sql(home, "UPDATE cases_decision SET fingerprint = 'of other rules' WHERE state = 'open'")
    parked = "SELECT id FROM cases_decision WHERE state = 'open' AND kind = 'file_packet'"
    [(packet,)], before = sql(home, parked), sql(home, "SELECT decision_id FROM nightdesk_session")
    shown = board(home)
    assert (shown["PARKED"]["id"], (shown["EDITED"]["id"],) in before) == (packet, True)
    assert board(home, ["decide", packet, "filed", "--as", "dana"])["PARKED"]["kind"] == "waiting"


REMOVE = """
from django.utils import timezone
from cases.ledger.actors import Actor
from cases.models import Notice
from cases.papers.letters import remove_notice
for letter in Notice.objects.exclude(moved_end_to=None):
    remove_notice(letter, actor=Actor.operator(), now=timezone.now())
"""


def test_removing_an_old_letter_takes_back_the_date_that_it_gave(home):
    shown = board(home, ["rebuild"], ["shell", "-c", REMOVE])
    assert [shown[code]["ends"] for code in ("JUMPED", "MOVED")] == ["2027-01-31"] * 2
