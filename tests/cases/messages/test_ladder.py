from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from cases.messages import contacts, ladder
from cases.models import Chase, Document, EarlyStart, Message, Site
from tests import cast
from tests.post import ask

AGREED = {"text_consent": True}


def live_through(later, days):
    for day in days:
        later(day=day), later()


def sent():
    left = Message.objects.filter(state="sent")
    return [(timezone.localdate(x.sent_at).strftime("%b %d"), x.purpose) for x in left]


@pytest.fixture
def asked_early(later, twilio, dana):
    """On Monday the 4th, for SNAP that must be filed by Friday the 15th."""
    later(day=4)
    row = ask(dana)
    later()
    return row


def test_ask_remind_last_reminder_then_call(later, asked_early):
    live_through(later, range(5, 13))
    assert cast.asked(asked_early).kind != "call_household"
    live_through(later, range(13, 22))
    assert sent() == [("Jan 04", "ask"), ("Jan 07", "remind"), ("Jan 11", "last")]
    assert cast.asked(asked_early).kind == "call_household"
    assert asked_early.nudges.count() == 1


def test_after_days_switched_off_only_the_latest_step_is_sent(later, asked_early):
    live_through(later, [12])
    assert sent() == [("Jan 04", "ask"), ("Jan 12", "last")]


def test_a_reminder_left_in_the_outbox_gives_way_to_the_call(later, asked_early):
    later(day=7)
    live_through(later, [18])
    assert sent() == [("Jan 04", "ask")]
    assert cast.asked(asked_early).kind == "call_household"


def test_a_request_that_never_left_is_not_called_a_reminder(later, twilio, dana):
    ask(dana)
    live_through(later, [11])
    assert sent() == [("Jan 11", "ask")]


def test_a_proof_that_arrives_after_a_reminder_was_queued_stops_it(later, asked_early):
    later(day=7)
    assert Message.objects.filter(state="queued", purpose="remind").exists()
    cast.complete(asked_early)
    later()
    live_through(later, range(8, 16))
    assert sent() == [("Jan 04", "ask")] and not asked_early.nudges.exists()


def test_a_reminder_lists_only_what_is_still_missing(later, twilio, asked_early):
    later(day=7)
    cast.paper(asked_early.household, "pay_stub")
    later()
    assert "signature" in twilio.bodies[1] and "pay stubs" not in twilio.bodies[1]


def test_a_reminder_waits_while_their_photo_is_unchecked(later, twilio, asked_early):
    later(day=7)
    cast.paper(asked_early.household, "pay_stub")
    Document.objects.update(confirmed=False)
    later(), later(120)
    assert len(twilio.sent) == 1


@pytest.mark.parametrize("choice", ["filed_themselves", "moved_away"])
def test_reminders_stop_when_nothing_is_owed(later, asked_early, dana, choice):
    cast.click(asked_early, choice, dana)
    live_through(later, range(5, 15))
    assert len(sent()) == 1 and Chase.objects.get().check_on is None


def test_the_call_card_gives_way_to_the_packet_when_the_papers_come(later, asked_early):
    later(day=13)
    cast.complete(asked_early)
    later(1)
    assert cast.lane(asked_early) == "ready"


def test_the_call_card_never_covers_a_packet_that_is_ready(later, asked_early, dana):
    cast.paper(asked_early.household, "signed_form")
    cast.click(asked_early, "resume", dana)
    cast.click(asked_early, "file_now", dana)
    later(day=13)
    assert cast.lane(asked_early) == "ready"


def test_a_call_that_reaches_them_lowers_the_card(later, asked_early, dana):
    later(day=13)
    contacts.log_contact(asked_early.household, "spoke", actor=dana, now=timezone.now())
    assert cast.asked(asked_early).kind != "call_household" and not Chase.objects.get().call


def test_marking_the_card_done_takes_them_off_the_call_list(later, asked_early, dana):
    later(day=13)
    assert Chase.objects.get().call
    cast.click(asked_early, "noted", dana)
    assert not Chase.objects.get().call


def test_at_most_five_texts_a_renewal_however_often_they_are_asked(later, asked_early, dana):
    for _ in range(6):
        cast.click(asked_early, "resume", dana)
        cast.click(asked_early, "ask_household", dana)
        later()
    assert len(sent()) == 5
    assert "5 texts" in Chase.objects.last().call


def test_it_can_start_as_early_as_coming_up(later, twilio, dana):
    row = cast.enrol(ends=date(2027, 2, 28), home=AGREED)
    live_through(later, [15])
    assert not twilio.sent
    cast.click(row, "ask_about_letter", dana)
    later()
    assert "Have you renewed" in twilio.bodies[0]
    live_through(later, range(32, 44))
    assert [purpose for _, purpose in sent()] == ["ask", "remind", "last"]
    assert "pay stubs" in twilio.bodies[1]


def test_an_office_can_start_it_without_a_click(later, twilio, dana, outsider):
    cast.enrol(ends=date(2027, 2, 28), home=AGREED)
    cast.enrol(ends=date(2027, 2, 28), home=AGREED, site=outsider.site)
    EarlyStart.objects.create(site=dana.site)
    live_through(later, range(12, 18))
    assert sent() == [("Jan 14", "ask")]


@pytest.mark.parametrize(("interview", "reminded"), [(13, "Jan 12"), (25, "Jan 22")])
def test_one_interview_reminder_on_the_weekday_before(later, twilio, dana, interview, reminded):
    row = cast.complete(cast.enrol(home=AGREED))
    cast.run_night()
    cast.click(row, "filed", dana)
    cast.click(row, "interview_scheduled", dana, interview_on=f"2027-01-{interview}")
    live_through(later, range(interview - 4, interview + 2))
    assert sent() == [(reminded, "interview")]
    assert f"January {interview}." in twilio.bodies[0]


def test_a_round_costs_the_same_however_many_cases_are_quiet(later, asked_early):
    def queries(day):
        later(day=day)
        Chase.objects.update(check_on=timezone.localdate())
        EarlyStart.objects.update(checked_on=None)
        with CaptureQueriesContext(connection) as made:
            ladder.climb(timezone.now())
        return len(made)

    EarlyStart.objects.create(site=Site.first())
    few = queries(5)
    for number in range(30):
        cast.enrol(f"Q-{number}", "medicaid", date(2027, 11, 30))
    assert queries(6) == few
