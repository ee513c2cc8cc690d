from datetime import date

import pytest
from django.utils import timezone, translation

from cases.decisions.undoing import undo
from cases.lib.refusal import Refusal
from cases.messages import consent, contacts, outcomes
from cases.messages.owed import owed_by
from cases.messages.phrases import PHRASES
from cases.models import Chase, Household, Message, Site
from cases.rules.names import NEEDS
from tests import cast
from tests.post import PHONE, ask


def take_back(row, actor):
    undo(cast.case(row).last_answer.pk, actor=actor, now=timezone.now())


def test_one_text_covers_every_program_and_names_none(later, twilio, dana):
    Site.objects.update(name="Harbor Light", address="4 Dock St", phone="+16145550100")
    energy = cast.enrol("HL-004", "liheap", date(2027, 1, 19), home={"text_consent": True})
    snap = ask(dana)
    assert not later(9)
    later(2)
    assert [text["to"] for text in twilio.sent] == [PHONE]
    assert twilio.bodies[0].splitlines() == [
        "Harbor Light: Hello Rosa. Have you renewed your benefits? "
        "If not, please do it by Friday, January 15.",
        "Online: benefits.ohio.gov",
        "Or call the number on the agency's letter.",
        "Reply with a number:",
        "1 I sent it",
        "2 I need help",
        "3 I got a letter",
        "4 I have an interview (add the day)",
        "Reply STOP to stop texts.",
    ]
    assert cast.lane(snap) == cast.lane(energy) == "waiting"
    later(day=11), later()
    assert twilio.bodies[1].splitlines() == [
        "Harbor Light: Last reminder, Rosa. To keep your benefits, we still need:",
        "- your signature on the form",
        "- pay stubs for the last 4 weeks, or other proof of income",
        "- your latest gas or electric bill",
        "By Friday, January 15, please.",
        "Please come to 4 Dock St, and bring any papers.",
        "Reply with a number:",
        "1 I sent it",
        "2 I need help",
        "Questions? Call (614) 555-0100.",
        "Reply STOP to stop texts.",
    ]


def test_what_is_owed_lists_a_shared_paper_once_with_its_earliest_date(now, db):
    cast.enrol("HL-004", "liheap", date(2027, 1, 19))
    cast.enrol("HL-004", "medicaid", date(2027, 9, 30))
    items = owed_by(cast.enrol().household, now).items
    assert [(x.need, x.due.day, x.programs, x.photo) for x in items] == [
        ("signed_form", 15, ("HEAP", "SNAP"), False),
        ("income", 15, ("HEAP", "SNAP"), True),
        ("utility_bill", 19, ("HEAP",), True),
    ]


def test_whatever_a_letter_can_ask_for_has_a_phrase():
    assert {f"need_{need}" for need in NEEDS} <= PHRASES.keys()


def test_a_lapsed_case_owes_nothing(now, db):
    assert not owed_by(cast.enrol(ends=date(2026, 9, 30)).household, now).items


def test_a_program_is_named_once_they_agree(later, twilio, dana, now):
    consent.record(ask(dana).household, may_name=True, actor=dana, now=now)
    later()
    assert "your SNAP benefits" in twilio.bodies[0]


def test_with_a_public_address_it_carries_their_link(later, twilio, dana, settings):
    settings.CASEBOARD_URL = "https://pantry.example.org"
    row = ask(dana)
    later()
    assert f"{settings.CASEBOARD_URL}/h/{row.household.links.get().token}/" in twilio.bodies[0]
    assert row.case_number not in twilio.bodies[0]


@pytest.mark.parametrize("typed", ["es", "Spanish", "es-MX"])
def test_spanish_throughout_whoever_is_signed_in(later, twilio, dana, typed):
    with translation.override("fr"):
        ask(dana, home={"language": typed})
        later()
    assert "Hola, Rosa" in twilio.bodies[0] and "viernes 15 de enero" in twilio.bodies[0]
    assert "Responda ALTO" in twilio.bodies[0]


@pytest.mark.parametrize(
    ("home", "why"),
    [
        ({"text_consent": None}, "No consent to texts is recorded"),
        ({"text_consent": False}, "They said no to texts"),
        ({"phone": ""}, "There is no phone number"),
        ({"language": "so"}, "They speak Somali"),
        ({"language": "../klingon"}, "They speak Klingon"),
    ],
)
def test_no_text_but_a_call_task(later, twilio, dana, home, why):
    row = ask(dana, home=home)
    later()
    chase = Chase.objects.get()
    assert not twilio.sent and chase.call.startswith(why) and not chase.reached
    assert cast.lane(row) == "waiting"


def test_with_nothing_set_up_the_card_waits_until_someone_reaches_them(later, dana, now):
    row = ask(dana)
    later()
    assert cast.lane(row) == "waiting" and not Message.objects.exists()
    contacts.log_contact(row.household, "no_answer", actor=dana, now=now)
    assert Chase.objects.filter(reached=False, call="Texting is not set up").exists()
    contacts.log_contact(row.household, "spoke", actor=dana, now=now)
    assert Chase.objects.filter(reached=True, call="").exists()
    with pytest.raises(Refusal, match="left the office"):
        take_back(row, dana)


def test_consent_given_later_lets_the_request_go(later, twilio, dana, now):
    row = ask(dana, home={"text_consent": None})
    consent.record(row.household, texts=True, actor=dana, now=now)
    later(1), later(), later()
    assert len(twilio.sent) == 1 and not Chase.objects.get().call


def test_consent_taken_back_in_the_ten_minutes_stops_it(later, twilio, dana, now):
    consent.record(ask(dana).household, texts=False, actor=dana, now=now)
    later()
    assert not twilio.sent and Chase.objects.get().call == "They said no to texts"


def test_it_goes_to_the_number_that_they_have_when_it_leaves(later, twilio, dana):
    ask(dana)
    Household.objects.update(phone="+16145550199")
    later()
    assert twilio.sent[0]["to"] == "+16145550199"


def test_email_needs_consent_too(later, smtp, dana, now):
    row = ask(dana, home={"email": "rosa@example.org", "text_consent": None})
    later()
    assert not smtp.received
    consent.record(row.household, email=True, actor=dana, now=now)
    later(1), later()
    [email] = smtp.received
    assert email["To"] == "rosa@example.org" and "Have you renewed" in email.get_content()


def test_undo_in_ten_minutes_sends_nothing(later, twilio, dana):
    row = ask(dana)
    take_back(row, dana)
    later(), later(day=11), later()
    assert not twilio.sent and cast.lane(row) == "needs_you"


def test_undo_is_refused_once_the_text_has_left(later, twilio, dana):
    row = ask(dana)
    later()
    with pytest.raises(Refusal, match="left the office"):
        take_back(row, dana)


def test_undoing_a_second_click_keeps_the_first_ones_message(later, twilio, dana):
    ask(dana)
    energy = ask(dana, "HL-004", "liheap", date(2027, 1, 19))
    take_back(energy, dana)
    later()
    [chase] = Message.objects.get(state="sent").chases.all()
    assert chase.enrollment.program == "snap"


def test_a_message_held_back_leaves_them_on_the_call_list(later, twilio, dana, now):
    ask(dana)
    outcomes.hold_back(Message.objects.get(), actor=dana, now=now)
    later(), later(day=9)
    assert not twilio.sent and Chase.objects.get().call == "Dana held the message back"


def test_a_request_at_2_am_leaves_in_the_morning(later, twilio, dana):
    later(day=8, hour=2)
    ask(dana)
    later(), later(day=8, hour=7)
    assert not twilio.sent
    later(day=8, hour=8)
    assert len(twilio.sent) == 1


def test_the_cap_holds_the_rest_for_tomorrow(later, twilio, dana, settings):
    settings.CASEBOARD_TEXTS_A_DAY = 2
    for number in range(3):
        ask(dana, f"HL-{number}", home={"phone": f"+1614555011{number}"})
    assert later() == {"sent": 2, "queued": 1}
    later(day=9, hour=1)
    assert later(day=9) == {"sent": 1}


def test_they_are_reached_only_when_the_text_is_delivered(later, twilio, dana):
    ask(dana)
    later(), later()
    assert not Chase.objects.get().reached
    twilio.sent[0]["status"] = "delivered"
    later(30)
    assert Chase.objects.get().reached
    assert Household.objects.get().last_contact == date(2027, 1, 8)


def test_a_bounce_comes_to_the_caseworker(later, twilio, dana):
    row = ask(dana)
    later()
    twilio.sent[0] |= {"status": "undelivered", "error_code": 30006}
    later()
    assert cast.asked(row).kind == "message_failed" and "landline" in cast.asked(row).question
    assert Chase.objects.get().call


def test_an_unknown_fate_comes_to_the_caseworker(later, twilio, dana):
    twilio.faults.append("hang up")
    row = ask(dana)
    later(), later()
    assert len(twilio.sent) == 1 and "may not have arrived" in cast.asked(row).question
