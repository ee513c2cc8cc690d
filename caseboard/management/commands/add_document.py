from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from caseboard.management.base import CaseboardCommand, read_file
from cases.ledger import households, sites
from cases.papers.limits import MAX_BYTES
from cases.papers.manifest import parse_details
from cases.papers.storing import add_document
from cases.rules.names import DOCUMENT_KINDS, FREQUENCIES
from nightdesk import queueing


class Command(CaseboardCommand):
    help = "Stores one document for a household."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("household", help="its household_id")
        parser.add_argument("--site", help="its site's name or number, if two sites have that id")
        parser.add_argument("file")
        parser.add_argument("--kind", help=", ".join(DOCUMENT_KINDS))
        parser.add_argument("--dated", help="the date on it; for a stub, the pay date")
        parser.add_argument("--program", help="for a signed form that serves one program only")
        parser.add_argument("--gross", help="gross pay for the period")
        parser.add_argument("--frequency", help=", ".join(FREQUENCIES))
        parser.add_argument("--earner", help="whose pay, hours or exemption it is")
        parser.add_argument("--hours", help="worked in a stub's period, or in a proof's month")

    def run(self, **options: Any) -> None:
        site = sites.named(options["site"], self.actor)
        household = households.by_code(options["household"], self.actor, site)
        document, new = add_document(
            household,
            read_file(options["file"], MAX_BYTES),
            options["file"],
            parse_details(options),
            actor=self.actor,
            now=timezone.now(),
            rework=bool(households.worked_before([household.pk])),
        )
        queueing.settle([household.pk])
        self.stdout.write(f"{'Added' if new else 'Already on file'}: {document}.")
        if document.kind == "notice":
            self.stderr.write("Its dates are not followed until you record them with add_notice.")
