import re

import pytest

from cases.messages import machine_made
from cases.messages.phrases import NEEDED
from cases.messages.voice import voice_of
from cases.models import AuditEntry, Link, Site, User, Wording
from tests import cast, samples
from tests.post import ask

PAGE = "/wording/?language=so"
SOMALI = machine_made.phrases("so")


@pytest.fixture
def sam(client, db):
    client.force_login(User.objects.create_user("sam", role="supervisor"))
    return client


def somali():
    return voice_of(Site.first().pk, "so")


def test_she_reads_it_beside_the_english_corrects_it_and_turns_it_on(sam, now, settings):
    settings.CASEBOARD_URL = "https://pantry.example"
    cast.enrol("A", home={"language": "Somali"}), cast.enrol("B", home={"language": "so"})
    shown = sam.get(PAGE).text
    assert all(x in shown for x in ("Somali (2) · off", "Hello Sam", "Salaan Sam", "machine-made"))
    assert "Salaan Sam" in samples.page_texts(sam.get("/wording/letter/so/").content)[0]
    sam.post(PAGE, SOMALI | {"and": "&"})
    assert not somali().understood and not Link.objects.exists()
    sam.post(PAGE, SOMALI | {"and": "&", "turn": "on"})
    assert somali().say("and") == "&" and Wording.objects.get().phrases == {"and": "&"}
    entry = AuditEntry.objects.filter(action="wording").last()
    assert (entry.actor, entry.at.date()) == ("sam", now.date()) and "Turned on" in entry.text
    sam.post(PAGE, SOMALI | {"months": "Janaayo", "turn": "off"})
    assert not somali().understood


def test_a_mistake_is_kept_on_the_page_and_turns_nothing_on(sam):
    shown = sam.post(PAGE, SOMALI | {"months": "Kow, Labo", "turn": "on"}).text
    assert "Give 12 names" in shown and "Kow, Labo" in shown and not somali().understood


def test_a_stale_page_does_not_undo_a_colleagues_correction(sam):
    seen = re.search(r'name="seen" value="(\w+)"', sam.get(PAGE).text)[1]
    sam.post(PAGE, SOMALI | {"and": "&"})
    assert "just changed" in sam.post(PAGE, SOMALI | {"seen": seen, "turn": "on"}).text
    assert Wording.objects.get().phrases == {"and": "&"} and not somali().understood


def test_an_offices_own_words_survive_a_save_where_the_machine_agrees(sam):
    own = {name: f"[so] {SOMALI[name]}" for name in NEEDED} | {"and": SOMALI["and"]}
    Wording.objects.create(site=Site.first(), language="so", phrases=own)
    sam.post(PAGE, SOMALI | own)
    assert somali().phrases == own


@pytest.mark.parametrize("turn", ["on", "off"])
def test_the_board_tells_a_supervisor_who_waits_until_she_decides(sam, now, twilio, dana, turn):
    ask(dana, home={"language": "so"})
    assert "Somali</a> (1 waiting)" in sam.get("/").text
    sam.post(PAGE, {"turn": turn})
    assert "(1 waiting)" not in sam.get("/").text
