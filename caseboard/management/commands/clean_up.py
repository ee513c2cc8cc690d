from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from caseboard import housekeeping
from caseboard.management.base import CaseboardCommand
from cases.lib.refusal import Refusal
from cases.office.retention.cleanup import BUDGET


class Command(CaseboardCommand):
    help = "Removes superseded drafts and finished sessions, as the schedule does daily."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="count, and remove nothing")
        parser.add_argument("--budget", type=int, default=BUDGET, help="the most to remove")
        parser.add_argument("--json", action="store_true")

    def run(self, **options: Any) -> None:
        if not 0 < options["budget"] <= 1_000_000:
            raise Refusal("--budget must be from 1 to 1,000,000.")
        dry_run = options["dry_run"]
        removed = housekeeping.clean_up(
            actor=self.actor, now=timezone.now(), budget=options["budget"], dry_run=dry_run
        )
        if options["json"]:
            self.print_json(removed)
        else:
            verb = "Would remove" if dry_run else "Removed"
            self.stdout.write(f"{verb} {housekeeping.spell(removed)}.")
