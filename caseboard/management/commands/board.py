from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from caseboard.management.base import CaseboardCommand
from cases.ledger import sites
from cases.models import Lane
from cases.office import morning
from cases.office.board_json import board_json
from cases.rules.names import DEADLINE_KINDS, PROGRAMS


class Command(CaseboardCommand):
    help = "Prints the lanes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true")
        parser.add_argument("--site", help="The site's name or number. Every site if left out.")

    def run(self, **options: Any) -> None:
        site, self.several = sites.named(options["site"], self.actor), sites.several(self.actor)
        board = board_json(self.actor, timezone.now(), site)
        if site and self.several:
            count = morning.elsewhere(self.actor, board["today"], site.pk)["at_risk"]
            text = f"Only {site} is shown. Households at risk at other sites: {count:,}."
            self.stderr.write(text, style_func=str)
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
            card["site"] if self.several else "",
            PROGRAMS[card["program"]],
            card["member"],
            due,
            back,
        ]
        self.stdout.write("  " + "  ".join(filter(None, parts)))
        if decision:
            choices = " | ".join(decision["choices"])
            self.stdout.write(f"    {decision['id']}: {decision['question']} [{choices}]")
