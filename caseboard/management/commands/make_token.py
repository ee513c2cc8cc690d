from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from caseboard.api import tokens
from caseboard.management.base import CaseboardCommand
from cases.lib.refusal import Refusal
from cases.models import User


class Command(CaseboardCommand):
    help = "Prints a token for the web API, with that user's role and sites."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--as", dest="user", required=True, help="an existing user name")
        parser.add_argument("--name", default="API", help="what the timeline calls it")

    def run(self, **options: Any) -> None:
        user = User.objects.named(options["user"])
        if user is None or not user.is_active:
            raise Refusal(f'There is no active user "{options["user"]}".')
        self.stdout.write(tokens.make(user, options["name"], actor=self.actor, now=timezone.now()))
