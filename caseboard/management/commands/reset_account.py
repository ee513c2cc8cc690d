from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from caseboard.accounts import codes, people, recovery
from caseboard.management.base import CaseboardCommand
from cases.lib.refusal import Refusal
from cases.models import User


class Command(CaseboardCommand):
    help = "Unlocks an account, and prints a link where its owner chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user")
        parser.add_argument("--lost-phone", action="store_true", help="remove its app as well")

    def run(self, **options: Any) -> None:
        user = User.objects.named(options["user"])
        if user is None:
            names = ", ".join(User.objects.values_list("username", flat=True)[:20]) or "none"
            raise Refusal(f'There is no user "{options["user"]}". The users are: {names}.')
        now = timezone.now()
        link = people.new_link(user, "http://127.0.0.1:8000", actor=self.actor, now=now)
        recovery.void(user, actor=self.actor, now=now)
        if options["lost_phone"]:
            codes.remove_app(user, actor=self.actor, now=now)
        self.stdout.write(f"With Caseboard running, open {link}")
