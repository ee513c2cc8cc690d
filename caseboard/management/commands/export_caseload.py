import io
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils import timezone

from caseboard.management.base import CaseboardCommand
from cases.imports.exporting import export_file
from cases.imports.spreadsheets import save
from cases.ledger import sites


class Command(CaseboardCommand):
    help = "Write the caseload in the standard columns, as CSV or, for FILE.xlsx, as XLSX."

    export = staticmethod(export_file)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="Standard output if left out.")
        parser.add_argument("--site", help="The site's name or number. Every site if left out.")

    def run(self, **options: Any) -> None:
        path, site = options["file"], sites.named(options["site"], self.actor)
        kind = "xlsx" if path and path.suffix.lower() == ".xlsx" else "csv"
        data = self.export(kind, actor=self.actor, now=timezone.now(), site=site)
        if path and str(path) != "-":
            save(path, data)
            return
        # The same bytes on every system, whatever the terminal's encoding.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        self.stdout.write(data.decode())
