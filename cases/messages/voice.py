"""Speaking to a household in its own language, whoever is signed in."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cache

from django.utils import dateformat, translation

from cases.lib.languages import direction, is_code, language_code
from cases.lib.sms import in_alphabet, within_limit
from cases.messages import machine_made
from cases.messages.phrases import NEAREST, NEEDED, PHRASES
from cases.models import Household, Wording

BLANK = re.compile(r"\{(\w+)\}")
COMMA = re.compile(" *[,،，、] *")
_LEFT_TO_RIGHT, _RIGHT_TO_LEFT = "\u200e", "\u200f"


@dataclass(frozen=True)
class Voice:
    """`language` is English when Caseboard cannot write the one that is `wanted`."""

    wanted: str
    language: str
    phrases: dict[str, str]
    by_machine: bool = False  # one of `machine_made.LANGUAGES`, turned on

    @property
    def understood(self) -> bool:
        return self.language == self.wanted

    @property
    def direction(self) -> str:
        return direction(self.language)

    @property
    def of_forms(self) -> str:
        """The language of the interview and of signing, which are not among the machine-made."""
        return "en" if self.by_machine else self.language

    def say(self, phrase: str, **values: object) -> str:
        """In one pass, so that braces in a name stay text."""
        text = self.phrases[phrase]
        if self.direction == "rtl":
            # Unmarked, a phone shows a number's groups backwards, and a line that opens with the
            # office's name from the wrong side. A mark beside a link could become part of it.
            text = re.sub(r"\{(phone|place)\}", rf"{_LEFT_TO_RIGHT}\g<0>{_LEFT_TO_RIGHT}", text)
            text = _RIGHT_TO_LEFT * text.startswith("{office}") + text
        return BLANK.sub(lambda m: str(values.get(m[1], m[0])), text)

    def date(self, day: date) -> str:
        if self.by_machine:
            weekday = COMMA.split(self.phrases["weekdays"])[day.weekday()]
            month = COMMA.split(self.phrases["months"])[day.month - 1]
        else:
            with translation.override(self.language):
                weekday, month = dateformat.format(day, "l"), dateformat.format(day, "E")
        if self.language == "es":
            weekday, month = weekday.lower(), month.lower()
        return self.say("date", weekday=weekday, month=month, day=day.day, month_number=day.month)

    def as_text(self, words: str) -> str:
        """People text Spanish without its accents. In Vietnamese they tell words apart."""
        words = within_limit(words, self.say("need_other"))
        return in_alphabet(words) if self.language in ("en", "es") else words

    def listed(self, words: list[str]) -> str:
        *most, last = words
        return f"{', '.join(most)} {self.say('and')} {last}" if most else last


def voice_for(household: Household) -> Voice:
    return voice_of(household.site_id, language_code(household.language))


def voice_of(site_id: int, wanted: str) -> Voice:
    own = {x.language: x for x in Wording.objects.filter(site=site_id, language__in=[wanted, "en"])}
    theirs, english = (own.get(code) or Wording(language=code) for code in (wanted, "en"))
    return as_worded(theirs) or Voice(wanted, "en", PHRASES | english.phrases)


def as_worded(wording: Wording) -> Voice | None:
    """None for a language that is off, or not whole."""
    wanted = wording.language
    if wording.turned_on is False:
        return None
    if wording.turned_on and offered(wanted):
        return once_on(wording)
    phrases = shipped(wanted) | wording.phrases
    for name, nearest in NEAREST.items():
        if nearest in phrases and wanted != "en" and phrases.get(name) in (None, PHRASES[name]):
            phrases[name] = phrases[nearest]
    return Voice(wanted, wanted, phrases) if phrases.keys() >= NEEDED else None


def once_on(wording: Wording) -> Voice:
    """The machine-made phrases, under the office's own."""
    code = wording.language
    return Voice(code, code, offered(code) | wording.phrases, by_machine=True)


def offered(language: str) -> dict[str, str]:
    """The machine-made phrases. An installation's own catalogue takes their place."""
    is_offered = language in machine_made.LANGUAGES and not shipped(language)
    return machine_made.phrases(language) if is_offered else {}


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
