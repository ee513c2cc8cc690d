from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from cases.ledger import homes
from cases.ledger.office_rules import pack_for
from cases.models import Household
from cases.models.households import COSTS
from cases.office.unclaimed import screening
from cases.rules.estimates import budget, unclaimed
from cases.rules.money import dollars


def people_of(household: Household) -> dict[str, Any]:
    [roster] = screening.load(Household.objects.filter(pk=household.pk))
    today = timezone.localdate()
    return {"roster": roster, "residents": [(x, x.person.age(today)) for x in roster.residents]}


def for_household(request: HttpRequest, household: Household) -> dict[str, Any]:
    people, today = people_of(household), timezone.localdate()
    roster = people["roster"]
    home, pack = homes.home(roster, today), pack_for(household.site, household.state)
    return {
        **people,
        "costs": list(_costs(household)),
        "snap_name": pack.program_name("snap"),
        "budget": budget.snap(home, pack) if home.people and home.pays else None,
        "on_record": homes.held(roster).snap_benefit,
        "best_question": unclaimed.best_question(home, pack) if home.people else "",
        "tips": [tip for tip in screening.tips([roster], today) if not tip.dismissed],
    }


def _costs(household: Household) -> Iterator[str]:
    for name in COSTS:
        if isinstance(amount := getattr(household, name), Decimal):
            yield f"{Household._meta.get_field(name).verbose_name} {dollars(amount)}"  # type: ignore[union-attr]
    if household.utilities:
        yield f"utilities: {household.get_utilities_display().lower()}"
    if household.homeless:
        yield "homeless"
