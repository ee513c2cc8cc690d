"""A letter in a machine-made language says so, and has its English beneath."""

import re
from collections.abc import Callable
from dataclasses import replace

from cases.messages.voice import Voice, voice_of
from cases.packets.letters import Letter

MARK = "A machine translated this letter. In English:"


def letter(site_id: int, voice: Voice, written_in: Callable[[Voice], Letter]) -> Letter:
    theirs = written_in(voice)
    if not voice.by_machine:
        return theirs
    english = voice_of(site_id, "en")
    _address, _date, *body = written_in(english).paragraphs
    # Close set, so that the letter stays on one sheet. The code is above it, not below.
    beneath = "\n".join(" ".join(each.replace(english.say("scan"), "").split()) for each in body)
    # In two pieces on two lines, a phone number would be dialled in the wrong order.
    paragraphs = (re.sub(r"(?<=\(\d{3}\)) ", "\xa0", each) for each in theirs.paragraphs)
    return replace(
        theirs,
        paragraphs=tuple(paragraphs),
        rtl=voice.direction == "rtl",
        in_english=f"{MARK}\n{beneath}",
    )
