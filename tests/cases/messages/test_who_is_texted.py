"""Texts go only to a number whose owner wants them, and the board says when none can go."""

import pytest
from django.utils import timezone

from cases.imports import undo
from cases.imports.merging import merge
from cases.ledger import edits
from cases.lib.refusal import Refusal
from cases.messages import calls, consent, contacts, replies
from cases.messages.portal import links
from cases.models import Document, Household, Link, Reply
from tests import cast, samples
from tests.cases.imports.files import load
from tests.pages import form_on, words
from tests.post import PHONE, ask

NEW = "+16145550177"


@pytest.fixture
def asked(later, twilio, dana, settings):
    """One text has been delivered, with a link in it."""
    settings.CASEBOARD_URL = "http://pantry.test"
    row = ask(dana)
    later()
    twilio.sent[0]["status"] = "delivered"
    later(40)
    return row


def card(client, row):
    return words(client.get(f"/cards/{row.pk}/"))


def is_on_calls(client):
    return "Rosa Vega" in client.get("/calls/").text


def the_week(later):
    for day in range(9, 15):
        later(day=day), later()


def renumber(row, actor, phone=NEW):
    row.household.phone = phone
    edits.save(row.household, ["phone"], actor=actor, now=timezone.now())
    row.household.refresh_from_db()


@pytest.mark.parametrize(
    "said",
    ["STOP", "Please stop sending me these texts", "Stop. Thank you", "No me manden más mensajes"],
)
def test_a_stop_ends_texts_and_puts_them_on_calls(asked, later, twilio, signed_in, dana, said):
    assert "Reached" in card(signed_in, asked)
    twilio.receive(PHONE, said)
    later()
    shown = card(signed_in, asked)
    assert "Not reached yet" in shown and "They replied STOP" in shown and is_on_calls(signed_in)
    if cast.asked(asked):
        cast.click(asked, "noted", dana)
    the_week(later)
    assert len(twilio.sent) == 1


def test_a_delivery_report_after_their_stop_does_not_reach_them(later, twilio, dana, signed_in):
    row = ask(dana)
    later()
    twilio.sent[0]["status"] = "delivered"
    twilio.receive(PHONE, "STOP")
    later()
    assert "Not reached yet" in card(signed_in, row) and is_on_calls(signed_in)


def test_texts_pause_until_a_reply_is_read(asked, later, twilio, dana, signed_in):
    twilio.receive(PHONE, "Acha kutuma ujumbe")
    later(), later(day=11), later()
    assert len(twilio.sent) == 1 and "nobody has read" in card(signed_in, asked)
    cast.click(asked, "noted", dana)
    later()
    assert len(twilio.sent) == 2


def test_a_text_in_the_tray_pauses_everyone_on_that_phone(later, twilio, dana, now):
    ask(dana), ask(dana, "HL-005")
    twilio.receive(PHONE, "enough already")
    later(), later()
    assert not twilio.sent
    replies.dismiss(Reply.objects.get(), actor=dana, now=now)
    later()
    assert len(twilio.sent) == 2


@pytest.mark.parametrize("reply", [{"body": "help"}, {"photos": [samples.pdf()]}])
def test_help_or_a_photo_pauses_nothing(later, twilio, dana, reply):
    ask(dana)
    twilio.receive(PHONE, **reply)
    later()
    assert len(twilio.sent) == 1


@pytest.mark.parametrize("by_text", [True, False])
def test_a_wrong_number_loses_the_link_and_the_consent(
    asked, later, twilio, dana, signed_in, client, by_text
):
    strangers = Link.objects.get().get_absolute_url()
    if by_text:
        twilio.receive(PHONE, "wrong number")
        later()
        cast.click(asked, "noted", dana)
    else:
        contacts.log_contact(asked.household, "wrong_number", actor=dana, now=timezone.now())
    assert "Not reached yet" in card(signed_in, asked) and is_on_calls(signed_in)
    assert client.get(strangers).status_code == 404
    renumber(asked, dana)
    later(), later()
    assert len(twilio.sent) == 1 and "May we send you reminders" in signed_in.get("/calls/").text
    consent.record(asked.household, texts=True, actor=dana, now=timezone.now())
    later(), later()
    assert twilio.sent[1]["to"] == NEW and "/h/" in twilio.bodies[1]
    assert strangers not in twilio.bodies[1] and not is_on_calls(signed_in)


def test_nothing_that_the_stranger_sends_is_the_households(asked, later, twilio, signed_in):
    twilio.receive(PHONE, "Wrong number", [samples.pdf()])
    twilio.receive(PHONE, "START"), twilio.receive(PHONE, "Who is this?", [samples.pdf("Mine")])
    later(), later()
    load(f"household_id,phone,text_consent\nHL-004,{PHONE},yes", overwrite=True)
    the_week(later)
    assert len(twilio.sent) == 1 and not Document.objects.exists()
    assert Reply.objects.get(in_tray=True).body == "Who is this?"
    assert "It is a wrong number" in signed_in.get(asked.household.get_absolute_url()).text


def test_their_yes_takes_back_a_mistaken_wrong_number(asked, later, twilio, dana):
    contacts.log_contact(asked.household, "wrong_number", actor=dana, now=timezone.now())
    consent.record(asked.household, texts=True, actor=dana, now=timezone.now())
    later(), later()
    assert [text["to"] for text in twilio.sent] == [PHONE, PHONE]


def test_no_click_overrides_the_strangers_own_word(asked, later, twilio, dana):
    twilio.receive(PHONE, "wrong number")
    later()
    with pytest.raises(Refusal, match="correct it first"):
        consent.record(asked.household, texts=True, actor=dana, now=timezone.now())


def test_a_stale_page_says_nothing_of_the_new_number(asked, dana, signed_in):
    page = form_on(signed_in.get(f"{asked.household.get_absolute_url()}?show=messages"), "may_name")
    renumber(asked, dana)
    home = asked.household_id
    for url, typed in (
        (f"/households/{home}/consent/", {"texts": "yes"}),
        (f"/calls/{home}/", {"outcome": "wrong_number"}),
        (f"/cards/{asked.pk}/contact/", {"outcome": "wrong_number"}),
    ):
        assert "their number has changed" in signed_in.post(url, page | typed).text
    assert Household.objects.get().text_consent is None


def test_a_number_changed_on_the_page_inherits_nothing(asked, signed_in):
    url = f"/households/{asked.household_id}/change/"
    page = signed_in.post(url, form_on(signed_in.get(url), "phone") | {"phone": NEW}, follow=True)
    assert "Ask whether we may text" in page.text and is_on_calls(signed_in)
    assert Household.objects.get().text_consent is None and not links.live(timezone.now())


@pytest.mark.parametrize(("before", "answer"), [("", True), (PHONE, False)])
def test_a_first_number_keeps_their_yes_and_a_new_one_their_no(now, dana, before, answer):
    row = cast.enrol(home={"phone": before, "text_consent": answer})
    renumber(row, dana)
    assert row.household.text_consent is answer


def test_a_sheets_old_yes_does_not_pass_to_its_new_number(now, dana):
    sheet = "household_id,name,phone,text_consent\nA,Rosa Vega,{},yes"
    load(sheet.format(PHONE))
    assert "agree" in load(sheet.format(NEW)).warnings[0].message
    load(sheet.format(NEW))
    load(f"household_id,name,phone,text_consent,zip\nA,Rosa Vega,{NEW},yes,")
    assert Household.objects.values_list("phone", "text_consent").get() == (NEW, None)
    undo.undo_import(undo.last_import(dana.site), actor=dana, now=now)
    assert Household.objects.values_list("phone", "text_consent").get() == (PHONE, True)
    load(sheet.format(NEW), overwrite=True)
    assert Household.objects.values_list("phone", "text_consent").get() == (NEW, True)


@pytest.mark.parametrize(("code", "texts"), [(30006, 1), (30005, 1), (30003, 2)])
def test_a_lasting_failure_is_not_tried_again(later, twilio, dana, signed_in, code, texts):
    ask(dana)
    later()
    twilio.sent[0] |= {"status": "undelivered", "error_code": code}
    later(), later(day=11), later()
    assert len(twilio.sent) == texts and is_on_calls(signed_in) == (texts == 1)


@pytest.mark.parametrize("change", ["number", "they text"])
def test_a_refused_number_is_texted_once_something_changes(later, twilio, dana, change):
    twilio.faults.append((400, 21614))
    row = ask(dana)
    later(), later(day=11), later()
    assert not twilio.sent
    if change == "number":
        renumber(row, dana)
        consent.record(row.household, texts=True, actor=dana, now=timezone.now())
    else:
        twilio.receive(PHONE, "START")
    later(), later()
    assert len(twilio.sent) == 1


def test_a_landline_that_two_households_share_puts_both_on_calls(later, twilio, dana):
    ask(dana), ask(dana, "HL-005")
    later()
    for text in twilio.sent:
        text |= {"status": "undelivered", "error_code": 30006}
    later()
    assert len(calls.households_to_call(dana)) == 2


def test_a_request_that_another_sites_tray_pauses_is_on_calls(later, twilio, dana, outsider):
    cast.enrol("HL-005", site=outsider.site, ends=None)
    row = ask(dana)
    twilio.receive(PHONE, "ok thanks")
    later()
    assert not twilio.sent and list(calls.households_to_call(dana)) == [row.household_id]


def test_a_number_that_a_merge_drops_loses_its_link(asked, dana, signed_in, client):
    kept, link = cast.enrol("HL-005", "medicaid", home={"phone": NEW}), Link.objects.get()
    merge(kept.household_id, asked.household_id, actor=dana, now=timezone.now())
    assert client.get(link.get_absolute_url()).status_code == 404 and is_on_calls(signed_in)


def test_a_bare_yes_does_not_take_back_a_stop_in_words(asked, later, twilio):
    twilio.receive(PHONE, "Please stop texting me"), twilio.receive(PHONE, "Yes")
    later()
    assert consent.has_stopped(PHONE) and asked.nudges.count() == 2
