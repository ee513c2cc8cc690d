"""Posting to a Slack incoming webhook."""

import html

import requests
from django.conf import settings

from cases.messages.outbox import web
from cases.messages.outbox.send_errors import NotSent, TryLater, Unknown
from cases.models import Message


def send(message: Message) -> str:
    # Escaped, so that a name such as <!channel> stays text.
    text = html.escape(f"{message.subject}\n{message.body}".strip(), quote=False)
    try:
        status = requests.post(
            settings.CASEBOARD_SLACK_URL,
            json={"text": text, "mrkdwn": False, "unfurl_links": False},
            timeout=web.TIMEOUT,
            allow_redirects=False,
        ).status_code
    except requests.RequestException as error:
        raise web.fate_of(error, "Slack") from None
    if status == 429:
        raise TryLater("Slack asked Caseboard to slow down")
    if status >= 500:
        raise Unknown(f"Slack had a fault ({status})")
    if status != 200:
        raise NotSent(f"Slack refused it ({status}). Check CASEBOARD_SLACK_URL")
    return ""
