from typing import Any

from django.conf import settings

from caseboard.management.base import CaseboardCommand
from cases.lib.refusal import Refusal


class Command(CaseboardCommand):
    help = "Runs the schedule, for a Redis deployment."

    def run(self, **options: Any) -> None:
        from caseboard.workers import run_beat

        if not settings.REDIS_URL:
            raise Refusal(
                "The schedule needs REDIS_URL. Without Redis, `caseboard serve` runs its own."
            )
        run_beat()
