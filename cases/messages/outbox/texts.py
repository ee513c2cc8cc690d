"""Twilio: sending texts, and reading replies, photos and delivery reports."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

import requests
from django.conf import settings

from cases.messages.outbox import twilio_errors, web
from cases.messages.outbox.send_errors import NotSent, TryLater, Unknown
from cases.models import Message
from cases.papers.limits import MAX_BYTES

STATUS_PATH = "twilio/status/"
# Where Twilio's API redirects a request for a photo: with media authentication on, and off.
_MEDIA_STORES = {
    "https://api.twilio.com": (
        "https://mms.twiliocdn.com/",
        "https://media.twiliocdn.com/",
        "https://s3-external-1.amazonaws.com/media.twiliocdn.com/",
    )
}


@dataclass(frozen=True)
class Incoming:
    sid: str
    phone: str
    body: str
    at: datetime
    photos: int = 0
    media: tuple[str, ...] = ()  # a webhook gives these; for a polled text they are looked up
    keyword: str = ""  # stop, start or help, if Twilio says that it has acted on one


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
    return twilio_errors.error_for(code)


def send(message: Message) -> str:
    # The report names the row, so it can settle a text whose acceptance we never heard.
    report = f"{settings.CASEBOARD_URL}/{STATUS_PATH}?message={message.pk}"
    callback = {"status_callback": report} if settings.CASEBOARD_URL else {}
    return send_to(message.to, message.body, **callback)


def send_to(phone: str, body: str, **options: str) -> str:
    with _messages() as messages:
        made = messages.create(to=phone, from_=settings.TWILIO_FROM, body=body, **options)
    return str(made.sid or "")


def status(sid: str) -> tuple[str, int | None]:
    with _messages() as messages:
        found = messages(sid).fetch()
    return str(found.status), found.error_code


def replies_since(since: datetime, now: datetime) -> list[Incoming]:
    """Oldest first, so that STOP and then START mean what they should."""
    # The list cannot be narrowed to a Messaging Service, only to a number.
    service = settings.TWILIO_FROM if settings.TWILIO_FROM.startswith("MG") else None
    number = {} if service else {"to": settings.TWILIO_FROM}
    with _messages() as messages:
        found = messages.list(date_sent_after=since.astimezone(UTC), **number)
    return [
        Incoming(x.sid, x.from_, x.body or "", x.date_sent or now, int(x.num_media or 0))
        for x in reversed(found)
        if x.direction == "inbound" and x.status != "receiving"
        if not service or x.messaging_service_sid in (service, None)
    ]


def media_of(sid: str) -> list[str]:
    with _messages() as messages:
        found = messages(sid).media.list()
    return [settings.TWILIO_URL + x.uri.removesuffix(".json") for x in found]


def download(url: str) -> bytes:
    """Only from the configured host, which alone is shown the account's token, and its stores."""
    home = f"{settings.TWILIO_URL}/"
    allowed: tuple[str, ...] = (home,)
    for _ in range(3):
        if not url.startswith(allowed) or ".." in unquote(urlsplit(url).path):
            break
        auth = (settings.TWILIO_ACCOUNT_SID, settings.TWILIO_AUTH_TOKEN)
        try:
            with requests.get(
                url,
                auth=auth if url.startswith(home) else None,
                timeout=web.TIMEOUT,
                allow_redirects=False,
                stream=True,
            ) as response:
                if not response.is_redirect:
                    return _content(response)
                url = urljoin(url, response.headers["Location"])
        except requests.RequestException:
            raise TryLater("Twilio could not be reached") from None
        allowed = (home, *_MEDIA_STORES.get(settings.TWILIO_URL, ()))
    raise NotSent("It is not kept at Twilio's address")


def _content(response: requests.Response) -> bytes:
    if response.status_code != 200:
        raise TryLater(f"Twilio did not hand it over ({response.status_code})")
    data = bytearray()
    for chunk in response.iter_content(1 << 16):
        data += chunk
        if len(data) > MAX_BYTES:
            raise NotSent("It is too large")
    return bytes(data)
