from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from cases.messages.portal import links, second_fact
from cases.models import Household


def for_household(request: HttpRequest, household: Household) -> dict[str, Any]:
    if not settings.CASEBOARD_URL:
        return {}
    link = links.live(timezone.now()).filter(household=household).last()
    return {
        "their_page": {
            "link": link,
            "address": link and links.address(link),
            "locked": link and second_fact.is_locked(link),
            "question": second_fact.question(household),
        }
    }
