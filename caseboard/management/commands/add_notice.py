from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from caseboard.management.base import CaseboardCommand, option, read_file
from cases.ledger import households, sites, standing
from cases.lib.refusal import Refusal
from cases.lib.values import parse_date, parse_money, parse_months_used, parse_program, tidy
from cases.papers.letter_details import NoticeDetails
from cases.papers.letters import add_notice
from cases.papers.limits import MAX_BYTES
from cases.papers.storing import store_file
from cases.rules.days import spell
from cases.rules.names import LETTER_KINDS
from nightdesk import queueing


class Command(CaseboardCommand):
    help = "Records an agency's letter."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("household", help="its household_id")
        parser.add_argument("--site", help="its site's name or number, if two sites have that id")
        parser.add_argument("--program", required=True)
        parser.add_argument("--dated", required=True)
        parser.add_argument("--due")
        parser.add_argument("--asks", default="", help="income or document kinds, with commas")
        parser.add_argument("--file")
        parser.add_argument("--kind", default="renewal", help=", ".join(LETTER_KINDS))
        parser.add_argument("--ends", help="the last covered day; for time_limit, that person's")
        parser.add_argument("--interview", help="the interview's date")
        parser.add_argument("--member", action="append", default=[], help="once for each member")
        parser.add_argument("--person", default="", help="whom a time_limit letter is about")
        parser.add_argument("--months-used", help="a time_limit letter's count, from 0 to 3")
        parser.add_argument("--amount", help="of an overpayment")
        parser.add_argument("--starts", help="an approval's first covered day")
        parser.add_argument("--benefit", help="an approval's amount for a month, or the season")

    def run(self, **options: Any) -> None:
        site = sites.named(options["site"], self.actor)
        household, now = households.by_code(options["household"], self.actor, site), timezone.now()
        dated = option(options, "dated", parse_date)
        if dated is None:
            raise Refusal("--dated: give the date on the letter.")
        details = NoticeDetails(
            program=parse_program(options["program"]),
            dated=dated,
            kind=options["kind"],
            due=option(options, "due", parse_date),
            asks=tuple(options["asks"].lower().replace(",", " ").split()),
            interview_on=option(options, "interview", parse_date),
            ends=option(options, "ends", parse_date),
            members=tuple(options["member"]),
            person=tidy(options["person"])[:200],
            months_used=option(options, "months_used", parse_months_used),
            amount=option(options, "amount", parse_money),
            starts=option(options, "starts", parse_date),
            benefit=option(options, "benefit", parse_money),
        )
        # Taken as a renewal, one person's last day would become the whole household's.
        if (details.person or details.months_used is not None) and not details.is_time_limit:
            raise Refusal("--person and --months-used go with --kind time_limit.")
        if details.amount is not None and details.kind != "overpayment":
            raise Refusal("--amount goes with --kind overpayment. An approval takes --benefit.")
        details.check(timezone.localdate(now))
        document = None
        if path := options["file"]:
            data = read_file(path, MAX_BYTES)
            document = store_file(data, path, household.site, actor=self.actor, now=now)
        rework = bool(households.worked_before([household.pk]))
        notices = add_notice(
            household, details, actor=self.actor, now=now, document=document, rework=rework
        )
        queueing.settle([household.pk])
        if details.kind == "approval" and details.ends:
            self.stdout.write(f"Recorded: approved through {spell(details.ends)}.")
        else:
            self.stdout.write(f"Recorded: {notices[0]}.")
        for case in standing.household_cases(household.pk, now):
            for doubt in case.facts.doubts:
                self.stderr.write(
                    f"{case.enrollment.title}: {doubt.text}. See its card.", style_func=str
                )
