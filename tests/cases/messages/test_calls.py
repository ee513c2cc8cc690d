"""SNAP that ends in January is to be filed by Friday the 15th. No texting is set up."""

from datetime import date

import pytest
from django.urls import reverse
from django.utils import timezone

from cases.decisions import call_outcomes, undoing
from cases.decisions.answering import Outdated
from cases.ledger import edits, watchdog
from cases.ledger.actors import Actor
from cases.ledger.doubts import Unsure
from cases.lib.refusal import Refusal
from cases.messages import calls, letters
from cases.models import Contact, Enrollment, Role, User
from cases.office.planning import week
from tests import cast
from tests.post import ask


def due():
    """Why each household is to be called today. The board's query must agree with the page's."""
    today = timezone.localdate()
    why = calls.why_due(set(Enrollment.objects.values_list("household", flat=True)), today)
    assert {row.household_id for row in Enrollment.objects.filter(calls.is_due(today))} == set(why)
    return list(why.values())


def log(row, outcome, actor, **more):
    return call_outcomes.record(row.household, outcome, actor=actor, now=timezone.now(), **more)


def undo(contact, actor):
    call_outcomes.undo(contact.pk, actor=actor, now=timezone.now())


def page_of(row):
    [call] = calls.calls_to([row.household_id], timezone.localdate())
    return call


def days_called(later, row, outcome, actor, days):
    called = []
    for day in days:
        later(day=day)
        if due():
            called.append(day)
            log(row, outcome, actor)
    return called


@pytest.fixture
def rosa(later, dana):
    later(day=4)
    return ask(dana, home={"text_consent": None})


def test_a_call_waits_in_sight_until_it_is_needed_and_one_is_enough(later, rosa, dana):
    assert (due(), cast.lane(rosa)) == ([], "waiting")
    assert list(calls.households_to_call(dana)) == [rosa.household_id]
    assert page_of(rosa).plan.on == date(2027, 1, 8)
    assert days_called(later, rosa, "spoke", dana, [7, 8, 13, 15]) == [8]


@pytest.mark.parametrize("day", [8, 13])
def test_an_answer_that_makes_a_call_needless_ends_it_at_once(later, rosa, dana, day):
    later(day=day)
    assert due()
    cast.click(rosa, "filed_themselves", dana)
    assert (due(), cast.lane(rosa)) == ([], "waiting")


def test_an_unanswered_call_comes_back_twice_and_stays_listed(later, rosa, dana):
    assert days_called(later, rosa, "no_answer", dana, [8, 11, 12, 13, 14, 15]) == [8, 12, 14]
    assert page_of(rosa).plan.why == "No answer to 3 calls"


def test_a_message_that_was_left_is_given_until_the_next_deadline(later, rosa, dana):
    days = [8, 12, 14, 15, 19, 22, 25, 27, 28]
    assert days_called(later, rosa, "voicemail", dana, days) == [8, 22]


def test_a_request_for_a_call_outlasts_no_answer_and_a_wrong_number(later, dana):
    later(day=14)
    row = cast.enrol(ends=date(2027, 9, 30))
    for _ in range(2):
        calls.ask_for_call(row.household, "They asked for help", timezone.now())
    assert (due(), row.nudges.count()) == (["They asked for help."], 1)
    log(row, "voicemail", dana)
    with pytest.raises(Outdated, match="already logged"):
        log(row, "no_answer", dana)
    assert (due(), cast.asked(row)) == ([], None)
    assert watchdog.findings(Enrollment.objects.all(), timezone.localdate()) == {}
    assert days_called(later, row, "wrong_number", dana, [18, 19]) == [19]  # the 18th is closed
    assert due() == ["There is no number to call. They asked for help."]
    log(row, "no_way", dana)
    assert due() == []
    assert list(calls.households_to_call(dana)) == [row.household_id]
    row.household.phone = "+16145550199"
    edits.save(row.household, ["phone"], actor=dana, now=timezone.now())
    assert due() == ["They asked for help."]
    log(row, "spoke", dana)
    assert not calls.households_to_call(dana)


def test_a_letter_goes_first_where_there_is_an_address_and_time(later, rosa, dana, signed_in):
    homeless = ask(dana, "HOMELESS", home={"address": ""})
    with pytest.raises(Refusal, match="no address"):
        log(homeless, "mailed", dana)
    ids, now = letters.to_write(dana, timezone.localdate()), timezone.now()
    assert ids == [rosa.household_id] and letters.to_write(dana, date(2027, 1, 6)) == []
    assert letters.mark_mailed(ids, actor=dana, now=now) == []  # it is not printed yet
    signed_in.force_login(dana.user)
    assert signed_in.get(reverse("letters_to_all") + "?to_mail").content.startswith(b"%PDF")
    for _ in range(2):
        signed_in.post(reverse("letters_mailed"), {"households": ids[0]})
    assert letters.to_write(dana, now.date()) == []
    later(day=8)
    assert (len(due()), page_of(rosa).plan.on) == (1, date(2027, 1, 11))
    signed_in.force_login(dana.user)
    signed_in.post(reverse("letters_not_mailed"), {"contacts": Contact.objects.get().pk})
    assert len(due()) == 2


def test_a_visit_pauses_calls_until_its_day(later, rosa, dana):
    later(day=8)
    seen = call_outcomes.version(page_of(rosa))
    with pytest.raises(Unsure, match="after their deadline, Fri Jan 15"):
        log(rosa, "visit", dana, on=date(2027, 1, 19), seen=seen)
    with pytest.raises(Refusal, match="check the month and the year"):
        log(rosa, "visit", dana, on=date(2028, 1, 12), seen=seen)
    undoing.undo(
        log(rosa, "visit", dana, on=date(2027, 1, 11)).answers.get().pk,
        actor=dana,
        now=timezone.now(),
    )
    visit = log(rosa, "visit", dana, on=date(2027, 1, 14))
    plan = week.plan(dana, None, date(2027, 1, 14), timezone.localdate())
    assert [(day.on.day, day.visits) for day in plan if day.visits] == [(14, [visit])]
    later(day=13)
    assert (due(), cast.lane(rosa)) == ([], "waiting")
    later(day=14)
    assert (due(), cast.lane(rosa)) == (["Their visit is today."], "needs_you")


def test_she_ticks_the_programs_that_it_is_true_of_and_can_undo_it(later, rosa, dana, luis):
    medicaid, quiet = (
        cast.enrol(program="medicaid"),
        cast.enrol("HL-004", "liheap", date(2027, 10, 31)),
    )
    later(day=8)
    volunteer = Actor.of(User.objects.create_user("val", role=Role.VOLUNTEER))
    seen = call_outcomes.version(page_of(rosa))
    for actor, ticked, why in (
        (volunteer, [rosa.pk], "caseworker role"),
        (dana, [], "Tick which"),
        (dana, [quiet.pk], "not a choice"),
    ):
        with pytest.raises(Refusal, match=why):
            log(rosa, "sent", actor, cases=ticked)
    sent = log(rosa, "sent", dana, cases=[rosa.pk], seen=seen, agreed=True)
    assert (rosa.filings.count(), medicaid.filings.count(), due()) == (1, 0, [])
    with pytest.raises(Outdated, match="Dana, Jan 8 at 10:00 AM: They already sent it: SNAP"):
        log(rosa, "no_answer", luis, seen=seen)
    with pytest.raises(Refusal, match="caseworker role"):
        undo(sent, volunteer)
    undo(sent, dana)
    assert (rosa.filings.count(), page_of(rosa).household.text_consent) == (0, None)
    assert due() == ["No message can go. Texting is not set up."]


def test_a_renewal_is_estimated_unless_she_types_its_end(rosa, dana):
    medicaid = cast.enrol(program="medicaid")
    both = {"cases": [rosa.pk, medicaid.pk], "seen": call_outcomes.version(page_of(rosa))}
    with pytest.raises(Unsure):
        log(rosa, "renewed", dana, ends={medicaid.pk: date(2031, 1, 31)}, **both)
    assert not Contact.objects.exists()
    renewed = log(rosa, "renewed", dana, ends={medicaid.pk: date(2028, 1, 31)}, **both)
    rows = Enrollment.objects.order_by("pk").values_list("cycle", "ends_estimated")
    assert list(rows) == [(2, True), (2, False)] and not calls.households_to_call(dana)
    undo(renewed, dana)
    assert list(rows.all()) == [(1, False), (1, False)] and calls.households_to_call(dana)


@pytest.mark.parametrize(("failed", "then"), [("no_answer", "spoke"), ("wrong_number", "mailed")])
def test_a_call_that_fails_on_the_last_day_stays_on_the_board(later, rosa, dana, failed, then):
    later(day=15)
    log(rosa, failed, dana)
    assert len(due()) == 1
    log(rosa, then, dana)
    assert due() == []
