"""The tabs of a household's page, and the address of each."""

from django.urls import reverse

from cases.models import Household

OVERVIEW = "overview"
TABS = {
    OVERVIEW: "Overview",
    "papers": "Papers",
    "estimate": "Estimate",
    "messages": "Messages",
    "details": "Details",
}
# A link to one of these anchors is sent on to its tab, by household.js.
ANCHORS = {
    "estimate": "budget",
    "messages": "messages their-page own-permissions",
    "details": "authority privacy",
}


def known(tab: str | None) -> str:
    return tab if tab in TABS else OVERVIEW


def address(household: Household, tab: str | None) -> str:
    query = {} if known(tab) == OVERVIEW else {"show": tab}
    return reverse("household", args=[household.pk], query=query)
