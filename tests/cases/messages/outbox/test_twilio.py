import math
from datetime import date
from urllib.parse import urlsplit

import pytest
from requests.adapters import HTTPAdapter

from cases.lib.sms import in_alphabet
from cases.models import Document, Message, Reply, Site
from tests import cast, samples
from tests.post import PHONE, ask

SERVICE = "MG" + "1" * 32
S3 = "https://s3-external-1.amazonaws.com"
# GSM 03.38, as its table gives it.
GSM = set(
    "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?¡ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    "ÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà"
)


@pytest.fixture
def asked_of(twilio, settings, monkeypatch):
    """Caseboard has Twilio's real address, and every request for any host goes to the fake."""
    settings.TWILIO_URL, seen, send = "https://api.twilio.com", [], HTTPAdapter.send

    def to_the_fake(adapter, request, **options):
        url = urlsplit(request.url)
        seen.append((url.netloc, "Authorization" in request.headers))
        path = url.path[url.path.find("/stored/") :] if "/stored/" in url.path else url.path
        request.url = f"{twilio.url}{path}?{url.query}"
        return send(adapter, request, **options | {"proxies": {}})

    monkeypatch.setattr(HTTPAdapter, "send", to_the_fake)
    return seen


@pytest.mark.parametrize(
    ("store", "is_kept"),
    [
        ("https://mms.twiliocdn.com", True),
        (f"{S3}/media.twiliocdn.com", True),
        (f"{S3}/another-bucket", False),
        (f"{S3}/media.twiliocdn.com/%2e%2e/another-bucket", False),
    ],
)
def test_a_photo_is_fetched_from_twilios_stores_alone(later, twilio, asked_of, store, is_kept):
    cast.enrol()
    twilio.media_host = store
    twilio.receive(PHONE, photos=[samples.pdf()])
    later()
    assert Document.objects.exists() == is_kept
    elsewhere = [request for request in asked_of if request[0] != "api.twilio.com"]
    assert elsewhere == [(urlsplit(store).netloc, False)] * is_kept


def test_a_messaging_services_replies_are_polled(later, twilio, settings):
    settings.TWILIO_FROM = SERVICE
    for body, service in (("Ours", SERVICE), ("Another program's", "MG" + "2" * 32)):
        twilio.receive(PHONE, body)
        twilio.inbox[-1]["messaging_service_sid"] = service
    later()
    assert Reply.objects.get().body == "Ours"


@pytest.mark.parametrize(
    ("code", "fix"),
    [
        (30032, "Verify it"),
        (30034, "Register it"),
        (21608, "Upgrade the account"),
        (21659, "TWILIO_FROM"),
        (30002, "suspended"),
    ],
)
def test_a_set_up_error_says_what_to_do_and_bars_no_number(later, twilio, dana, code, fix):
    twilio.faults.append((400, code))
    row = ask(dana)
    later()
    assert fix in Message.objects.get().note and fix in cast.asked(row).question
    later(day=11), later()
    assert len(twilio.sent) == 1


def test_a_spanish_ask_is_three_parts(later, twilio, dana, settings):
    settings.CASEBOARD_URL = "https://board.harborlight.example"
    Site.objects.update(name="St. Anne’s Pantry", phone="+16145550100")
    home = {"text_consent": True, "language": "es", "first_name": "María"}
    cast.enrol("HL-004", "liheap", date(2027, 1, 19), home=home)
    ask(dana)
    later()
    [body] = twilio.bodies
    assert set(body) <= GSM and "Ya renovo" in body and math.ceil(len(body) / 153) == 3


def test_a_text_that_cannot_fit_the_alphabet_keeps_its_accents():
    assert in_alphabet("¿Peña está aquí?") == "¿Peña esta aqui?"
    assert in_alphabet("Hola, 美玲, está") == "Hola, 美玲, está"


def test_twilio_answers_help_so_caseboard_does_not(later, twilio):
    row = cast.enrol()
    twilio.receive(PHONE, "HELP"), twilio.receive(PHONE, "info")
    later()
    assert not twilio.sent and cast.asked(row).kind == "household_replied"
