from argparse import ArgumentParser
from typing import Any

from django.utils import timezone

from caseboard.management import files
from caseboard.management.base import CaseboardCommand, option
from cases.ledger import sites
from cases.lib.values import parse_date, parse_program
from cases.office.reports import exports


class Command(CaseboardCommand):
    help = "Write a CSV row for each service and outcome or, for FILE.xlsx, a funder's workbook."

    def add_arguments(self, parser: ArgumentParser) -> None:
        files.add_arguments(parser)
        parser.add_argument("--from", metavar="DATE", help="The first day to include.")
        parser.add_argument("--to", metavar="DATE", help="The last day to include.")
        parser.add_argument("--program", help="Every program if left out.")

    def run(self, **options: Any) -> None:
        first, last = option(options, "from", parse_date), option(options, "to", parse_date)
        pieces = exports.activity_file(
            files.kind_of(options["file"]),
            first,
            last,
            actor=self.actor,
            now=timezone.now(),
            site=sites.named(options["site"], self.actor),
            program=option(options, "program", parse_program) or "",
        )
        files.write(pieces, options["file"], self.stdout)
        self.warn_if_empty()
        if first and first > timezone.localdate():
            self.stderr.write(f"--from: {first} has not come yet. Check the year.")
