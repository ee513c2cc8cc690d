import io
import json
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from caseboard.demo import papers
from cases.models import AuditEntry, Decision, Document, Notice
from nightdesk.models import Night
from tests.cast import asked, complete, enrol, run_night

pytestmark = pytest.mark.usefixtures("now", "db")


def run(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=io.StringIO())
    return json.loads(out.getvalue()) if "--json" in arguments else out.getvalue()


def only_card(lane):
    [card] = run("board", "--json")["lanes"][lane]
    return card


@pytest.fixture
def stub(tmp_path):
    path = tmp_path / "stub.pdf"
    path.write_bytes(
        papers.pay_stub("Rosa Vega", "Market", date(2027, 1, 4), Decimal(900), "monthly")
    )
    return path


def test_the_board_keeps_its_published_keys():
    row = enrol()
    run_night()
    board = run("board", "--json")
    assert board["today"] == "2027-01-08"
    assert list(board["lanes"]) == ["needs_you", "ready", "waiting", "not_worked", "quiet"]
    published = {
        "enrollment": row.pk,
        "household_id": "HL-004",
        "name": "Rosa Vega",
        "program": "snap",
        "member": "",
        "ends": "2027-01-31",
        "next": {"kind": "file_on_time", "legal_date": "2027-01-15", "act_by": "2027-01-15"},
        "gaps": ["signature_missing", "income_missing"],
        "packet": None,
        "filed": None,
        "follow_up": None,
    }
    assert published.items() <= board["lanes"]["needs_you"][0].items()
    assert "Rosa Vega" in run("board")


def test_a_dry_run_reports_the_night_and_writes_nothing():
    complete(enrol())
    enrol("other")
    entries = AuditEntry.objects.count()
    planned = run("night", "--dry-run", "--json")
    assert (Night.objects.count(), Decision.objects.count(), AuditEntry.objects.count()) == (
        0,
        0,
        entries,
    )
    real = run("night", "--json")
    for key, count in {"worked": 2, "drafted": 1, "escalated": 1, "failed": 0}.items():
        assert planned[key] == real[key] == count


def test_decide_returns_once_the_case_is_reworked(dana, stub):
    row = enrol()
    run("add_document", "HL-004", stub, "--kind", "signed_form")
    run("night")
    run("decide", asked(row).pk, "file_now", "--as", "dana")
    card = only_card("ready")
    assert Path(card["packet"]).read_bytes().startswith(b"%PDF")
    run("decide", card["decision"]["id"], "filed", "--as", "dana", "--value", "on=1/7/27")
    assert only_card("waiting")["filed"] == "2027-01-07"
    run("record", row.pk, "renewed", "--as", "dana", "--value", "ends=2028-01-31")
    assert only_card("quiet")["ends"] == "2028-01-31"


def test_a_notices_date_wins():
    enrol(ends=date(2027, 6, 30))
    run(
        "add_notice",
        "HL-004",
        "--program",
        "snap",
        "--dated",
        "2027-01-04",
        "--due",
        "2027-01-17",
        "--asks",
        "income,address",
    )
    cards = [card for lane in run("board", "--json")["lanes"].values() for card in lane]
    assert cards[0]["next"] == {
        "kind": "proofs_due",
        "legal_date": "2027-01-17",
        "act_by": "2027-01-15",
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["add_document", "nobody", "STUB"], "nobody"),
        (["add_document", "HL-004", "missing.pdf"], "missing.pdf"),
        (["add_document", "HL-004", "STUB", "--dated", "2027-02-30"], "dated"),
        (["add_document", "HL-004", "STUB", "--gross", "-5"], "gross"),
        (["add_notice", "HL-004", "--program", "liheap", "--dated", "2027-01-04"], "no LIHEAP"),
        (
            ["add_notice", "HL-004", "--program", "snap", "--dated", "2027-01-04", "--asks", "x"],
            '"x"',
        ),
        (["decide", "999", "filed", "--as", "dana"], "no decision 999"),
        (["decide", "1", "filed", "--as", "nobody"], "nobody"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(dana, stub, arguments, message):
    enrol()
    with pytest.raises(CommandError, match=message):
        run(*(stub if word == "STUB" else word for word in arguments))
    assert not Document.objects.exists() and not Notice.objects.exists()


@pytest.mark.parametrize(
    ("encoding", "separator"), [("utf-8-sig", ","), ("utf-16", "\t"), ("cp1252", ";")]
)
def test_a_list_of_documents_is_added_whole_or_not_at_all(stub, tmp_path, encoding, separator):
    enrol()
    listing = tmp_path / "papers.csv"

    def add(*rows):
        text = "\r\n".join(["household_id,file,kind,dated", *rows]).replace(",", separator)
        listing.write_bytes(text.encode(encoding))
        run("import_documents", listing)

    good = "HL-004,stub.pdf,pay_stub,1/4/2027"
    with pytest.raises(CommandError, match=r"(?i)row 3"):
        add(good, "HL-004,gone.pdf,pay_stub,1/4/2027")
    assert not Document.objects.exists()
    add(good)
    add(good)
    assert Document.objects.get().dated == date(2027, 1, 4)


def test_an_approval_letter_is_recorded_with_its_new_date():
    enrol()
    letter = ("--program", "snap", "--dated", "2027-01-07", "--ends", "2028-01-31")
    assert "Jan 31, 2028" in run("add_notice", "HL-004", *letter, "--kind", "approval")
    assert only_card("quiet")["ends"] == "2028-01-31"


def test_decide_says_so_when_its_answer_could_not_be_applied(dana, monkeypatch):
    row = enrol()
    run_night()
    monkeypatch.setattr("cases.ledger.effects.store", lambda *_: 1 / 0)
    with pytest.raises(CommandError, match="Not saved"):
        run("decide", asked(row).pk, "filed_themselves", "--as", "dana")


def test_an_id_that_is_not_text_is_refused(stub):
    with pytest.raises(CommandError, match="is not valid utf-8 text"):
        run("add_document", "HL-\udcff", stub)


def test_a_sound_but_empty_home_is_pointed_out():
    call_command("verify", stdout=io.StringIO(), stderr=(said := io.StringIO()))
    assert "has no households" in said.getvalue()
