from datetime import date

import pytest
from django.utils import timezone

from cases.decisions import automatic, call_outcomes
from cases.decisions.undoing import undo
from cases.ledger import nudges
from cases.lib.refusal import Refusal
from cases.messages import calls
from cases.models import Decision, EarlyStart, Message, Role, User
from nightdesk import nights, queueing
from tests.cases.ledger.lifecycle.steps import letter
from tests.cast import asked, case, click, enrol, lane, paper, run_night
from tests.post import later, twilio

__all__ = ["later", "twilio"]
AGREED = {"text_consent": True}


@pytest.fixture
def boss(dana):
    dana.user.role = Role.SUPERVISOR
    dana.user.save()
    return dana


def turn_on(actor):
    answered = automatic.turn_on(actor.site, actor=actor, now=timezone.now())
    queueing.settle()
    return answered


def wake_on(later, day):
    later(day=day, hour=2)
    run_night()
    later(day=day)


def purposes():
    return [message.purpose for message in Message.objects.filter(state="sent")]


def test_turning_it_on_answers_open_questions_and_the_night_answers_the_next(boss, now):
    first = enrol("A")
    run_night()
    assert (turn_on(boss), turn_on(boss), lane(first)) == (1, 0, "waiting")
    second = enrol("B", ends=None)
    assert (nights.dry_run(now)["handled"], run_night()["handled"]) == (1, 1)
    assert lane(second) == "waiting" and EarlyStart.objects.exists()

    automatic.turn_off(boss.site, actor=boss, now=now)
    enrol("C")
    assert run_night()["asked"] == 1 and not EarlyStart.objects.exists()


def test_only_its_own_supervisor_chooses_and_it_lapses_with_them(boss, luis, outsider, now):
    outsider.user.role = Role.SUPERVISOR
    for actor in (luis, outsider):
        with pytest.raises(Refusal):
            automatic.turn_on(boss.site, actor=actor, now=now)
    assert automatic.is_to_offer(boss.site)
    turn_on(boss)
    assert automatic.is_on(boss.site) and not automatic.is_to_offer(boss.site)
    User.objects.filter(pk=boss.user.pk).update(is_active=False)
    assert not automatic.is_on(boss.site) and automatic.is_to_offer(boss.site)


def test_a_silent_household_costs_no_click_until_it_is_time_to_call(later, twilio, boss):
    later(day=4)
    row = enrol(home=AGREED)
    turn_on(boss)
    for day in (4, 7, 11):
        wake_on(later, day)
        assert lane(row) == "waiting"
    wake_on(later, 13)
    assert asked(row).kind == "call_household"
    assert purposes() == ["ask", "remind", "last"]

    click(row, "noted", boss)
    wake_on(later, 14)
    assert lane(row) == "waiting"
    wake_on(later, 19)  # the 15th has passed, and the 31st can still be met
    assert lane(row) == "waiting" and purposes()[3:] == ["ask"]


def test_near_a_deadline_it_asks_at_once_and_leaves_a_call_or_filing_now(later, twilio, boss):
    later(day=14)
    unsigned, signed = enrol("A", home=AGREED), enrol("B", home=AGREED)
    paper(signed.household, "signed_form")
    turn_on(boss)
    run_night()
    later()
    assert purposes() == ["ask", "ask"]
    assert asked(unsigned).kind == "call_household" and "file_now" in asked(signed).choices


@pytest.mark.parametrize("day", [14, 15, 29])
def test_a_form_signed_after_a_last_minute_ask_is_offered_for_filing(day, later, twilio, boss):
    later(day=day)
    row = enrol(home=AGREED)
    turn_on(boss)
    run_night()
    later()
    paper(row.household, "signed_form", days_old=0, rework=True)
    later()
    if asked(row).kind == "call_household":
        click(row, "noted", boss)
    assert lane(row) == "needs_you" and "file_now" in asked(row).choices


def test_it_leaves_another_program_that_could_be_filed_now(boss):
    snap, heap = enrol(), enrol(program="liheap", ends=date(2027, 1, 8))
    paper(snap.household, "signed_form")
    turn_on(boss)
    run_night()
    assert lane(snap) == "waiting" and "file_now" in asked(heap).choices


def test_it_does_not_ask_over_a_flag_or_an_unread_reply(boss, now):
    rows = [enrol("A"), enrol("B")]
    enrol("A", "medicaid", date(2027, 11, 30), flag="Call first")
    nudges.nudge(enrol("B", "medicaid", date(2027, 11, 30)), "household_replied", "No", now)
    run_night()
    assert turn_on(boss) == 0 and [lane(row) for row in rows] == ["needs_you"] * 2


def test_it_does_not_overrule_an_undo_or_work_it_now(boss, now):
    undone, resumed = enrol("A"), enrol("B")
    turn_on(boss)
    run_night()
    undo(undone.decisions.get().pk, actor=boss, now=now)
    click(resumed, "resume", boss)
    run_night()
    assert [lane(undone), lane(resumed)] == ["needs_you"] * 2


def test_with_no_deadline_it_gives_up_after_the_call(later, boss):
    row = enrol(ends=None)
    turn_on(boss)
    for day in (9, 16, 21, 25):
        wake_on(later, day)
    assert asked(row).kind == "date_unknown"
    assert Decision.objects.filter(choice="ask_household").count() == 2


def test_undoing_a_click_takes_back_the_asking_and_the_call_that_it_led_to(later, twilio, boss):
    later(day=29)
    row = enrol(ends=date(2026, 12, 31), home=AGREED)
    turn_on(boss)
    run_night()
    rescue = click(row, "rescue", boss)
    assert asked(row).kind == "call_household"
    undo(rescue.pk, actor=boss, now=timezone.now())
    later()
    assert asked(row).kind == "dropped" and "ask" not in purposes() and not row.nudges.exists()


def test_the_early_start_waits_for_a_flag_on_another_program(later, twilio, boss):
    for code in "AB":
        enrol(code, ends=date(2027, 2, 28), home=AGREED)
    enrol("B", "medicaid", date(2027, 11, 30), flag="Call first")
    turn_on(boss)
    later(day=14), later()
    assert [message.household.code for message in Message.objects.all()] == ["A"]


def to_call(row):
    return bool(calls.why_due([row.household_id], timezone.localdate()))


def test_a_visit_after_the_deadline_does_not_keep_the_case_from_a_person(later, boss, now):
    row = enrol()
    turn_on(boss)
    run_night()
    call_outcomes.record(row.household, "visit", on=date(2027, 2, 10), actor=boss, now=now)
    wake_on(later, 14)
    assert to_call(row) and case(row).last_answer.choice == "book_visit"


def test_a_call_before_a_shut_off_notice_does_not_stand_for_one_about_it(later, boss, now):
    snap, heap = enrol(), enrol(program="liheap", ends=date(2027, 10, 31))
    turn_on(boss)
    run_night()
    call_outcomes.record(snap.household, "spoke", actor=boss, now=now)
    later(day=11)
    letter(heap, "shutoff", due="2027-01-15")
    assert to_call(heap) and heap.household.enrollments.get(calls.is_due(date(2027, 1, 11))) == heap
    call_outcomes.record(snap.household, "spoke", actor=boss, now=timezone.now())
    wake_on(later, 13)
    assert not to_call(heap)


def test_the_day_after_benefits_stop_is_a_persons(later, boss):
    row = enrol()
    click(row, "filed_themselves", boss)
    turn_on(boss)
    later(day=25)
    letter(row, "missed_interview")
    assert lane(row) == "waiting"
    wake_on(later, 29)
    click(row, "noted", boss)
    wake_on(later, 32)
    assert asked(row).kind == "interview_missed"
