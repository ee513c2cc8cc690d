"""A short run of the fault harness, and proof that its checks can fail."""

import json
import subprocess
import sys
from collections import Counter

import pytest
from django.utils import timezone

from cases.decisions import answering
from cases.messages.outbox import sending
from cases.models import Agency, Decision, Enrollment, Filing, Lane, Message, Site
from tests import cast
from tests.benchmarks.faults import checks
from tests.needs import program
from tests.office import ROOT
from tests.post import smtp, twilio  # noqa: F401


@pytest.mark.parametrize(("setup", "faults"), [("embedded", 6), ("scaled", 9)])
def test_one_fault_of_each_kind_loses_and_doubles_nothing(setup, faults):
    for needed in ("redis-server", "pg_ctl") if setup == "scaled" else ():
        program(needed)
    command = ["-m", "tests.benchmarks.faults", setup, "--faults", str(faults), "--json"]
    command += ["--outage", "1", "--tries", "2"]
    done = subprocess.run([sys.executable, *command], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    result = json.loads(done.stdout)
    assert [injected > 0 for injected, _ in result["faults"].values()] == [True] * faults
    assert sum(landed for _, landed in result["faults"].values()) >= faults / 2
    assert result["counts"]["Answers acknowledged"]
    assert result["counts"]["Texts and emailed filings that arrived"]


@pytest.fixture
def ready(now, dana, smtp):  # noqa: F811
    Agency.objects.create(site=Site.first(), program="snap", filing_email="intake@county.test")
    row = cast.complete(cast.enrol())
    cast.run_night()
    return row


@pytest.fixture
def sent(ready, dana, smtp, twilio):  # noqa: F811
    """One filing by email, with nothing wrong. Returns what the checks find from then on."""
    answers = [checks.Answer(cast.click(ready, "send", dana).pk, "send", "dana")]
    sending.send_due(timezone.now())

    def findings(*more):
        seen = ([*answers, *more], checks.arrivals(twilio, smtp))
        return " ".join([*checks.lost(*seen), *checks.doubled(*seen), *checks.stuck()])

    assert findings() == ""
    return findings


def test_it_finds_a_message_that_went_twice(sent):
    Message.objects.update(state="queued", due_at=timezone.now())
    sending.send_due(timezone.now())
    assert "arrived 2 times" in sent()


def test_it_finds_a_second_filing(sent):
    decision, filing = Decision.objects.get(), Filing.objects.get()
    decision.pk = filing.pk = None
    decision.save()
    filing.decision, filing.obligation = decision, "another"
    filing.save()
    assert "was filed 2 times" in sent()


def test_it_finds_two_clicks_that_both_won(sent):
    found = sent(checks.Answer(Decision.objects.get().pk, "filed", "luis"))
    assert "acknowledged 2 times" in found
    assert "by='luis') was acknowledged, but not applied" in found


def test_it_finds_an_answer_that_was_dropped(sent):
    Decision.objects.update(state="superseded")
    assert "was acknowledged, but not applied" in sent()


def test_it_finds_an_answer_with_no_filing(sent):
    Filing.objects.all().delete()
    assert "has no filing" in sent()


@pytest.mark.parametrize("state", ["sent", "unknown"])
def test_it_finds_a_message_that_never_arrived_and_raised_no_card(sent, state):
    Message.objects.update(state=state)
    answer = checks.Answer(Decision.objects.get().pk, "send", "dana")
    [found] = checks.lost([answer], Counter())
    assert "sent nothing, and no card says so" in found


def test_it_finds_an_at_risk_case_that_looks_quiet(sent):
    Enrollment.objects.update(lane=Lane.QUIET)
    assert "has no card and waits for nothing" in sent()


def test_it_finds_an_answer_that_no_worker_took_up(ready, dana):
    answering.answer(cast.asked(ready).pk, "filed", actor=dana, now=timezone.now())
    assert "is answered, but not applied" in " ".join(checks.stuck())
