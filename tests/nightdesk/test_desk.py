"""The desk when things go wrong: the next run finishes the work, once."""

from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.db import IntegrityError, OperationalError
from django.utils import timezone

from cases.decisions import answering
from cases.ledger import casefile, effects
from cases.models import AuditEntry, Decision, Filing, Packet
from nightdesk import desk, leases, nights, queueing
from nightdesk.agent import running, tools
from nightdesk.models import Job, Session
from nightdesk.verify import session_damage
from nightdesk.visit import Visit
from tests.cast import asked, click, complete, enrol, lane, paper, run_night
from tests.nightdesk.scripted import DRAFT, HANG, READ, escalate


class Killed(BaseException):
    """Stands for the process dying: nothing catches it."""


def raising(error):
    def fail(*args, **kwargs):
        raise error

    return fail


def planned(dana):
    [job_id] = nights.plan(nights.start(actor=dana, now=timezone.now()), timezone.now())
    return job_id


def after_the_agent(monkeypatch, happens):
    """Once, between the agent's stop at the gate and the saving of its work."""
    real = running.run

    def run(visit):
        parked = real(visit)
        monkeypatch.setattr(running, "run", real)
        happens()
        return parked

    monkeypatch.setattr(running, "run", run)


def test_a_task_delivered_again_works_its_case_once(dana, script):
    enrol()
    seen, job_id = script(READ, [escalate()]), planned(dana)
    desk.work(job_id), desk.work(job_id)
    assert (len(seen), Decision.objects.count(), nights.running()) == (2, 1, None)


def test_a_task_delivered_while_its_case_is_held_does_nothing(dana, now):
    enrol()
    job_id = planned(dana)
    assert leases.claim(job_id, now)
    desk.work(job_id)
    assert not Decision.objects.exists()


def test_a_worker_dies_between_a_tool_call_and_its_result(dana, monkeypatch, time_machine):
    row = complete(enrol())
    job_id, real = planned(dana), tools.draft
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(tools, "draft", lambda *args: real(*args) and raising(Killed())())
        desk.work(job_id)
    assert lane(row) == "not_worked"

    time_machine.shift(2 * leases.LEASE)

    assert run_night()["drafted"] == 1
    assert (lane(row), Packet.objects.count()) == ("ready", 1)


def test_a_worker_dies_just_after_filing(dana, now, monkeypatch, time_machine):
    row = complete(enrol())
    run_night()
    answering.answer(asked(row).pk, "filed", actor=dana, now=now)
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Visit, "write_notes", raising(Killed()))
        queueing.settle()
    time_machine.shift(2 * leases.LEASE)
    queueing.settle()
    assert (lane(row), Filing.objects.count()) == ("waiting", 1)


def test_a_case_that_keeps_killing_its_worker_is_parked(dana, time_machine):
    row = enrol()
    job_id = planned(dana)
    for _ in range(desk.MOST_ATTEMPTS):
        assert leases.claim(job_id, timezone.now())
        time_machine.shift(2 * leases.LEASE)
    assert run_night()["failed"] == 1
    assert "stopped again and again" in asked(row).question


def test_a_second_answer_to_one_interrupt_is_refused(dana, luis, now):
    row = complete(enrol())
    run_night()
    decision = asked(row)
    answering.answer(decision.pk, "filed", actor=dana, now=now)
    for _ in ("before it is applied", "after"):
        with pytest.raises(answering.Outdated, match="Dana already answered"):
            answering.answer(decision.pk, "hold", actor=luis, now=now)
        queueing.settle()
    assert [filing.filed_by for filing in Filing.objects.all()] == ["Dana"]


def test_a_lost_lease_saves_no_packet_and_no_question(dana, monkeypatch):
    row = complete(enrol())
    entries = []

    def lose_it():
        Job.objects.update(token="another worker's")
        entries.append(AuditEntry.objects.count())

    after_the_agent(monkeypatch, lose_it)
    desk.work(planned(dana))

    assert not any(model.objects.exists() for model in (Packet, Decision, Session))
    assert (lane(row), [AuditEntry.objects.count()]) == ("not_worked", entries)
    assert Job.objects.get().finished_at is None


def test_a_lost_lease_stops_the_agent_and_applies_no_answer(dana, now):
    row = complete(enrol())
    run_night()
    answering.answer(asked(row).pk, "filed", actor=dana, now=now)
    queueing.wake([row.pk])
    slow = leases.claim(Job.objects.last().pk, now)
    assert leases.claim(slow.pk, now + 2 * leases.LEASE)
    before, case = AuditEntry.objects.count(), casefile.load_one(row.pk, now.date())

    with pytest.raises(leases.LeaseLost):
        running.resume(Visit(slow, case), case.live.session)

    assert (Filing.objects.count(), AuditEntry.objects.count()) == (0, before)


def test_a_paper_that_arrives_while_the_agent_works_is_not_missed(monkeypatch):
    row = enrol()
    after_the_agent(monkeypatch, lambda: paper(row.household, "signed_form"))
    run_night()
    assert [decision.kind for decision in Decision.objects.all()] == ["income_missing"]


def test_a_household_erased_while_the_agent_works_stops_nothing(monkeypatch):
    gone, other = enrol("A"), enrol("B")
    after_the_agent(monkeypatch, gone.household.delete)
    assert (run_night()["worked"], lane(other), nights.running()) == (1, "needs_you", None)


@pytest.mark.parametrize(
    "damage",
    [
        lambda snapshot: snapshot | {"schema_version": "0.1"},
        lambda snapshot: snapshot | {"data": {}},
        lambda snapshot: "not a snapshot",
    ],
)
def test_a_snapshot_that_cannot_be_loaded_keeps_its_answer(dana, damage):
    row = complete(enrol())
    run_night()
    assert list(session_damage()) == []
    Session.objects.update(snapshot=damage(Session.objects.get().snapshot))
    assert len(list(session_damage())) == 1

    click(row, "filed", dana, confirmation="C-77")

    assert Filing.objects.get().confirmation == "C-77"
    assert "could not be resumed" in AuditEntry.objects.get(action="filed").reason


def test_a_lost_file_parks_its_case_and_the_rest_run(dana):
    broken, sound = complete(enrol("A")), complete(enrol("B"))
    default_storage.delete(broken.household.documents.get(kind="pay_stub").file.name)

    report = run_night()

    assert (report["failed"], report["drafted"], lane(sound)) == (1, 1, "ready")
    assert (lane(broken), asked(broken).choices) == ("needs_you", ["retry", "work_by_hand"])
    assert "Pay stub" in asked(broken).question
    click(broken, "work_by_hand", dana)
    assert lane(broken) == "waiting"


def test_a_tools_fault_is_not_told_to_the_provider_or_held_against_it(script, monkeypatch):
    row = complete(enrol())
    seen = script([DRAFT], fallback="local")
    monkeypatch.setattr(tools, "draft", raising(ValueError("cannot draw Rosa Vega")))

    report = run_night()

    assert (report["failed"], report["fell_back"], len(seen)) == (1, 0, 1)
    assert asked(row).question.startswith("The packet could not be drafted (ValueError)")
    assert nights.last_finished().provider_problem == ""


def test_a_case_that_cannot_even_be_read_stays_in_sight_and_the_rest_run(monkeypatch):
    broken, sound = enrol("A"), enrol("B")
    real = casefile.load_one
    monkeypatch.setattr(
        casefile, "load_one", lambda pk, today: 1 / 0 if pk == broken.pk else real(pk, today)
    )
    assert run_night()["failed"] == 1
    assert (lane(broken), lane(sound)) == ("not_worked", "needs_you")
    monkeypatch.undo()
    assert run_night()["escalated"] == 1


@pytest.mark.parametrize("error", [KeyError("x"), IntegrityError()])
def test_an_answer_that_cannot_be_applied_comes_back_saying_so(dana, monkeypatch, error):
    row = complete(enrol())
    run_night()
    monkeypatch.setattr(effects, "store", raising(error))
    click(row, "filed", dana)
    assert (lane(row), Filing.objects.count()) == ("needs_you", 0)
    assert asked(row).question.startswith("The answer “Mark as filed” was not saved")


def test_a_database_that_is_away_for_a_moment_fails_no_case(monkeypatch, time_machine):
    row = enrol()
    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(Visit, "park", raising(OperationalError()))
        run_night()
    time_machine.shift(timedelta(minutes=1))
    assert (run_night()["failed"], asked(row).kind) == (0, "signature_missing")


def test_a_model_that_guesses_for_ever_is_stopped_at_the_turn_limit(script):
    row = enrol()
    seen = script(lambda messages: [escalate(f"guess {len(messages)}")])
    assert run_night()["failed"] == 1
    assert len(seen) == running.TURNS
    assert "used its 8 turns" in asked(row).question


def test_a_model_that_hangs_is_stopped_at_the_time_limit(script, settings):
    row = enrol()
    script(HANG)
    settings.CASEBOARD_CASE_SECONDS = 0.1
    assert run_night()["failed"] == 1
    assert "did not finish in time (0.1 seconds)" in asked(row).question


def test_a_failure_now_and_then_does_not_give_the_provider_up(script):
    for code in "ABCDEF":
        enrol(code)
    replies = iter([RuntimeError(), RuntimeError(), [escalate()]] * 2)
    script(lambda messages: next(replies), fallback="local")
    report = run_night()
    assert (report["escalated"], report["fell_back"], report["gave_up"]) == (6, 4, "")


def test_a_server_that_reports_no_usage_still_meets_the_budget(script, settings):
    enrol()
    seen = script(READ, fallback="local")
    settings.CASEBOARD_NIGHT_TOKENS = 100
    assert "budget" in run_night()["gave_up"]
    assert len(seen) == 1
