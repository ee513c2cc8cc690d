"""Putting phrases together as a text, an email, a letter or a script for a call."""

import re
from collections.abc import Sequence
from datetime import date, datetime

from django.utils import timezone
from django.utils.text import capfirst

from cases.lib.phones import national
from cases.messages import consent
from cases.messages.outbox.queue import one_line
from cases.messages.owed import Owed
from cases.messages.phrases import WHERE_IT_STANDS
from cases.messages.portal.links import link_for
from cases.messages.voice import Voice, shipped
from cases.models import Household
from cases.packets.letters import Letter
from cases.rules import said

LONGEST_NAME = 40


def request(household: Household, owed: Owed, opening: str, channel: str, now: datetime) -> str:
    """`opening` is ask, remind or last. With no channel, a person will send it."""
    voice, link = owed.voice, link_for(household, now)
    digits = owed.ways.digits
    if opening == "ask" and _asks_first(owed):
        lines = [_question(household, owed, "hello"), *_how(household, owed)]
        if link and channel != "email":
            lines.append(voice.say("how_page", link=link))
        lines += _tell_us(household, voice, digits, channel, link)
        return _message(lines, household, voice, channel, phone=False)
    first = _open(household, voice, opening, _to_keep(household, owed))
    rest = _what_is_owed(household, owed, channel, link)
    return _message([first, *rest], household, voice, channel)


def _what_is_owed(household: Household, owed: Owed, channel: str, link: str) -> list[str]:
    voice = owed.voice
    lines = [
        *_listed(owed),
        _when(owed),
        voice.say("link", link=link) if link else _bring(household, voice),
    ]
    return lines + _progress(owed) if channel == "sms" and can_ask(voice) else lines


def _progress(owed: Owed) -> list[str]:
    offered = (said.SENT, said.HELP, said.LOADED)
    return _digits(owed.voice, [x for x in owed.ways.digits if x in offered])


def can_ask(voice: Voice) -> bool:
    """An office's own language or catalogue may be older than these phrases."""
    given = shipped(voice.language) if voice.language != "en" else {}
    return all(
        name in voice.phrases and not voice.phrases[name] == given.get(name) == english
        for name, english in WHERE_IT_STANDS.items()
    )


def _asks_first(owed: Owed) -> bool:
    """An office that reworded its request keeps it, until it words the question too."""
    voice, asks = owed.voice, owed.ways.question
    # Correcting a machine's translation is not rewording the request.
    ours = voice.phrases if voice.by_machine else shipped(voice.language)
    own = {name for name, text in voice.phrases.items() if text != ours.get(name)}
    return bool(asks) and can_ask(voice) and ("ask" not in own or asks in own)


def _question(household: Household, owed: Owed, greeting: str) -> str:
    voice = owed.voice
    asks = voice.say(owed.ways.question, benefits=_benefits(household, voice, owed.programs))
    by = voice.say("if_not_by", date=owed.due_text) if owed.due else voice.say("if_not_soon")
    return f"{_open(household, voice, greeting, '')} {asks} {by}"


def _how(household: Household, owed: Owed) -> list[str]:
    voice, ways = owed.voice, owed.ways
    online = ways.addresses(consent.given_by(household).may_name)
    lines = [voice.say("how_online", address=" / ".join(online))] if online else []
    lines += [voice.say("how_phone", phone=national(phone)) for phone in ways.phones]
    return lines + [voice.say("how_letter")] * bool(online and not ways.phones)


def _tell_us(
    household: Household, voice: Voice, digits: Sequence[str], channel: str, link: str
) -> list[str]:
    """A digit reaches Caseboard only by text, and nobody reads a reply to its email."""
    site = household.site
    if channel == "sms":
        return _digits(voice, digits) or [voice.say("reply_yes_no")]
    if not channel:
        return [voice.say("tell_reply")]
    lines = [voice.say("tell_page", link=link)] if link else []
    if site.phone:
        lines.append(voice.say("tell_phone", phone=national(site.phone)))
    return lines or [voice.say("tell_visit", place=one_line(site.address) or site.name)]


def _digits(voice: Voice, words: Sequence[str]) -> list[str]:
    lines = [f"{n} {voice.say(f'digit_{x}')}" for n, x in said.DIGITS.items() if x in words]
    return [voice.say("reply_digit"), *lines] if lines else []


def _listed(owed: Owed) -> list[str]:
    return [f"- {item.text}" for item in owed.items]


def check_in(
    household: Household,
    voice: Voice,
    asks: str,
    programs: list[str],
    digits: Sequence[str],
    channel: str,
    now: datetime,
) -> str:
    question = voice.say(asks, benefits=_benefits(household, voice, programs))
    link = link_for(household, now) if channel == "email" else ""
    lines = [f"{_open(household, voice, 'hello', '')} {question}"]
    lines += _tell_us(household, voice, digits, channel, link)
    return _message(lines, household, voice, channel, phone=False)


def thanks(household: Household, owed: Owed, then: str, day: date | None, now: datetime) -> str:
    """`then` is the phrase that says what comes next, if anything does."""
    voice = owed.voice
    first = [voice.say("thanks", office=household.site.name)]
    if then == "reply_digit":
        return voice.as_text("\n".join([*first, *_progress(owed)]))
    if then == "we_need":
        rest = _what_is_owed(household, owed, "sms", link_for(household, now))
        return voice.as_text("\n".join([f"{first[0]} {voice.say(then)}", *rest]))
    first += [voice.say(then, date=voice.date(day) if day else "")] if then else []
    lines = [" ".join(first)]
    if then == "then_call" and owed.items:
        lines += [voice.say("we_need"), *_listed(owed)]
    if then in ("then_call", "then_photo") and (link := link_for(household, now)):
        lines.append(voice.say("link", link=link))
    return voice.as_text("\n".join(lines))


def interview(
    household: Household, voice: Voice, day: date, programs: list[str], channel: str
) -> str:
    benefits = _benefits(household, voice, programs)
    opening = _open(household, voice, "interview", benefits, date=voice.date(day))
    return _message([opening], household, voice, channel)


def retake(household: Household, voice: Voice) -> str:
    return _message([_open(household, voice, "retake", "")], household, voice, "sms")


def _message(
    lines: list[str], household: Household, voice: Voice, channel: str, *, phone: bool = True
) -> str:
    words = "\n".join([*lines, *_close(household, voice, channel, phone=phone)])
    return voice.as_text(words) if channel == "sms" else words


def subject(household: Household, voice: Voice) -> str:
    return one_line(voice.say("subject", office=household.site.name))


def letter(household: Household, owed: Owed, now: datetime) -> Letter:
    voice, link = owed.voice, link_for(household, now)
    paragraphs = [
        f"{household.name}\n{household.postal_address}".strip(),
        capfirst(voice.date(timezone.localdate(now))),
    ]
    wanted = "\n".join(f"• {capfirst(item.text)}" for item in owed.items)
    if asks := _asks_first(owed):
        # No reminder follows a letter, so it also lists what is owed.
        paragraphs += [
            "\n".join([_question(household, owed, "hello"), *_how(household, owed)]),
            *_tell_us(household, voice, (), "letter", ""),
            f"{voice.say('we_need')}\n{wanted}",
            _bring(household, voice),
        ]
    elif owed.items:
        paragraphs += [
            _open(household, voice, "ask", _to_keep(household, owed)),
            wanted,
            f"{_when(owed)} {_bring(household, voice)}",
        ]
    benefits = voice.say("benefits")
    paragraphs += [
        _open(household, voice, "interview", benefits, date=voice.date(day))
        for day in owed.interviews
    ]
    paragraphs += _close(household, voice, "", phone=not asks)
    if link:
        paragraphs.append(f"{voice.say('link', link=link)}\n{voice.say('scan')}")
    return Letter(subject(household, voice), (), tuple(map(str, paragraphs)), qr=link)


def script(household: Household, owed: Owed) -> list[str]:
    voice, lines = owed.voice, []
    benefits = _benefits(household, voice, owed.programs)
    wanted = "; ".join(item.text for item in owed.items)
    if _asks_first(owed):
        lines += [
            _question(household, owed, "script_hello"),
            *_how(household, owed),
            f"{voice.say('we_need')} {wanted}. {_bring(household, voice)}",
        ]
    elif owed.items:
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


def _close(household: Household, voice: Voice, channel: str, *, phone: bool = True) -> list[str]:
    site = household.site
    lines = [voice.say("call", phone=national(site.phone))] if phone and site.phone else []
    if voice.by_machine:
        lines.append(voice.say("by_machine"))
    if way_out := {"sms": "stop", "email": "stop_email"}.get(channel):
        lines.append(voice.say(way_out, office=site.name))
    return lines
