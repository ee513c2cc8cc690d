from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from caseboard.management.base import CaseboardCommand
from cases.messages.rounds import make_round
from cases.models import Message
from nightdesk import queueing, reply_reading


class Command(CaseboardCommand):
    help = "Reads replies, climbs the reminder ladder and sends what is due, as the schedule does."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true")

    def run(self, **options: Any) -> None:
        counts = make_round(timezone.now())
        reply_reading.read_waiting()
        queueing.settle()
        counts["queued"] = Message.objects.filter(state=Message.State.QUEUED).count()
        if options["json"]:
            self.print_json({state: counts[state] for state in Message.State.values})
            return
        said = [f"{label}: {counts[key]}." for key, label in Message.State.choices if counts[key]]
        self.stdout.write(" ".join(said) or "Nothing to send.")
