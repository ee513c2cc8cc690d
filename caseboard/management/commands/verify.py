from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from caseboard.backup import archive, passphrase
from caseboard.management.base import CaseboardCommand
from cases.ledger import alarms, catching_up
from cases.ledger.audit import heads
from cases.ledger.audit.verify import chain_damage, file_damage, head_damage
from cases.lib.refusal import Refusal
from cases.models import Enrollment
from nightdesk.verify import session_damage


class Command(CaseboardCommand):
    help = "Checks the audit chains, the stored files, the parked sessions and every quiet case."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--against",
            type=Path,
            metavar="BACKUP",
            help="also check this backup, and that the audit still holds all that it held then",
        )

    def run(self, **options: Any) -> None:
        damage = [*chain_damage(), *file_damage(), *session_damage(), *_hidden_cases()]
        if path := options["against"]:
            with archive.opened(path, passphrase.ask) as zipped, zipped.open(archive.HEADS) as old:
                damage += head_damage(heads.parse(old), "in the backup")
        if damage:
            raise Refusal("\n".join(["Damage was found.", *damage]))
        self.stdout.write("The audit chains, the files and the parked sessions are whole.")
        self.warn_if_empty()


def _hidden_cases() -> list[str]:
    now = timezone.now()
    catching_up.catch_up(now)
    found = alarms.watch(Enrollment.objects.all(), now)
    return [
        f"Enrollment {pk} was out of sight. {line}. See the board." for pk, line in found.items()
    ]
