from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from caseboard.backup import archive, passphrase, saving
from caseboard.management.base import CaseboardCommand
from cases.lib.refusal import Refusal
from cases.models import Household


class Command(CaseboardCommand):
    help = "Writes the database, the files and the keys to one archive. The server may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--encrypt",
            action="store_true",
            help="ask for a passphrase; always on if CASEBOARD_BACKUP_PASSPHRASE is set",
        )

    def run(self, **options: Any) -> None:
        path = options["file"]
        if path.is_dir():
            raise Refusal(f"{path} is a folder. Name a file, such as {path / 'caseboard.zip'}.")
        if path.exists() and not archive.is_backup(path):
            raise Refusal(f"{path} exists and is not a backup, so it is left alone.")
        if path.exists() and path.stat().st_size and not Household.objects.exists():
            raise Refusal(
                f"This home has no households, so {path} is left alone. Did you mean restore?"
            )
        encrypt = options["encrypt"] or passphrase.chosen()
        secret = passphrase.ask(twice=True) if encrypt else ""
        for name in saving.back_up(path, secret, actor=self.actor, now=timezone.now()):
            self.stderr.write(f"{name} is missing from storage, and so from this backup.")
        self.stdout.write(f"Backed up to {path}, {'' if secret else 'not '}encrypted.")
        self.warn_if_empty()
