"""Whether any worker is alive, as the database knows it."""

import os
import socket
from datetime import datetime, timedelta

from nightdesk.models import Pulse

EVERY = timedelta(seconds=5)
SILENT = timedelta(seconds=30)


def _name() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"[-200:]


def beat(now: datetime) -> None:
    if not Pulse.objects.filter(name=_name()).update(seen_at=now):
        Pulse.objects.filter(seen_at__lt=now - SILENT).delete()
        Pulse.objects.create(name=_name(), seen_at=now)


def stop() -> None:
    Pulse.objects.filter(name=_name()).delete()


def worker_answers(now: datetime) -> bool:
    return Pulse.objects.filter(seen_at__range=(now - SILENT, now + SILENT)).exists()
