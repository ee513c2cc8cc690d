from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from caseboard.management.base import CaseboardCommand, read_file
from cases.ledger import sites
from cases.papers import limits, manifest
from nightdesk import queueing


class Command(CaseboardCommand):
    help = (
        "Stores the documents in a CSV: household_id,file,kind,dated,program,gross,frequency, "
        "and if wanted earner,hours,site."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--site", help="The name or number of the site of rows that name none.")

    def run(self, **options: Any) -> None:
        path = options["file"]
        added, held = manifest.import_documents(
            read_file(path, manifest.MAX_BYTES),
            path.name,
            lambda name: read_file(path.parent / name.replace("\\", "/"), limits.MAX_BYTES),
            actor=self.actor,
            now=timezone.now(),
            site=sites.named(options["site"], self.actor),
        )
        queueing.settle()
        self.stdout.write(f"Added {added} documents; {held} were already on file.")
