import io
from datetime import date

import pytest
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from caseboard.demo import papers
from cases.messages import outcomes
from cases.messages.phrases import NEEDED, PHRASES
from cases.messages.portal import links, uploads
from cases.messages.voice import voice_for
from cases.models import Document, Household, Link, Message, Proposal, Site, Wording
from cases.papers.mailroom import checking
from cases.papers.reading import reader
from cases.papers.storing import Details
from tests import cast
from tests.cases.papers.mailroom import post
from tests.post import PHONE

GOOD = papers.benefit_letter("Rosa Vega", date(2027, 1, 4), 900)


def small(width=300):
    file = io.BytesIO()
    Image.new("L", (width, 400), 200).save(file, "JPEG")
    return file.getvalue()


def enrol(**home):
    return cast.enrol(ends=date(2027, 6, 30), home={"text_consent": True} | home)


def sent():
    return list(Message.objects.exclude(sent_at=None).values_list("body", flat=True))


def test_it_is_kept_and_another_is_asked_for_once_in_their_language(later, twilio, signed_in):
    row = enrol(language="es")
    twilio.receive(PHONE, photos=[small(), small(301)])
    later(), later(), later()
    [text] = sent()
    assert "Su foto no se lee bien" in text and "STOP" in text and cast.lane(row) == "quiet"
    Proposal.objects.update(state="read")
    assert signed_in.get(reverse("mail")).text.count("Small photo") == 2
    twilio.receive(PHONE, photos=[small(302)])
    later(), later()
    assert sent() == [text] and "asked for a better one" in cast.asked(row).question


@pytest.mark.parametrize("then", ["same text", "next text", "confirmed", "held back"])
def test_nobody_is_asked_once_it_is_not_needed(later, twilio, dana, then):
    row = enrol()
    twilio.receive(PHONE, photos=[small(), *[GOOD] * (then == "same text")])
    later()
    how = {"actor": dana, "now": timezone.now()}
    if then == "next text":
        twilio.receive(PHONE, photos=[GOOD])
    elif then == "confirmed":
        checking.confirm(Proposal.objects.get(), row.household, Details("identity"), **how)
    elif then == "held back":
        outcomes.hold_back(Message.objects.get(), **how)
    later(), later()
    assert (sent(), cast.lane(row)) == ([], "quiet")


def test_it_waits_for_their_daytime_and_goes_to_the_number_on_record(later, twilio):
    enrol()
    later(day=8, hour=23)
    twilio.receive(PHONE, photos=[GOOD, small()])
    later(), later()
    assert sent() == []
    Household.objects.update(phone="+16145550199")
    later(day=9)
    assert Message.objects.values_list("to", "state").get() == ("+16145550199", "sent")


@pytest.mark.parametrize(
    ("home", "why"),
    [({"text_consent": None}, "No consent"), ({"language": "so"}, "cannot say it in Somali")],
)
def test_a_person_is_told_if_they_cannot_be_texted(later, twilio, home, why):
    row = enrol(**home)
    phrases = {name: f"[so] {PHRASES[name]}" for name in NEEDED}
    Wording.objects.create(site=Site.first(), language="so", phrases=phrases)
    twilio.receive(PHONE, photos=[small()])
    later(), later()
    assert voice_for(row.household).understood and row.household.documents.count() == 1
    assert sent() == [] and why in cast.asked(row).question


def test_a_person_is_told_if_they_say_stop_meanwhile(later, twilio):
    row = enrol()
    twilio.receive(PHONE, photos=[small()])
    later()
    twilio.receive(PHONE, "STOP")
    later()
    assert sent() == [] and "Ask them for another" in cast.asked(row).question


@pytest.mark.parametrize("count", [1, 2])
def test_one_sent_anyway_from_their_page_is_marked_the_same(later, twilio, settings, count):
    settings.CASEBOARD_URL = "https://pantry.example"
    links.link_for(enrol().household, timezone.now())
    files = [("a.jpg", small(300 + n)) for n in range(count)]
    assert uploads.send(Link.objects.get(), "identity", files, timezone.now())[0] == 0
    uploads.send(Link.objects.get(), "identity", files, timezone.now(), keep_poor=True)
    later(), later()
    assert (Proposal.objects.get().poor_photo, sent()) == ("Small photo", [])


def test_photos_sent_as_one_paper_stay_whole(db, now, settings, monkeypatch):
    settings.CASEBOARD_URL = "https://pantry.example"
    post.read_in_this_process(monkeypatch)
    monkeypatch.setattr(reader, "ocr_installed", lambda: False)
    links.link_for(enrol().household, now)
    files = [("a.jpg", reader.page_image(GOOD, 1, 0)), ("faint.jpg", small())]
    assert uploads.send(Link.objects.get(), "identity", files, now, keep_poor=True) == (2, [])
    post.read_all()
    paper = Document.objects.get()
    assert (paper.pages, paper.proposal.poor_photo) == (2, "Small photo")
