import io
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.utils import timezone

from cases.decisions import menu, undoing
from cases.ledger import plain_facts, standing, watchdog
from cases.models import Agency, Enrollment, Entry
from cases.papers import storing
from tests.cases.ledger.lifecycle.households import alone, paid
from tests.cases.ledger.lifecycle.steps import day, due, letter, shows
from tests.cast import asked, case, click, enrol, paper, run_night

OWED = ("agency_form_owed", ("interim_report", "2027-01-31"))


def ready(row, kind="signed_form", plain=True):
    signed = paper(row.household, kind, 0, plain=plain, program="snap")
    paper(row.household, "pay_stub")
    run_night()
    return signed


@pytest.fixture
def row(morning):
    row = enrol(starts=day("2026-08-01"), ends=day("2027-07-31"))
    morning("2027-01-19")
    return row


def doubts():
    return list(watchdog.findings(Enrollment.objects.all(), timezone.localdate()).values())


def correct(signed, plain, actor):
    details = storing.Details("signed_form", signed.dated, "snap", plain=plain)
    storing.correct(signed, details, False, actor=actor, now=timezone.now())


@pytest.mark.parametrize("kind", ["signed_form", "representative_designation"])
def test_the_deadline_stands_and_the_report_can_be_missed(row, dana, morning, kind):
    ready(row, kind)
    click(row, "filed", dana, how="online", confirmation="A1")
    assert (shows(row), due(row)) == OWED
    assert "must be on the agency's form (JFS 07221)" in asked(row).question
    assert "filed" not in menu.offered(case(row))
    morning("2027-02-20")
    assert shows(row) == "interim_missed"


def test_its_line_says_so_before_she_files(row, signed_in):
    ready(row)
    assert "Plain statement" in signed_in.get("/").text


def test_nor_does_it_count_by_command(row, dana):
    ready(row)
    call_command("decide", asked(row).pk, "filed", "--as", "dana", stdout=io.StringIO())
    assert (shows(row), due(row)) == OWED


def test_nor_by_email(row, dana, settings):
    settings.CASEBOARD_MAIL = True  # it is only queued here
    Agency.objects.create(site=dana.site, program="snap", name="JFS", filing_email="a@example.org")
    ready(row)
    assert click(row, "send", dana).filing.how == "email"
    assert (shows(row), due(row)) == OWED


def test_nor_as_the_earlier_packet(row, dana):
    ready(row)
    click(row, "hold", dana)
    click(row, "filed", dana)
    assert (shows(row), due(row)) == OWED


def test_it_does_not_answer_the_letter_or_one_that_follows(row, dana):
    letter(row, "interim", due="2027-01-27")
    ready(row)
    click(row, "filed", dana)
    assert (shows(row), due(row)) == ("agency_form_owed", ("interim_report", "2027-01-27"))
    letter(row, "interim", dated="2027-01-18", due="2027-01-27")
    assert shows(row) == "agency_form_owed"


def test_only_the_agencys_form_makes_it_ready_again(row, dana):
    ready(row)
    click(row, "filed", dana)
    real = paper(row.household, "signed_form", 1, plain=False, program="medicaid", rework=True)
    paper(row.household, "signed_form", 0, plain=True, rework=True)
    assert shows(row) == "agency_form_owed" and "added since" in asked(row).question
    correct(real, False, dana)
    assert shows(row) == "file_packet" and asked(row).covers["forms"] == [real.pk]
    click(row, "filed", dana)
    assert (shows(row), doubts()) == ("waiting", [])


@pytest.mark.parametrize(
    ("choice", "values"), [("filed_themselves", {}), ("filed", {"portal": "yes"})]
)
def test_the_form_going_in_ends_it_and_undo_brings_it_back(row, dana, morning, choice, values):
    ready(row)
    first = click(row, "filed", dana)
    second = click(row, choice, dana, **values)
    assert shows(row) == "waiting"
    undoing.undo(second.pk, actor=dana, now=timezone.now())
    assert (shows(row), due(row)) == OWED
    undoing.undo(first.pk, actor=dana, now=timezone.now())
    assert shows(row) == "file_packet"
    click(row, choice, dana, **values)
    morning("2027-02-20")
    assert (shows(row), doubts()) == ("quiet", [])


def test_correcting_the_paper_after_filing_corrects_the_filing(row, dana):
    signed = ready(row, plain=None)
    click(row, "filed", dana)
    correct(signed, True, dana)
    assert (shows(row), due(row)) == OWED
    correct(signed, False, dana)
    assert (shows(row), doubts()) == ("waiting", [])


def test_it_tells_the_agency_of_no_change(morning, dana):
    row = alone(starts=day("2026-08-01"), ends="2027-07-31")
    morning("2027-01-19")
    paid(row, 1800)
    ready(row)
    assert asked(row).covers["saw"]["told"]
    click(row, "filed", dana)
    assert not Entry.objects.filter(kind="told").exists()
    click(row, "filed", dana, portal="yes")
    assert Entry.objects.filter(kind="told").exists()


def test_it_holds_a_renewals_date(now, dana):
    row = enrol()
    ready(row)
    click(row, "filed", dana)
    assert shows(row) == "waiting"


@pytest.mark.parametrize("by_letter", [False, True])
def test_the_watchdog_sees_it_when_the_rules_do_not(row, dana, morning, monkeypatch, by_letter):
    if by_letter:
        letter(row, "interim", due="2027-01-27")
    ready(row)
    real = plain_facts._answer
    monkeypatch.setattr(plain_facts, "_answer", lambda *x: replace(real(*x), holds_nothing=False))
    click(row, "filed", dana)
    assert (shows(row), len(doubts())) == ("waiting", 1)
    morning("2027-02-20")
    assert (shows(row), len(doubts())) == ("quiet", 1)
    monkeypatch.undo()
    standing.reassess([row.household_id], timezone.now(), rework=True)
    assert (shows(row), doubts()) == ("interim_missed", [])
