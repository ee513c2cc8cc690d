"""What went wrong in the year: the watchdog's findings, errors logged, and clicks refused."""

import logging
import traceback
from contextlib import contextmanager

from django.utils import timezone

from cases.ledger import watchdog
from cases.lib.refusal import Refusal
from cases.models import Enrollment


class Faults(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.found, self.refused = {}, []

    def emit(self, record):
        self.found.setdefault(f"Logged: {record.getMessage()}", str(timezone.localdate()))

    def watch(self, today):
        for pk, line in watchdog.findings(Enrollment.objects.all(), today).items():
            self.found.setdefault(f"Watchdog, {Enrollment.objects.get(pk=pk)}: {line}", str(today))

    @contextmanager
    def noted(self):
        """A refusal is a message on her screen, and she goes on."""
        try:
            yield
        except Refusal as refusal:
            self.refused.append(f"{timezone.localdate()} {refusal}")
        except Exception:  # it fails the run, but at the end of the year
            self.found.setdefault(traceback.format_exc(-3), str(timezone.localdate()))
