"""On one laptop the night shares an interpreter and a database with the board, and goes second."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_PAUSE = 0.25  # seconds, so that a busy board slows a night and never stops it

_changed = threading.Condition()
_waiting = 0


@contextmanager
def someone_waits() -> Iterator[None]:
    global _waiting
    with _changed:
        _waiting += 1
    try:
        yield
    finally:
        with _changed:
            _waiting -= 1
            _changed.notify_all()


def give_way() -> None:
    """Between the steps of a case, and never inside a transaction."""
    with _changed:
        _changed.wait_for(lambda: not _waiting, LONGEST_PAUSE)
