"""Reading papers in a worker. The database row is the queue, and a message only hurries it."""

import threading
from contextlib import suppress

from celery import shared_task
from django.conf import settings
from django.utils import timezone
from kombu.exceptions import OperationalError

from cases.lib.readings import Reading
from cases.papers.mailroom import checking, queue
from cases.papers.sharing.tending import tend
from nightdesk import queueing
from nightdesk.tasks import database

# One paper at a time in a process: OCR takes a gigabyte.
_busy = threading.Lock()


def wake() -> None:
    """`cases` calls this, on commit, when a paper is due."""
    if settings.REDIS_URL or queueing.embedded_worker.is_set():
        from nightdesk.broker import app

        with suppress(OperationalError):  # the schedule will send it
            app.send_task("nightdesk.reading_tasks.read_due", retry=False, ignore_result=True)


@shared_task  # type: ignore[untyped-decorator]
@database()
def read_due() -> None:
    if not _busy.acquire(blocking=False):
        return
    try:
        checking.empty_tray(timezone.now())
        read_one = queue.read_next(_ask_hosted_model) or tend(timezone.now())
    finally:
        _busy.release()
    # A message for each paper, so that stopping the worker never waits for a whole pile.
    if read_one:
        wake()


def _ask_hosted_model(reading: Reading) -> bool:
    if not settings.CASEBOARD_SEND_DOCUMENTS:
        return False
    from nightdesk.agent import reader

    return reader.assist(reading)
