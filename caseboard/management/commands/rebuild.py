from typing import Any

from django.db import transaction
from django.utils import timezone

from caseboard.management.base import CaseboardCommand
from cases.ledger import entries, standing
from cases.lib.batches import batched
from cases.models import Household


class Command(CaseboardCommand):
    help = "Works out every household's details, dates and lanes again, from the ledger alone."

    def run(self, **options: Any) -> None:
        ids = list(Household.objects.order_by("pk").values_list("pk", flat=True))
        for batch in batched(ids, 100):
            with transaction.atomic():
                standing.lock(*batch)
                entries.rebuild(batch)
                standing.reassess(batch, timezone.now())
        self.stdout.write(f"Households rebuilt: {len(ids):,}.")
