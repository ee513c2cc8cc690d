from datetime import date

import pytest
from django.utils import timezone

from cases.decisions import automatic
from cases.messages import asking, composing, consent
from cases.messages.owed import owed_by
from cases.messages.phrases import NEEDED, PHRASES
from cases.messages.their_word import hear
from cases.models import Agency, Chase, Message, Role, Site, Wording
from tests import cast
from tests.post import ask

AGREED = {"text_consent": True}


def first_message(row, channel="sms"):
    now = timezone.now()
    return composing.request(row.household, owed_by(row.household, now), "ask", channel, now)


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_first_text_says_how_to_renew_in_three_parts(now, db, settings, language):
    settings.CASEBOARD_URL = "https://pantry.example.org"
    row = cast.enrol(home={"language": language})
    Agency.objects.create(site=Site.first(), program="snap", name="JFS", phone="+16145550199")
    text = first_message(row)
    assert all(x in text for x in ("benefits.ohio.gov", "(614) 555-0199", "/h/"))
    assert len(text) <= 3 * 153


@pytest.mark.parametrize(
    ("program", "ends", "digits"),
    [
        ("snap", date(2027, 1, 31), "1234"),
        ("snap", date(2026, 12, 31), "12345"),
        ("medicaid", date(2027, 1, 31), "123"),
    ],
)
def test_it_offers_only_the_digits_that_can_apply(now, db, program, ends, digits):
    lines = first_message(cast.enrol(program=program, ends=ends)).splitlines()
    assert "".join(line[0] for line in lines if line[0].isdigit()) == digits


def test_an_address_that_names_a_program_waits_for_their_yes(now, dana):
    row = cast.enrol(program="liheap", ends=date(2027, 1, 19))
    assert "energy" not in first_message(row)
    consent.record(row.household, may_name=True, actor=dana, now=now)
    assert "energyhelp.ohio.gov" in first_message(row)


def test_each_medium_asks_in_a_way_that_it_can_be_answered(now, db):
    Site.objects.filter(pk=Site.first().pk).update(phone="+16145550100")
    row = cast.enrol()
    owed = owed_by(row.household, now)
    said = {
        "Call (614) 555-0100 to tell us": first_message(row, "email"),
        "Please reply to tell us": first_message(row, ""),
        "• Your signature": " ".join(composing.letter(row.household, owed, now).paragraphs),
        "may I speak with Rosa": " ".join(composing.script(row.household, owed)),
    }
    for own, text in said.items():
        assert own in text and "Have you renewed your benefits?" in text and "1 I sent" not in text


def test_once_we_hold_their_signature_it_lists_what_is_missing(now, db):
    row = cast.enrol()
    cast.paper(row.household, "signed_form")
    text = first_message(row)
    assert "- pay stubs" in text and "renewed" not in text and "1 I sent" not in text


def test_an_office_keeps_its_own_request_and_its_own_language(now, db):
    own = {name: f"[fr] {PHRASES[name]}" for name in NEEDED}
    Wording.objects.create(site=Site.first(), language="fr", phrases=own)
    Wording.objects.create(site=Site.first(), language="en", phrases={"ask": "Hi! Bring us:"})
    french = first_message(cast.enrol("F", home={"language": "fr"}))
    assert all("[fr]" in line for line in french.splitlines())
    assert first_message(cast.enrol()).startswith("Hi! Bring us:\n- your signature")


def say(row, said, **more):
    now = timezone.now()
    heard = hear(row.household, said, via="text", now=now, **more)
    asking.after_word(row.household, said, heard, now)


def test_each_word_gets_one_text_that_asks_for_what_comes_next(later, twilio, dana):
    row = ask(dana)
    later()
    for said, more, answer in [
        ("help", {}, "We will call you.\nWe need:\n- your signature"),
        ("interview", {}, "What day is the interview?"),
        ("interview", {"on": date(2027, 1, 20)}, "down for Wednesday, January 20"),
        ("letter", {}, "a photo of each page"),
        ("sent", {}, "Tell us when a letter comes"),
    ]:
        for _ in range(2):
            say(row, said, **more), later()
        assert answer in twilio.bodies[-1]
    say(row, "loaded"), later()  # too early to count, so a person reads it
    assert len(twilio.sent) == 6


def test_no_reminder_follows_a_form_that_they_say_they_sent(later, twilio, dana):
    row = ask(dana)
    later(), say(row, "sent"), later()
    later(day=11), later()
    assert [x.purpose for x in Message.objects.filter(state="sent")] == ["ask", "thanks"]


@pytest.fixture
def on(dana, now):
    dana.user.role = Role.SUPERVISOR
    dana.user.save()
    automatic.turn_on(dana.site, actor=dana, now=now)


def night_of(later, day):
    later(day=day, hour=2)
    cast.run_night()


def filed(dana, **home):
    row = cast.complete(cast.enrol(home=AGREED | home))
    cast.run_night()
    cast.click(row, "filed", dana)
    return row


def test_the_outcome_is_asked_before_each_time_that_the_case_comes_back(on, later, twilio, dana):
    row = filed(dana)
    night_of(later, 18), later(day=18)
    assert "a day for your interview?" in twilio.bodies[-1] and cast.lane(row) == "waiting"

    cast.click(row, "interview_scheduled", dana, interview_on="2027-01-19")
    night_of(later, 19), later(day=19)
    assert "happen" not in twilio.bodies[-1]
    later(day=19, hour=17)
    assert "Did your interview happen?\nReply YES or NO." in twilio.bodies[-1]
    night_of(later, 20)
    assert cast.lane(row) == "waiting"
    night_of(later, 22)
    assert cast.asked(row).kind == "interview_held"

    cast.click(row, "interview_done", dana)
    night_of(later, 32), later(day=32)
    assert "Did your card load" in twilio.bodies[-1] and "5 My card" in twilio.bodies[-1]
    assert cast.lane(row) == "waiting"
    night_of(later, 35)
    assert cast.asked(row).kind == "agency_silent"
    assert Message.objects.filter(purpose="check_in").count() == 3


def test_a_question_about_the_outcome_never_becomes_a_call(on, later, twilio, dana):
    row = filed(dana)
    night_of(later, 18)
    consent.record(row.household, texts=False, actor=dana, now=timezone.now())
    later(day=18)
    assert Message.objects.get().state == "cancelled"
    assert not (Chase.objects.exists() or row.nudges.exists())


def test_a_case_that_came_overdue_is_asked_once_and_stays_in_sight(on, later, twilio):
    ends = {"A": date(2026, 12, 31), "B": date(2026, 10, 31)}
    rows = [cast.enrol(code, ends=day, home=AGREED) for code, day in ends.items()]
    for day in (9, 12):
        night_of(later, day), later(day=day)
    assert ["Have you renewed" in text for text in twilio.bodies] == [True, False]
    assert "Did your card load" in twilio.bodies[1]
    assert [cast.asked(row).kind for row in rows] == ["dropped", "lapsed"]


def test_one_who_filed_alone_is_asked_about_the_interview_with_no_card(on, later, twilio, dana):
    row = cast.enrol(home=AGREED)
    cast.click(row, "filed_themselves", dana)
    night_of(later, 18), later(day=18)
    assert "a day for your interview?" in twilio.bodies[-1] and cast.lane(row) == "waiting"


def test_it_asks_about_what_is_due_first(morning):
    row = cast.enrol(starts=date(2026, 8, 1), ends=date(2027, 7, 31))
    cast.enrol(program="liheap", ends=date(2027, 2, 5))
    morning("2027-01-25")
    owed = owed_by(row.household, timezone.now())
    assert (len(owed.programs), owed.ways.question) == (2, "have_reported")
