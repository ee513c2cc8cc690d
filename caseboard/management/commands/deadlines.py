from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from caseboard.management.base import CaseboardCommand, option
from cases.lib.refusal import Refusal
from cases.lib.values import parse_date, parse_program
from cases.rules import pack
from cases.rules.deadlines import Deadline, all_deadlines


class Command(CaseboardCommand):
    help = "Prints a program's deadlines for an end date."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("program")
        parser.add_argument("--ends", required=True, help="the last covered day")
        parser.add_argument("--starts", help="the first covered day, for interim reports")
        parser.add_argument(
            "--state",
            default=settings.CASEBOARD_STATE,
            help="%(default)s unless given: this opens no database, so it cannot see Settings",
        )
        parser.add_argument("--json", action="store_true")

    def run(self, **options: Any) -> None:
        program = parse_program(options["program"])
        ends, starts = option(options, "ends", parse_date), option(options, "starts", parse_date)
        if ends is None or (starts and starts > ends):
            raise Refusal("--ends must be a date, and not before --starts.")
        if options["state"].upper() not in pack.STATES:
            raise Refusal(f'--state: "{options["state"]}" is not a state\'s two letters, like OH.')
        rules = pack.load(options["state"].upper())
        if rules.caveat:
            self.stderr.write(rules.caveat)
        found = all_deadlines(program, ends, starts, rules)
        if options["json"]:
            self.print_json([_as_json(deadline) for deadline in found])
            return
        width = max(20, *(len(x.label) + 2 for x in found))
        for x in found:
            self.stdout.write(f"{x.label:<{width}}{x.legal_date}  act by {x.act_by}  {x.source}")


def _as_json(due: Deadline) -> dict[str, Any]:
    found = {name: getattr(due, name) for name in ("kind", "legal_date", "act_by", "source")}
    return found | ({"estimated": True} if due.estimated else {})
