"""When it is daytime where a household lives."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings

from cases.models import Household

HOURS = range(8, 20)
# A state in two zones is listed twice, and must have daytime in both.
_STATES = {
    "America/New_York": "CT DC DE FL GA IN KY MA MD ME MI NC NH NJ NY OH PA RI SC TN VA VT WV",
    "America/Chicago": "AL AR FL IA IL IN KS KY LA MI MN MO MS ND NE OK SD TN TX WI",
    "America/Denver": "CO ID KS MT ND NE NM OR SD TX UT WY",
    "America/Phoenix": "AZ",
    "America/Los_Angeles": "CA ID NV OR WA",
    "America/Anchorage": "AK",
    "America/Puerto_Rico": "PR VI",
    "Pacific/Honolulu": "HI",
    "Pacific/Guam": "GU MP",
    "Pacific/Pago_Pago": "AS UM",
}


def next_daytime(household: Household | None, now: datetime) -> datetime:
    """`now` itself, if it is daytime."""
    zones = [ZoneInfo(name) for name in _zones(household)]
    moment = now.astimezone(UTC)
    while not all(moment.astimezone(zone).hour in HOURS for zone in zones):
        moment = moment.replace(minute=0, second=0, microsecond=0) + timedelta(hours=1)
    return moment


def zones_of(state: str) -> list[str]:
    return [zone for zone, states in _STATES.items() if state in states.split()]


def _zones(household: Household | None) -> list[str]:
    """By address, not area code: people keep their number when they move."""
    state = household.state.upper() if household else ""
    zones = zones_of(state)
    if not zones or (state == settings.CASEBOARD_STATE and settings.TIME_ZONE in zones):
        return [settings.TIME_ZONE]
    return zones
