"""Twilio: sending texts, and reading replies, photos and delivery reports."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
from django.conf import settings

from cases.messages.outbox import web
from cases.messages.outbox.send_errors import NotSent, TryLater, Unknown, Unsubscribed
from cases.models import Message
from cases.papers.files import MAX_BYTES

STATUS_PATH = "twilio/status/"
UNSUBSCRIBED = 21610
# Twilio's API answers a request for a photo with a redirect to its own media host.
_MEDIA_HOSTS = {("https", "api.twilio.com"): ("https", "mms.twiliocdn.com")}
_ERRORS = {
    20003: "Twilio refused the account. Check TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN",
    21211: "That is not a phone number that Twilio can text",
    21606: "The office's number cannot send texts. Check TWILIO_FROM",
    UNSUBSCRIBED: "They replied STOP",
    21614: "That is not a mobile number",
    30003: "The phone is off or out of reach",
    30005: "The number is not in service",
    30006: "That is a landline",
    30007: "The carrier filtered it",
    30034: "The office's number is not registered for texting (A2P 10DLC)",
}


@dataclass(frozen=True)
class Incoming:
    sid: str
    phone: str
    body: str
    at: datetime
    photos: int = 0
    media: tuple[str, ...] = ()  # a webhook gives these; for a polled text they are looked up


def explain(code: int | None) -> str:
    return _ERRORS.get(code or 0) or "Twilio could not deliver it" + f" ({code})" * bool(code)


@contextmanager
def _messages() -> Iterator[Any]:
    # Imported here because an office with no Twilio should not wait for it to load.
    from twilio.base.exceptions import TwilioException
    from twilio.http.http_client import TwilioHttpClient
    from twilio.rest import Client

    http = TwilioHttpClient(pool_connections=False, timeout=web.TIMEOUT)
    client = Client(settings.TWILIO_ACCOUNT_SID, settings.TWILIO_AUTH_TOKEN, http_client=http)
    client.api.base_url = settings.TWILIO_URL
    try:
        yield client.messages
    except requests.RequestException as error:
        raise web.fate_of(error, "Twilio") from None
    except TwilioException as error:
        raise _fate(error) from None
    except ValueError:
        raise Unknown("Twilio's answer could not be read") from None


def _fate(error: Exception) -> Exception:
    # A page of results that fails carries its response; other calls carry a status and a code.
    status = getattr(error, "status", None) or getattr(error.args[-1], "status_code", 500)
    code = 20003 if status == 401 else getattr(error, "code", None)
    if status == 429:
        return TryLater("Twilio asked Caseboard to slow down")
    if status >= 500:
        return Unknown(f"Twilio had a fault ({status})")
    return (Unsubscribed if code == UNSUBSCRIBED else NotSent)(explain(code))


def send(message: Message) -> str:
    # The report names the row, so it can settle a text whose acceptance we never heard.
    report = f"{settings.CASEBOARD_URL}/{STATUS_PATH}?message={message.pk}"
    callback = {"status_callback": report} if settings.CASEBOARD_URL else {}
    with _messages() as messages:
        made = messages.create(
            to=message.to, from_=settings.TWILIO_FROM, body=message.body, **callback
        )
    return str(made.sid or "")


def status(sid: str) -> tuple[str, int | None]:
    with _messages() as messages:
        found = messages(sid).fetch()
    return str(found.status), found.error_code


def replies_since(since: datetime, now: datetime) -> list[Incoming]:
    """Oldest first, so that STOP and then START mean what they should."""
    with _messages() as messages:
        found = messages.list(to=settings.TWILIO_FROM, date_sent_after=since.astimezone(UTC))
    return [
        Incoming(x.sid, x.from_, x.body or "", x.date_sent or now, int(x.num_media or 0))
        for x in reversed(found)
        if x.direction == "inbound" and x.status != "receiving"
    ]


def media_of(sid: str) -> list[str]:
    with _messages() as messages:
        found = messages(sid).media.list()
    return [settings.TWILIO_URL + x.uri.removesuffix(".json") for x in found]


def download(url: str) -> bytes:
    """Only from the configured host, which alone is shown the account's token."""
    home = _origin(settings.TWILIO_URL)
    allowed = {home}
    for _ in range(3):
        if _origin(url) not in allowed:
            break
        auth = (settings.TWILIO_ACCOUNT_SID, settings.TWILIO_AUTH_TOKEN)
        try:
            with requests.get(
                url,
                auth=auth if _origin(url) == home else None,
                timeout=web.TIMEOUT,
                allow_redirects=False,
                stream=True,
            ) as response:
                if not response.is_redirect:
                    return _content(response)
                url = urljoin(url, response.headers["Location"])
        except requests.RequestException:
            raise TryLater("Twilio could not be reached") from None
        allowed.add(_MEDIA_HOSTS.get(home, home))
    raise NotSent("It is not kept at Twilio's address")


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.scheme, parts.netloc


def _content(response: requests.Response) -> bytes:
    if response.status_code != 200:
        raise TryLater(f"Twilio did not hand it over ({response.status_code})")
    data = bytearray()
    for chunk in response.iter_content(1 << 16):
        data += chunk
        if len(data) > MAX_BYTES:
            raise NotSent("It is too large")
    return bytes(data)
