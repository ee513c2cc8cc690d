"""Whole messages to a made-up household, put together as real ones are."""

from datetime import datetime, timedelta

from django.utils import timezone

from cases.messages import bilingual_letters, composing
from cases.messages.owed import Item, Owed
from cases.messages.voice import Voice
from cases.messages.ways_to_renew import Ways
from cases.models import Household, Site
from cases.packets.letters import Letter
from cases.rules import said

SCRIPT = "What to say on a call"


def messages(site: Site, voice: Voice, now: datetime) -> dict[str, str]:
    """By title. All but the script are texts."""
    household, owed = _made_up(site, voice, now)
    day = timezone.localdate(now) + timedelta(days=7)
    return {
        "The first text": composing.request(household, owed, "ask", "sms", now),
        "The last reminder": composing.request(household, owed, "last", "sms", now),
        "After they reply 4": composing.thanks(household, owed, "then_interview", day, now),
        "Before an interview": composing.interview(household, voice, day, [], "sms"),
        "Asking how it went": composing.check_in(
            household, voice, "have_loaded", [], (said.HELP, said.LETTER, said.LOADED), "sms", now
        ),
        SCRIPT: "\n".join(composing.script(household, owed)),
    }


def letter(site: Site, voice: Voice, now: datetime) -> Letter:
    return bilingual_letters.letter(
        site.pk, voice, lambda each: composing.letter(*_made_up(site, each, now), now)
    )


def _made_up(site: Site, voice: Voice, now: datetime) -> tuple[Household, Owed]:
    household = Household(
        pk=0, site=site, first_name="Sam", last_name="Sample", address="12 Sample Street"
    )
    household.phone, due = "+16145550100", timezone.localdate(now) + timedelta(days=14)
    items = (
        Item(need, voice.say(f"need_{need}"), due, voice.date(due), ("SNAP",), ())
        for need in ("signed_form", "pay_stub")
    )
    digits = (said.SENT, said.HELP, said.LETTER, said.INTERVIEW)
    ways = Ways("have_renewed", ("benefits.example.gov",), ("+18005550199",), digits)
    return household, Owed(voice, tuple(items), (), ways=ways)
