from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from caseboard.management.base import CaseboardCommand
from cases.ledger import sites
from cases.office.unclaimed import screening


class Command(CaseboardCommand):
    help = "Lists money left on the table, the most dollars first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true")

    def run(self, **options: Any) -> None:
        self.warn_if_empty()
        screening.screen_due(timezone.now())
        names = {site.pk: name for site, name in sites.several(self.actor).items()}
        tips = [
            {
                "household_id": tip.household.code,
                "name": tip.household.name,
                "kind": tip.kind,
                "topic": tip.key.split(":")[1],
                "monthly": tip.monthly or None,
                "text": tip.text,
                **({"site": names[tip.household.site_id]} if names else {}),
            }
            for tip in screening.listed(self.actor).iterator()
        ]
        if options["json"]:
            self.print_json(tips)
            return
        for tip in tips:
            parts = (tip.get(key) for key in ("household_id", "name", "site", "text"))
            self.stdout.write("  ".join(map(str, filter(None, parts))))
