"""Celery workers and the schedule, in this process or in their own."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery.beat import EmbeddedService
from django.utils import timezone

from caseboard.pulsing import WatchedSchedule, pulsing
from nightdesk import broker, heartbeat, hosting, queueing, traffic

QUIET = {"without_heartbeat": True, "without_mingle": True, "without_gossip": True}
DAY_SLOTS = {queueing.CLICKS: 3, queueing.CHORES: 5}  # rechecks, reading, messages, backups


def _serving(queue: str, slots: int, ready: threading.Semaphore | None = None) -> dict[str, Any]:
    """The options of a worker for one queue."""
    traffic.here.slots[queue] = slots

    def connected(*_: Any) -> None:
        traffic.here.moved(queue)
        if ready:
            ready.release()

    return {"concurrency": slots, "queues": [queue], "ready_callback": connected, **QUIET}


def _controller(queue: str, slots: int, ready: threading.Semaphore) -> Any:
    # An app each, because an app's choice of queues is shared by all its workers.
    app = broker.make_app(one_at_a_time=False)
    app.loader.import_default_modules()
    return app.WorkController(
        pool_cls="threads", hostname=queue, use_eventloop=False, **_serving(queue, slots, ready)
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
    night_slots = 4 if hosting.works_cases() else 1
    with _in_threads({queueing.NIGHT: night_slots, **DAY_SLOTS}) as threads:
        schedule = EmbeddedService(
            broker.app, thread=True, max_interval=1, scheduler_cls=WatchedSchedule
        )
        schedule.start()
        traffic.here.moved(heartbeat.SCHEDULE)  # its first task is ten seconds off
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
        night = _serving(queueing.NIGHT, concurrency)
        broker.app.Worker(pool="threads", quiet=True, loglevel="WARNING", **night).start()


def run_beat() -> None:
    traffic.here.moved(heartbeat.SCHEDULE)
    with pulsing():
        broker.app.Beat(quiet=True, loglevel="WARNING", scheduler_cls=WatchedSchedule).run()
