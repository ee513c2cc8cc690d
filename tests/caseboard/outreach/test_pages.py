import io
import re
from datetime import date

import pypdf
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from cases.decisions import menu
from cases.messages.phrases import PHRASES
from cases.messages.voice import BLANK, shipped
from cases.models import Contact, Enrollment, Household, Message, Reply, User
from nightdesk import queueing
from tests import cast
from tests.post import PHONE, ask

HTMX = {"headers": {"HX-Request": "true"}}


def page(client, url, **options):
    return client.get(url, **options).content.decode()


@pytest.fixture
def supervisor(client, db):
    client.force_login(User.objects.create_user("sam", role="supervisor"))
    return client


def test_the_card_says_truthfully_whether_they_were_reached(later, twilio, signed_in, dana):
    card = f"/cards/{ask(dana).pk}/"
    assert "Not reached yet" in page(signed_in, card)
    assert "A text leaves today at 9:1" in page(signed_in, card)
    later()
    assert "Not confirmed" in page(signed_in, card)
    twilio.sent[0]["status"] = "delivered"
    later()
    assert ">Reached<" in page(signed_in, card)


def test_with_nothing_set_up_copying_the_message_works(now, signed_in, dana):
    row = ask(dana, home={"first_name": "<b>Ro</b> {link}"})
    assert "Texting is not set up" in page(signed_in, "/calls/")
    shown = page(signed_in, f"/cards/{row.pk}/message/", **HTMX)
    assert "Hello &lt;b&gt;Ro&lt;/b&gt; {link}." in shown and "STOP" not in shown
    card = signed_in.post(f"/cards/{row.pk}/contact/", {"outcome": "copied"}, **HTMX)
    assert b"Sent the message by hand" in card.content
    assert "Nobody to call" in page(signed_in, "/calls/")


def test_a_call_can_record_consent(now, signed_in, dana):
    row = ask(dana, home={"text_consent": None, "language": "es"})
    listed = page(signed_in, "/calls/")
    assert "¿puedo hablar con Rosa?" in listed and "may I speak with Rosa?" in listed
    signed_in.post(f"/calls/{row.household_id}/", {"outcome": "spoke", "agreed": "on"})
    assert Household.objects.get().text_consent and "Nobody to call" in page(signed_in, "/calls/")


def test_the_households_page_records_each_answer_apart(later, twilio, supervisor, dana, settings):
    settings.CASEBOARD_URL = "https://pantry.example.org"
    url = ask(dana).household.get_absolute_url()
    supervisor.post(f"{url}consent/", {"texts": "", "email": "no", "may_name": "yes"})
    later()
    assert "SNAP" in twilio.bodies[0] and "Request by text" in page(supervisor, url)
    assert Household.objects.filter(text_consent=True, consent__email=False).exists()


def test_a_wrong_number_gets_no_more_texts(now, signed_in, dana):
    row = ask(dana)
    signed_in.post(f"/calls/{row.household_id}/", {"outcome": "wrong_number"})
    assert Household.objects.get().text_consent is None
    assert "wrong number" in page(signed_in, "/calls/")


def test_letters_carry_each_households_own_link_and_language(now, signed_in, dana, settings):
    settings.CASEBOARD_URL = "https://pantry.example.org"
    rows = [ask(dana), ask(dana, "HL-005", home={"language": "es", "first_name": "Олена"})]
    letters = pypdf.PdfReader(io.BytesIO(signed_in.get("/calls/letters/").content)).pages
    english, spanish = (letter.extract_text() for letter in letters)
    first, second = (row.household.links.get().token for row in rows)
    assert first in english and second in spanish and first not in spanish
    assert "viernes 15 de enero" in " ".join(spanish.split()) and "Олена" in spanish
    assert rows[0].case_number not in english


def test_there_is_no_letter_when_nothing_is_owed(now, signed_in):
    row = cast.complete(cast.enrol())
    assert "nothing to ask for" in page(signed_in, f"/calls/{row.household_id}/letter/")


def test_a_message_can_be_held_back_only_until_it_leaves(later, twilio, signed_in, dana):
    ask(dana), ask(dana, "HL-005")
    first, second = Message.objects.all()
    signed_in.post(f"/outbox/{first.pk}/hold/")
    later()
    assert b"Too late" in signed_in.post(f"/outbox/{second.pk}/hold/").content
    assert len(twilio.sent) == 1 and twilio.sent[0]["sid"] in page(
        signed_in, f"/outbox/{second.pk}/"
    )


def test_the_board_says_when_the_cap_holds_messages(later, twilio, signed_in, dana, settings):
    settings.CASEBOARD_TEXTS_A_DAY = 0
    ask(dana)
    later()
    assert "the 1 held for tomorrow" in page(signed_in, "/")


def test_the_tray_offers_only_our_own_households(later, twilio, signed_in, outsider):
    ours, theirs = cast.enrol(), cast.enrol("X-1", site=outsider.site)
    twilio.receive(PHONE, "Hello")
    later()
    tray, url = page(signed_in, "/replies/"), f"/replies/{Reply.objects.get().pk}/"
    assert "HL-004" in tray and "X-1" not in tray
    assert signed_in.post(url, {"household": theirs.household_id}).status_code == 404
    signed_in.post(url, {"household": ours.household_id})
    assert cast.asked(ours).kind == "household_replied"


def test_the_pages_queries_do_not_grow_with_the_cards(later, twilio, signed_in, dana):
    def queries():
        with CaptureQueriesContext(connection) as made:
            page(signed_in, "/"), page(signed_in, "/outbox/")
        return len(made)

    ask(dana)
    queries()
    few = queries()
    ask(dana, "HL-005"), ask(dana, "HL-006")
    assert queries() == few


def test_the_shipped_spanish_has_every_phrase_with_the_same_blanks():
    for name, spanish in shipped("es").items():
        assert spanish != PHRASES[name]
        assert set(BLANK.findall(spanish)) == set(BLANK.findall(PHRASES[name]))
    assert shipped("es").keys() == PHRASES.keys()


def test_an_office_edits_the_wording_of_a_waiting_message(later, twilio, supervisor, dana):
    ask(dana)
    supervisor.post("/wording/", {"ask": "Hi {name}! Please send:"})
    later()
    assert twilio.bodies[0].startswith("Hi Rosa! Please send:\n- your signature")


@pytest.mark.parametrize(
    ("name", "text", "error"),
    [
        ("ask", "Hi {nombre}", "cannot fill in {nombre}"),
        ("link", "Use your phone", "Keep {link}"),
        ("stop", "Bye", "Keep the word STOP"),
    ],
)
def test_wording_that_would_break_a_message_is_refused(supervisor, name, text, error):
    shown = supervisor.post("/wording/", {name: text}).content.decode()
    assert error in shown and text in shown


def test_an_added_language_is_used_once_it_is_whole(later, twilio, supervisor, dana):
    phrases = {name: f"[so] {text}" for name, text in PHRASES.items()}
    ask(dana, home={"language": "so"})
    supervisor.post("/wording/?language=Somali", phrases | {"by": ""})
    later(day=9), later()
    assert not twilio.sent
    supervisor.post("/wording/?language=Somali", phrases)
    later(day=10), later()
    assert twilio.bodies[0].startswith("[so] Our pantry")


def test_next_on_the_call_list_skips_nobody_as_calls_are_made(now, signed_in, dana, monkeypatch):
    monkeypatch.setattr("caseboard.pages.outreach.calls.PAGE", 2)
    homes = [str(cast.enrol(f"Home{n}").household_id) for n in range(5)]
    Enrollment.objects.update(call_about="They asked for a call")
    seen, address = [], "/calls/"
    for _ in range(3):
        listed = page(signed_in, address)
        seen += (shown := re.findall(r'id="call-(\d+)"', listed))
        signed_in.post(f"/calls/{shown[0]}/", {"outcome": "spoke"})
        address = "/calls/" + "".join(re.findall(r"\?after=[\d.]+", listed))
    assert sorted(seen) == sorted(homes) and address == "/calls/"


@pytest.mark.parametrize(
    ("outcome", "ticks"),
    [("spoke", ["sent"]), ("renewed", ["sent", "renewed"]), ("renewed", ["renewed", "ends"])],
)
def test_a_call_drops_no_tick_and_renews_nothing_unticked(now, signed_in, dana, outcome, ticks):
    snap, medicaid = cast.enrol(), cast.enrol(program="medicaid", ends=date(2027, 1, 20))
    cast.run_night()
    every = {"sent": {"sent": snap.pk}, "renewed": {"renewed": medicaid.pk}}
    every["ends"] = {f"ends-{snap.pk}": "2028-01-31"}
    typed = {key: value for tick in ticks for key, value in every[tick].items()}
    sent = signed_in.post(f"/calls/{snap.household_id}/", {"outcome": outcome, **typed}, **HTMX)
    assert "tick" in sent.text and not Contact.objects.exists()


def test_a_call_offers_the_interview_only_when_a_form_is_due(now, signed_in):
    due, quiet = cast.enrol(), cast.enrol("B", ends=date(2027, 9, 30))
    panels = [page(signed_in, reverse("call_panel", args=[x.household_id])) for x in (due, quiet)]
    assert ["Do the interview now" in x for x in panels] == [True, False]


def test_a_line_says_when_a_letter_is_on_its_way(later, signed_in, dana):
    later(day=4)
    row = ask(dana, home={"text_consent": None})
    signed_in.force_login(dana.user)
    assert "Not reached yet" in page(signed_in, "/lanes/waiting/")
    signed_in.post(f"/calls/{row.household_id}/", {"outcome": "mailed"})
    assert "Not confirmed" in page(signed_in, "/lanes/waiting/")


def test_a_renewal_that_is_coming_up_says_that_nothing_could_go(now, signed_in, dana):
    row = cast.enrol(ends=date(2027, 2, 15), program="medicaid")
    menu.act(row.pk, "ask_about_letter", actor=dana, now=now)
    queueing.settle()
    assert "Not reached yet" in page(signed_in, "/lanes/coming_up/")
