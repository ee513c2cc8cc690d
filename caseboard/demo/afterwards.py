"""The demo's history is lived while the board is served, by a process with a clock of its own."""

import multiprocessing
import signal

import django


def add_history() -> None:
    """It ends with the demo, if not before."""
    from django.conf import settings

    spawn = multiprocessing.get_context("spawn")
    spawn.Process(target=_live, args=[settings.CASEBOARD_URL], daemon=True).start()


def _live(address: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the demo, which then ends this
    django.setup()
    from django.conf import settings

    from caseboard.demo import harbor_light

    settings.CASEBOARD_URL = address
    harbor_light.load_history()
    print("Reports now have the last eight weeks.", flush=True)
