"""Thin tasks: each takes an id and calls a service. Any of them may be delivered twice."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from celery import shared_task
from django.db import close_old_connections
from django.utils import timezone

from cases.ledger import catching_up
from cases.office.unclaimed import screening
from nightdesk import desk, giving_way, nights, queueing
from nightdesk.models import Night

SCREENED_IN_A_TURN = 500  # households: advice can wait, and the board shares this process
_catching_up = threading.Lock()


@contextmanager
def database() -> Iterator[None]:
    """As around a web request: a thread's connection may have died since its last task."""
    close_old_connections()
    try:
        yield
    finally:
        close_old_connections()


@shared_task  # type: ignore[untyped-decorator]
def probe() -> None:
    """Its arrival shows that an idle queue is moving."""


@shared_task  # type: ignore[untyped-decorator]
@database()
def work_case(job_id: int) -> None:
    desk.work(job_id)


@shared_task  # type: ignore[untyped-decorator]
@database()
def plan_night(night_id: int) -> None:
    queueing.queue_night(Night.objects.get(pk=night_id))


@shared_task  # type: ignore[untyped-decorator]
@database()
def sweep() -> None:
    queueing.sweep(timezone.now())


@shared_task  # type: ignore[untyped-decorator]
@database()
def catch_up() -> None:
    """What no request had time for. A long turn should hold one thread and not all."""
    if _catching_up.acquire(blocking=False):
        try:
            catching_up.catch_up(timezone.now(), giving_way.give_way)
            if not nights.running():
                screening.screen_due(timezone.now(), most=SCREENED_IN_A_TURN)
        finally:
            _catching_up.release()
