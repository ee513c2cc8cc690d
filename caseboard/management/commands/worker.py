from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from caseboard.management.base import CaseboardCommand
from cases.lib.refusal import Refusal


class Command(CaseboardCommand):
    help = "Runs a Celery worker, for a Redis deployment."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--concurrency", type=int, default=4, help="night cases at a time")

    def run(self, **options: Any) -> None:
        from caseboard.workers import run_worker

        if not settings.REDIS_URL:
            raise Refusal(
                "A worker needs REDIS_URL. Without Redis, `caseboard serve` runs its own."
            )
        if options["concurrency"] < 1:
            raise Refusal("--concurrency must be 1 or more.")
        run_worker(options["concurrency"])
