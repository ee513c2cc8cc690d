"""Celery workers and the schedule, in this process or in their own."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from celery.beat import EmbeddedService, Scheduler
from django.db import DatabaseError
from django.utils import timezone

from nightdesk import broker, heartbeat, hosting, queueing
from nightdesk.tasks import database

QUIET = {"without_heartbeat": True, "without_mingle": True, "without_gossip": True}
DAY_SLOTS = {queueing.CLICKS: 3, queueing.CHORES: 5}  # rechecks, reading, messages, backups
logger = logging.getLogger(__name__)


@contextmanager
def pulsing(alive: Callable[[], bool] = lambda: True) -> Iterator[None]:
    """Tells the board that a worker answers, for as long as that is true."""
    done = threading.Event()

    def beat() -> None:
        while alive():
            try:
                with database():
                    heartbeat.beat(timezone.now())
            except DatabaseError:
                logger.warning("The database did not answer the worker")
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


def _controller(queue: str, slots: int, ready: threading.Semaphore) -> Any:
    # An app each, because an app's choice of queues is shared by all its workers.
    app = broker.make_app(one_at_a_time=False)
    app.loader.import_default_modules()
    return app.WorkController(
        pool_cls="threads",
        concurrency=slots,
        queues=[queue],
        hostname=queue,
        use_eventloop=False,
        ready_callback=lambda *_: ready.release(),
        **QUIET,
    )


@contextmanager
def _in_threads(slots: dict[str, int]) -> Iterator[list[threading.Thread]]:
    """A worker for each queue, so that no queue's tasks can take another's slots."""
    ready = threading.Semaphore(0)
    workers = [_controller(queue, count, ready) for queue, count in slots.items()]
    threads = [threading.Thread(target=worker.start, daemon=True) for worker in workers]
    for thread in threads:
        thread.start()
        ready.acquire(timeout=8)
    try:
        yield threads
    finally:
        for worker in workers:
            worker.stop()


@contextmanager
def embedded() -> Iterator[None]:
    """The workers and the schedule, as threads beside the web server."""
    # The local model only computes, so a second slot would just slow the board.
    night_slots = 1 if hosting.chosen()[0] == "local" else 4
    with _in_threads({queueing.NIGHT: night_slots, **DAY_SLOTS}) as threads:
        schedule = EmbeddedService(broker.app, thread=True, max_interval=1, scheduler_cls=Scheduler)
        schedule.start()
        queueing.embedded_worker.set()
        try:
            queueing.sweep(timezone.now())
            with pulsing(lambda: all(thread.is_alive() for thread in (*threads, schedule))):
                yield
        finally:
            queueing.embedded_worker.clear()
            schedule.stop()


def run_worker(concurrency: int) -> None:
    """Threads, since a case mostly waits on its model. `concurrency` is the night's slots."""
    with _in_threads(DAY_SLOTS) as threads, pulsing(lambda: all(x.is_alive() for x in threads)):
        broker.app.Worker(
            pool="threads",
            concurrency=concurrency,
            queues=[queueing.NIGHT],
            quiet=True,
            loglevel="WARNING",
            **QUIET,
        ).start()


def run_beat() -> None:
    broker.app.Beat(quiet=True, loglevel="WARNING").run()
