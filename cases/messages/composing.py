"""Putting phrases together as a text, an email, a letter or a script for a call."""

import re
from datetime import date, datetime

from django.utils import timezone
from django.utils.text import capfirst

from cases.lib.phones import national
from cases.messages import consent
from cases.messages.outbox.queue import one_line
from cases.messages.owed import Owed
from cases.messages.portal.links import link_for
from cases.messages.voice import Voice
from cases.models import Household
from cases.packets.letters import Letter

LONGEST_NAME = 40


def request(household: Household, owed: Owed, opening: str, channel: str, now: datetime) -> str:
    """`opening` is ask, remind or last. With no channel, a person will send it."""
    voice, link = owed.voice, link_for(household, now)
    lines = [
        _open(household, voice, opening, _to_keep(household, owed)),
        *(f"- {item.text}" for item in owed.items),
        _when(owed),
        voice.say("link", link=link) if link else _bring(household, voice),
    ]
    return _message(lines, household, voice, channel)


def interview(
    household: Household, voice: Voice, day: date, programs: list[str], channel: str
) -> str:
    benefits = _benefits(household, voice, programs)
    opening = _open(household, voice, "interview", benefits, date=voice.date(day))
    return _message([opening], household, voice, channel)


def retake(household: Household, voice: Voice) -> str:
    return _message([_open(household, voice, "retake", "")], household, voice, "sms")


def _message(lines: list[str], household: Household, voice: Voice, channel: str) -> str:
    words = "\n".join([*lines, *_close(household, voice, channel)])
    return voice.as_text(words) if channel == "sms" else words


def subject(household: Household, voice: Voice) -> str:
    return one_line(voice.say("subject", office=household.site.name))


def letter(household: Household, owed: Owed, now: datetime) -> Letter:
    voice, link = owed.voice, link_for(household, now)
    paragraphs = [
        f"{household.name}\n{household.postal_address}".strip(),
        capfirst(voice.date(timezone.localdate(now))),
    ]
    if owed.items:
        paragraphs += [
            _open(household, voice, "ask", _to_keep(household, owed)),
            "\n".join(f"• {capfirst(item.text)}" for item in owed.items),
            f"{_when(owed)} {_bring(household, voice)}",
        ]
    benefits = voice.say("benefits")
    paragraphs += [
        _open(household, voice, "interview", benefits, date=voice.date(day))
        for day in owed.interviews
    ]
    paragraphs += _close(household, voice, "")
    if link:
        paragraphs.append(f"{voice.say('link', link=link)}\n{voice.say('scan')}")
    return Letter(subject(household, voice), (), tuple(map(str, paragraphs)), qr=link)


def script(household: Household, owed: Owed) -> list[str]:
    voice, lines = owed.voice, []
    benefits = _benefits(household, voice, owed.programs)
    if owed.items:
        wanted = "; ".join(item.text for item in owed.items)
        lines += [
            f"{_open(household, voice, 'script', _to_keep(household, owed))} {wanted}.",
            f"{_when(owed)} {_bring(household, voice)}",
        ]
    lines += [
        _open(household, voice, "interview", benefits, date=voice.date(day))
        for day in owed.interviews
    ]
    if household.text_consent is None and household.phone:
        lines.append(voice.say("script_consent"))
    return lines


def _open(household: Household, voice: Voice, phrase: str, benefits: str, **more: str) -> str:
    name = one_line(household.first_name or household.last_name)[:LONGEST_NAME]
    text = voice.say(phrase, office=household.site.name, name=name, benefits=benefits, **more)
    return text if name else re.sub(r",? (?=[.?])", "", text)


def _to_keep(household: Household, owed: Owed) -> str:
    if owed.applying:
        return owed.voice.say("application")
    return _benefits(household, owed.voice, owed.programs)


def _benefits(household: Household, voice: Voice, programs: list[str]) -> str:
    """Anyone may see a phone's screen, so a program is named only if the household agreed."""
    if programs and consent.given_by(household).may_name:
        return voice.say("named_benefits", programs=voice.listed(programs))
    return voice.say("benefits")


def _when(owed: Owed) -> str:
    return owed.voice.say("by", date=owed.due_text) if owed.due else owed.voice.say("soon")


def _bring(household: Household, voice: Voice) -> str:
    site = household.site
    return voice.say("bring", place=one_line(site.address) or site.name)


def _close(household: Household, voice: Voice, channel: str) -> list[str]:
    site = household.site
    lines = [voice.say("call", phone=national(site.phone))] if site.phone else []
    if way_out := {"sms": "stop", "email": "stop_email"}.get(channel):
        lines.append(voice.say(way_out, office=site.name))
    return lines
