from argparse import ArgumentParser
from typing import Any

from django.utils import timezone

from caseboard.management.base import CaseboardCommand
from cases.imports import undo
from cases.ledger import sites
from cases.lib.refusal import Refusal


class Command(CaseboardCommand):
    help = "Takes back the last import, and names the households that it kept."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--site", help="The site's name or number. Any site if left out.")

    def run(self, **options: Any) -> None:
        run = undo.last_import(sites.named(options["site"], self.actor))
        if run is None:
            raise Refusal("There is no import to undo.")
        try:
            undone = undo.undo_import(run, actor=self.actor, now=timezone.now())
        except undo.AllKept:
            undone = undo.Undone(0, [*undo.built_on(run).values()])
        self.stdout.write(f"Households taken back to before {run.name}: {undone.households:,}.")
        for line in undone.kept:
            self.stdout.write(f"Kept: {line}")
