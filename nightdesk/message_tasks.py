"""The schedule's round of replies, reminders and sending."""

import threading

from celery import shared_task
from django.utils import timezone

from cases.messages.rounds import make_round
from nightdesk import reply_reading
from nightdesk.tasks import database

SECONDS = 20
_running, _reading = threading.Lock(), threading.Lock()


@shared_task  # type: ignore[untyped-decorator]
@database()
def send_due() -> None:
    """Rounds may overlap safely, but a slow carrier should hold one thread and not all."""
    if _running.acquire(blocking=False):
        try:
            make_round(timezone.now(), SECONDS)
        finally:
            _running.release()
    # Apart, so that a slow model holds up no round.
    if _reading.acquire(blocking=False):
        try:
            reply_reading.read_waiting(SECONDS)
        finally:
            _reading.release()
