"""Putting a message in the outbox. Nothing here touches the network."""

from datetime import datetime
from typing import Any

from django.conf import settings

from cases.lib.refusal import Refusal
from cases.models import Household, Message, Site


def configured(channel: str) -> bool:
    """The demo has every channel, and sends on none."""
    return bool(settings.CASEBOARD_DEMO) or is_set_up(channel)


def is_set_up(channel: str) -> bool:
    needed: dict[str, list[object]] = {
        "sms": [settings.TWILIO_ACCOUNT_SID, settings.TWILIO_AUTH_TOKEN, settings.TWILIO_FROM],
        "email": [settings.CASEBOARD_MAIL],
        "slack": [settings.CASEBOARD_SLACK_URL],
    }
    return all(needed[channel])


def enqueue(
    channel: str,
    to: str,
    subject: str,
    body: str,
    *,
    key: str,
    site: Site,
    now: datetime,
    not_before: datetime | None = None,
    household: Household | None = None,
    **fields: Any,
) -> Message:
    """A key that was used before returns that message, and changes nothing."""
    if channel not in Message.Channel.values:
        raise Refusal(f'The channel "{channel}" is not one of {", ".join(Message.Channel.values)}.')
    message, _ = Message.objects.get_or_create(
        key=key,
        defaults={
            "site": site,
            "household": household,
            "channel": channel,
            "to": to,
            "subject": one_line(subject),
            "body": body,
            "created_at": now,
            "due_at": not_before or now,
            **fields,
        },
    )
    return message


def one_line(subject: str) -> str:
    return " ".join(subject.split())[:300]
