"""Homes made by earlier versions still open, and their parked sessions still resume."""

import csv
import hashlib
import json
import shutil
from pathlib import Path

import pytest

from tests.cases.papers.sharing.files import mixed
from tests.homes.running import caseboard, sql

KEPT = sorted(Path(__file__).parent.glob("*.zip"))


@pytest.fixture(params=KEPT, ids=lambda path: path.stem)
def home(request, tmp_path):
    shutil.unpack_archive(request.param, tmp_path / "home")
    return tmp_path / "home"


def test_its_parked_filing_resumes(home):
    ((decision,),) = sql(
        home, "SELECT id FROM cases_decision WHERE state = 'open' AND kind = 'file_packet'"
    )
    done = caseboard(
        home,
        ["decide", decision, "filed", "--as", "dana"],
        ["verify", "--against", home / "backups/kept.zip"],
        ["board", "--json"],
    )
    lanes = json.loads(done.stdout[done.stdout.index("{") :])["lanes"]
    found = {lane: [card["household_id"] for card in cards] for lane, cards in lanes.items()}
    assert (found["waiting"], found["needs_you"]) == (["HL-001", "HL-003"], ["HL-002"])
    resumed = f"SELECT resumed_at IS NOT NULL FROM nightdesk_session WHERE decision_id = {decision}"
    assert sql(home, resumed) == [(1,)]


def test_an_upgrade_starts_with_a_backup_that_restores_and_upgrades(home, tmp_path):
    # One step back, as if this version had brought a migration with it.
    done = caseboard(home, ["migrate", "otp_totp", "0001"], ["board"])
    assert "before upgrading" in done.stderr
    (backup,) = home.glob("backups/caseboard-before-upgrade-*.zip")
    caseboard(tmp_path / "new", ["restore", backup])
    applied = "SELECT app, name FROM django_migrations ORDER BY 1, 2"
    assert sql(tmp_path / "new", applied) == sql(home, applied)
    assert sql(tmp_path / "new", "SELECT count(*) FROM nightdesk_session") == [(3,)]


def test_its_names_its_people_and_its_unread_text_are_all_found(home):
    sql(home, "UPDATE cases_household SET last_name = 'Van Kirk' WHERE id = 1")
    sql(
        home,
        "INSERT INTO cases_reply (site_id, household_id, sid, phone, body, received_at, in_tray,"
        " photos, media, attempts) VALUES (1, 1, 'SM1', '', 'Enough', '2027-01-08', 0, 0, '[]', 0)",
    )
    sql(
        home,
        "INSERT INTO cases_nudge (enrollment_id, cycle, kind, text) SELECT min(id), 1,"
        " 'household_replied', 'They wrote: “Enough”' FROM cases_enrollment"
        " WHERE household_id = 1",
    )
    sql(
        home, "UPDATE cases_enrollment SET member = 'Mateo Vega', program = 'medicaid' WHERE id = 1"
    )
    sql(
        home,
        "INSERT INTO cases_income (household_id, earner, source, monthly)"
        " SELECT household_id, 'Mateo (diner)', 'wages', 400 FROM cases_enrollment WHERE id = 1",
    )
    said = caseboard(home, ["verify"], ["export_people"]).stdout
    assert sql(home, "SELECT id FROM cases_household WHERE search_text LIKE '% vankirk'") == [(1,)]
    tied = "SELECT text FROM cases_reply JOIN cases_nudge ON cases_nudge.id = card_id"
    assert sql(home, tied) == [("They wrote: “Enough”",)]
    people = csv.DictReader(said[said.index("household_id,") :].splitlines())
    found = [(x["last_name"], x["monthly_income"]) for x in people if x["first_name"] == "Mateo"]
    assert found == [("Vega", "400.00")]


def test_its_shared_papers_are_raised_and_their_packets_stop(home):
    data = mixed(number="5000002")
    digest = hashlib.sha256(data).hexdigest()
    (home / "files/documents/post.pdf").write_bytes(data)
    stub = "kind = 'pay_stub' AND household_id ="
    whole = f"file = 'documents/post.pdf', sha256 = '{digest}', pages = 2"
    sql(home, f"UPDATE cases_document SET {whole} WHERE {stub} 1")
    # The filed household's form is in a file that the quiet one holds too.
    sql(home, "UPDATE cases_document SET pages = 2 WHERE household_id = 3")
    sql(
        home,
        "UPDATE cases_document SET household_id = 4, (file, sha256) = (SELECT file, sha256"
        f" FROM cases_document WHERE kind = 'signed_form' AND household_id = 3) WHERE {stub} 3",
    )
    said = caseboard(home, ["board", "--json"], ["verify"]).stdout
    lanes = json.JSONDecoder().raw_decode(said[said.index("{") :])[0]["lanes"]
    asked = {card["household_id"]: card["decision"]["kind"] for card in lanes["needs_you"]}
    assert (lanes["ready"], asked["HL-001"]) == ([], "paper_shared")
    shared = "SELECT household_id FROM cases_document WHERE shared ORDER BY 1"
    assert sql(home, shared) == [(1,), (3,), (4,)]
