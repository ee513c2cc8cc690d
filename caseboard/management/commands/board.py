from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from caseboard.management.base import CaseboardCommand
from cases.models import Lane
from cases.office.board_json import board_json
from cases.rules.names import DEADLINE_KINDS, PROGRAMS


class Command(CaseboardCommand):
    help = "Prints the lanes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true")

    def run(self, **options: Any) -> None:
        board = board_json(self.actor, timezone.now())
        if options["json"]:
            self.print_json(board)
            return
        for lane, cards in board["lanes"].items():
            self.stdout.write(f"{Lane(lane).label} ({len(cards)})")
            for card in cards if lane != Lane.QUIET else ():
                self.print_card(card)

    def print_card(self, card: dict[str, Any]) -> None:
        upcoming, decision = card["next"], card["decision"]
        due = f"{DEADLINE_KINDS[upcoming['kind']]} {upcoming['act_by']}" if upcoming else ""
        back = f"back on {card['follow_up']}" if card["follow_up"] else ""
        parts = [
            card["household_id"],
            card["name"],
            PROGRAMS[card["program"]],
            card["member"],
            due,
            back,
        ]
        self.stdout.write("  " + "  ".join(filter(None, parts)))
        if decision:
            choices = " | ".join(decision["choices"])
            self.stdout.write(f"    {decision['id']}: {decision['question']} [{choices}]")
