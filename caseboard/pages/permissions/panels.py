from typing import Any

from django.http import HttpRequest

from caseboard.pages.access import actor
from cases.decisions import automatic, permissions, together
from cases.models import Household, Permission, Role
from cases.office.board import Card
from nightdesk import nights


def for_board(request: HttpRequest) -> dict[str, Any]:
    who, night = actor(request), nights.running() or nights.last_finished()
    troubled = night and (night.gave_up or night.provider_problem) and who.may(Role.ADMINISTRATOR)
    notice = nights.provider_notice(night, night.jobs.visible_to(who)) if night and troubled else ""
    unchosen = who.may(Role.SUPERVISOR) and automatic.is_to_offer(who.site)
    offer = unchosen and who.site.households.exists()
    alike = together.across_households(who) if who.may(Role.CASEWORKER) and not offer else 0
    return {"provider_notice": notice, "offer_asking": offer, "like_cards": alike}


def for_cards(request: HttpRequest, cards: list[Card]) -> dict[str, Any]:
    asked = [card.decision for card in cards if card.decision]
    answers = [answer.parent_id or answer.pk for x in cards if (answer := x.case.last_answer)]
    used = Permission.objects.filter(decisions__in=answers)
    return {
        "routine": {x.pk for x in asked if permissions.is_routine(x.kind, permissions.ROUTINE)},
        "permitted": set(used.values_list("decisions", flat=True)),
    }


def for_household(request: HttpRequest, household: Household) -> dict[str, Any]:
    held = household.permissions.filter(revoked_at=None).select_related("user")
    return {"own_permissions": [x for x in held if permissions.in_force(x)]}
