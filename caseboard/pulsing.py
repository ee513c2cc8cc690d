"""Watches this process's queues and schedule, and tells the board which of them are moving."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from celery import Task, signals
from celery.beat import Scheduler
from django.db import DatabaseError
from django.utils import timezone
from kombu.exceptions import OperationalError

from caseboard.configuring import saved
from nightdesk import broker, heartbeat, traffic
from nightdesk.tasks import database

logger = logging.getLogger(__name__)


class WatchedSchedule(Scheduler):  # type: ignore[misc]
    def apply_async(self, *args: Any, **kwargs: Any) -> Any:
        sent = super().apply_async(*args, **kwargs)
        traffic.here.moved(heartbeat.SCHEDULE)
        return sent


@signals.task_prerun.connect  # type: ignore[untyped-decorator]
def _began(task_id: str, task: Task, **_: Any) -> None:
    if route := task.request.delivery_info:
        traffic.here.began(route["routing_key"], task_id)
        saved.follow()


@signals.task_postrun.connect  # type: ignore[untyped-decorator]
def _ended(task_id: str, task: Task, **_: Any) -> None:
    if route := task.request.delivery_info:
        traffic.here.ended(route["routing_key"], task_id)


def _probe() -> None:
    with suppress(OperationalError):  # the queues fall still, which is the news
        for queue in traffic.here.idle():
            broker.app.send_task(
                "nightdesk.tasks.probe", queue=queue, retry=False, ignore_result=True
            )


@contextmanager
def pulsing(alive: Callable[[], bool] = lambda: True) -> Iterator[None]:
    done = threading.Event()

    def beat() -> None:
        while alive():
            try:
                with database():
                    heartbeat.beat(timezone.now(), traffic.here.moving())
            except DatabaseError:
                logger.warning("The database did not answer the worker")
            _probe()
            if done.wait(heartbeat.EVERY.total_seconds()):
                return
        logger.error("A worker thread has stopped. Restart Caseboard.")

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join(2)
        with suppress(DatabaseError):
            heartbeat.stop()
