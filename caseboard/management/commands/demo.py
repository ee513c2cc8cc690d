import webbrowser
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from caseboard.management.base import CaseboardCommand


class Command(CaseboardCommand):
    help = "Serves Harbor Light, a made-up pantry, from a home of its own."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-browser", action="store_true")

    def run(self, **options: Any) -> None:
        from caseboard.demo import afterwards, harbor_light
        from caseboard.serving import serve

        self.stderr.write("Loading Harbor Light...", style_func=str)
        # So that the links in its outbox open, on this computer.
        settings.CASEBOARD_URL = f"http://127.0.0.1:{options['port']}"
        user, password = harbor_light.load_today()

        def announce(address: str) -> None:
            self.stdout.write(f"Harbor Light is at {address} (Ctrl-C stops it)")
            self.stdout.write(f"Sign in as {user} with the password {password}")
            self.stdout.flush()
            afterwards.add_history()
            if not options["no_browser"]:
                webbrowser.open(address)

        serve("127.0.0.1", options["port"], web_only=False, ready=announce)
