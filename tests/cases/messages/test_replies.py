from datetime import date

import pytest

from caseboard.demo import papers
from cases.lib.refusal import Refusal
from cases.messages import consent, replies
from cases.models import AuditEntry, Chase, Document, Household, Poll, Reply
from tests import carriers, cast
from tests.post import PHONE, ask

LETTER = papers.benefit_letter("Rosa Vega", date(2027, 1, 4), 900)


def consents():
    return list(Household.objects.order_by("pk").values_list("text_consent", flat=True))


def test_a_reply_lands_on_the_timeline_once_and_raises_the_card(later, twilio, dana):
    row = ask(dana)
    later()
    twilio.receive(PHONE, "I lost my job\x00")
    later(), later()
    assert AuditEntry.objects.get(action="reply").text == "Texted “I lost my job”"
    assert cast.asked(row).kind == "household_replied" and Chase.objects.get().reached
    cast.click(row, "noted", dana)
    assert cast.lane(row) == "waiting"


def test_a_reply_raises_a_quiet_case(later, twilio):
    row = cast.enrol(ends=date(2027, 11, 30), program="medicaid")
    twilio.receive(PHONE, "Yes")
    later()
    assert cast.lane(row) == "needs_you" and consents() == [None]


def test_every_page_of_a_long_absence_is_read_in_order(later, twilio):
    cast.enrol(home={"text_consent": True})
    later()
    twilio.page_size = 2
    for body in ("STOP", "one", "two", "three", "START"):
        twilio.receive(PHONE, body)
    later(day=20)
    assert Reply.objects.count() == 5 and consents() == [True]


@pytest.mark.parametrize("word", [" stop. ", "ALTO", "No más"])
def test_stop_from_a_shared_phone_stops_both(later, twilio, dana, word):
    ask(dana), ask(dana, "HL-005")
    twilio.receive(PHONE, word)
    later()
    assert not twilio.sent and consents() == [False, False]
    assert not Reply.objects.filter(in_tray=True).exists()


def test_a_sentence_with_stop_in_it_is_a_reply(later, twilio, dana):
    row = ask(dana)
    twilio.receive(PHONE, "Can I stop by tomorrow?")
    later()
    assert consents() == [True] and cast.asked(row).kind == "household_replied"


def test_the_providers_unsubscribed_error_counts_as_stop(later, twilio, dana):
    ask(dana), ask(dana, "HL-005")
    twilio.blocked.add(PHONE)
    assert later() == {"failed": 1, "cancelled": 1}
    assert consents() == [False, False]


def test_neither_an_import_nor_a_click_overrides_stop(later, twilio, dana, now):
    twilio.receive(PHONE, "STOP")
    later()
    row = ask(dana)
    later()
    assert not twilio.sent and Chase.objects.get().call == "They replied STOP"
    with pytest.raises(Refusal, match="text START"):
        consent.record(row.household, texts=True, actor=dana, now=now)


@pytest.mark.parametrize("word", ["START", "yes", "Comenzar"])
def test_start_restores_only_those_who_had_agreed(later, twilio, word):
    cast.enrol(home={"text_consent": True}), cast.enrol("HL-005")
    twilio.receive(PHONE, "STOP")
    later()
    twilio.receive(PHONE, word)
    later()
    assert consents() == [True, False] and not consent.has_stopped(PHONE)


@pytest.mark.parametrize(("word", "answer"), [("Help?", "reminders"), ("Ayuda", "recordatorios")])
def test_help_is_answered_once_a_day_and_raises_the_card(later, twilio, word, answer):
    row = cast.enrol()
    twilio.receive(PHONE, word), twilio.receive(PHONE, word)
    later()
    [body] = twilio.bodies
    assert answer in body and cast.asked(row).kind == "household_replied"


def test_a_shared_number_goes_to_the_tray_until_a_person_picks(later, twilio, dana, now):
    first, second = cast.enrol(), cast.enrol("HL-005")
    twilio.receive(PHONE, "Here it is", [LETTER])
    later()
    reply = Reply.objects.get(in_tray=True)
    assert not Document.objects.exists() and not first.nudges.exists()
    replies.assign(reply, second.household, actor=dana, now=now)
    later()
    assert Document.objects.get().household == second.household and second.nudges.exists()
    with pytest.raises(Refusal, match="already"):
        replies.assign(reply, first.household, actor=dana, now=now)


def test_a_dismissed_text_is_forgotten_and_does_not_come_back(later, twilio, dana, now):
    twilio.receive("+16145550188", "Wrong number")
    later()
    replies.dismiss(Reply.objects.get(in_tray=True), actor=dana, now=now)
    later()
    assert list(Reply.objects.values_list("phone", "body", "in_tray")) == [("", "", False)]


def test_a_photo_is_filed_unconfirmed(later, twilio):
    row = cast.enrol()
    twilio.receive(PHONE, photos=[LETTER])
    later(), later()
    assert not row.household.documents.get().confirmed


def test_a_photo_that_cannot_be_used_raises_the_card(later, twilio):
    row = cast.enrol()
    twilio.receive(PHONE, photos=[b"\xff\xd8\xff cut short", LETTER])
    later()
    assert "cannot be used" in cast.asked(row).question and Document.objects.count() == 1


def test_a_redirect_to_another_host_is_not_followed(later, twilio):
    row = cast.enrol()
    with carriers.Twilio() as elsewhere:
        twilio.media_host = elsewhere.url
        twilio.receive(PHONE, photos=[LETTER])
        later()
    assert not elsewhere.requests and "not kept at Twilio" in cast.asked(row).question


def test_a_poll_that_fails_says_why_and_loses_nothing(later, twilio, settings):
    twilio.receive(PHONE, "Hello")
    settings.TWILIO_AUTH_TOKEN = "mistyped"
    later(), later(day=12)
    assert "TWILIO_AUTH_TOKEN" in Poll.objects.get().problem
    settings.TWILIO_AUTH_TOKEN = carriers.TOKEN
    later()
    assert Reply.objects.count() == 1 and not Poll.objects.get().problem
