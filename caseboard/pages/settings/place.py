"""The office's state and time zone, as the first start and the Settings page ask for them."""

from typing import Any

from django import forms
from django.conf import settings
from holidays.countries.united_states import UnitedStates

from caseboard.pages.settings.sections import Section, is_locked
from cases.messages.outbox.daytime import zones_of

STATE, ZONE = "CASEBOARD_STATE", "CASEBOARD_TIME_ZONE"
STATE_NAMES = {code: name for name, code in UnitedStates.subdivisions_aliases.items()}
ZONE_NAMES = {
    "America/New_York": "Eastern",
    "America/Chicago": "Central",
    "America/Denver": "Mountain",
    "America/Phoenix": "Arizona",
    "America/Los_Angeles": "Pacific",
    "America/Anchorage": "Alaska",
    "Pacific/Honolulu": "Hawaii",
    "America/Puerto_Rico": "Atlantic",
    "Pacific/Guam": "Chamorro",
    "Pacific/Pago_Pago": "Samoa",
}


def state_box() -> forms.ChoiceField:
    choices = [("", "Choose one"), *sorted(STATE_NAMES.items(), key=lambda x: x[1])]
    hint = "Its rules apply to a household with no state of its own."
    return forms.ChoiceField(label="State", choices=choices, help_text=hint)


def zone_box() -> forms.ChoiceField:
    def choices() -> list[tuple[str, str]]:
        known = {settings.TIME_ZONE: settings.TIME_ZONE} | ZONE_NAMES
        return [("", "The state's own"), *known.items()]

    return forms.ChoiceField(label="Time zone", choices=choices, required=False)


def in_force() -> dict[str, str]:
    return {"state": settings.CASEBOARD_STATE, "time_zone": settings.TIME_ZONE}


def settle_zone(form: forms.BaseForm) -> None:
    """A state with one zone needs no second answer."""
    state = form.cleaned_data.get("state")
    if not state or form.cleaned_data.get("time_zone") or is_locked(ZONE):
        return
    zones = zones_of(state)
    if len(zones) == 1:
        form.cleaned_data["time_zone"] = zones[0]
    else:
        both = " or ".join(ZONE_NAMES[zone] for zone in zones)
        form.add_error("time_zone", f"{STATE_NAMES[state]} has more than one. Choose {both}.")


class Place(Section):
    key, title = "place", "State and time zone"
    about = "A change of state checks every case again."
    NAMES = {"state": STATE, "time_zone": ZONE}

    state, time_zone = state_box(), zone_box()

    def shown(self) -> dict[str, Any]:
        return {box: now for box, now in in_force().items() if self.value(self.NAMES[box])}

    def clean(self) -> None:
        settle_zone(self)

    def summary(self) -> str:
        state = STATE_NAMES.get(settings.CASEBOARD_STATE, settings.CASEBOARD_STATE)
        zone = ZONE_NAMES.get(settings.TIME_ZONE, settings.TIME_ZONE)
        return f"{state}, {zone} time" + ("" if self.value(STATE) else ", until you choose")

    @property
    def can_be_removed(self) -> bool:
        return False  # there is always a state
