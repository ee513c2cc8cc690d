from argparse import ArgumentParser
from typing import Any

from django.utils import timezone

from caseboard.management import files
from caseboard.management.base import CaseboardCommand
from cases.ledger import sites
from cases.office.reports import exports


class Command(CaseboardCommand):
    help = "Write each case's lane, next date, filing, outcome and last contact, as CSV or XLSX."

    def add_arguments(self, parser: ArgumentParser) -> None:
        files.add_arguments(parser)

    def run(self, **options: Any) -> None:
        kind, site = files.kind_of(options["file"]), sites.named(options["site"], self.actor)
        pieces = exports.status_file(kind, actor=self.actor, now=timezone.now(), site=site)
        files.write(pieces, options["file"], self.stdout)
        self.warn_if_empty()
