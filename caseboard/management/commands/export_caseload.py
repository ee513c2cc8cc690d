from argparse import ArgumentParser
from typing import Any

from django.utils import timezone

from caseboard.management import files
from caseboard.management.base import CaseboardCommand
from cases.imports.exporting import export_file
from cases.ledger import sites


class Command(CaseboardCommand):
    help = "Write the caseload in the standard columns, as CSV or, for FILE.xlsx, as XLSX."

    export = staticmethod(export_file)

    def add_arguments(self, parser: ArgumentParser) -> None:
        files.add_arguments(parser)

    def run(self, **options: Any) -> None:
        path, site = options["file"], sites.named(options["site"], self.actor)
        data = self.export(files.kind_of(path), actor=self.actor, now=timezone.now(), site=site)
        files.write([data], path, self.stdout)
