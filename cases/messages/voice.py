"""Speaking to a household in its own language, whoever is signed in."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cache

from django.utils import dateformat, translation

from cases.lib.languages import is_code, language_code
from cases.lib.sms import in_alphabet
from cases.messages.phrases import NEAREST, NEEDED, PHRASES
from cases.models import Household, Wording

BLANK = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Voice:
    """`language` is English when Caseboard cannot write the one that is `wanted`."""

    wanted: str
    language: str
    phrases: dict[str, str]

    @property
    def understood(self) -> bool:
        return self.language == self.wanted

    def say(self, phrase: str, **values: object) -> str:
        """In one pass, so that braces in a name stay text."""
        return BLANK.sub(lambda m: str(values.get(m[1], m[0])), self.phrases[phrase])

    def date(self, day: date) -> str:
        with translation.override(self.language):
            weekday, month = dateformat.format(day, "l"), dateformat.format(day, "E")
        if self.language == "es":
            weekday, month = weekday.lower(), month.lower()
        return self.say("date", weekday=weekday, month=month, day=day.day, month_number=day.month)

    def as_text(self, words: str) -> str:
        """People text Spanish without its accents. In Vietnamese they tell words apart."""
        return in_alphabet(words) if self.language in ("en", "es") else words

    def listed(self, words: list[str]) -> str:
        *most, last = words
        return f"{', '.join(most)} {self.say('and')} {last}" if most else last


def voice_for(household: Household) -> Voice:
    return voice_of(household.site_id, language_code(household.language))


def voice_of(site_id: int, wanted: str) -> Voice:
    own = Wording.objects.filter(site=site_id, language__in=[wanted, "en"])
    edits = {row.language: row.phrases for row in own}
    phrases = shipped(wanted) | edits.get(wanted, {})
    for name, nearest in NEAREST.items():
        if nearest in phrases and wanted != "en" and phrases.get(name) in (None, PHRASES[name]):
            phrases[name] = phrases[nearest]
    if phrases.keys() >= NEEDED:
        return Voice(wanted, wanted, phrases)
    return Voice(wanted, "en", PHRASES | edits.get("en", {}))


@cache
def shipped(language: str) -> dict[str, str]:
    """The phrases of a language that has a catalogue; none for one that has not."""
    if language == "en":
        return PHRASES
    if not is_code(language):
        return {}
    with translation.override(language):
        found = {name: translation.gettext(text) for name, text in PHRASES.items()}
    return found if found["ask"] != PHRASES["ask"] else {}
