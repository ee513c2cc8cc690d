from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from cases.ledger import homes
from cases.ledger.office_rules import pack_for
from cases.models import Household
from cases.models.households import COSTS
from cases.office.unclaimed import screening
from cases.rules import budget, unclaimed


def for_household(request: HttpRequest, household: Household) -> dict[str, Any]:
    today = timezone.localdate()
    [roster] = screening.load(Household.objects.filter(pk=household.pk))
    home, pack = homes.home(roster, today), pack_for(household.site, household.state)
    return {
        "roster": roster,
        "residents": [(x, x.person.age(today)) for x in roster.residents],
        "has_costs": any(getattr(household, name) not in (None, "") for name in COSTS),
        "snap_name": pack.program_name("snap"),
        "budget": budget.snap(home, pack) if home.people and home.pays else None,
        "on_record": homes.held(roster).snap_benefit,
        "best_question": unclaimed.best_question(home, pack) if home.people else "",
        "tips": [tip for tip in screening.tips([roster], today) if not tip.dismissed],
    }
