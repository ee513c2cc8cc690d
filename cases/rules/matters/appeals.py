"""Asking for a hearing about one matter, while the rest of the case goes on."""

from dataclasses import replace
from datetime import date

from cases.rules import hearing_words
from cases.rules.deadlines import hearing_deadlines
from cases.rules.facts import Facts
from cases.rules.matters import matter
from cases.rules.matters.matter import Matter, Request
from cases.rules.words import say

TITLE = say("hearing request")


def of(facts: Facts, found: Matter, mailed: date, subject: str) -> Matter:
    keep, _ = dates = hearing_deadlines(mailed, facts.pack, facts.program)
    step = matter.chosen(facts, found.key, "appeal")
    words = hearing_words.paragraphs(
        say(
            "the decision of {day:long} on {subject}, in my {program} case",
            day=mailed,
            subject=subject,
            program=facts.program_name,
        ),
        step.values.get("reason", "") if step else "",
        keep_benefits=facts.home is not None and facts.home.on <= keep.legal_date,
    )
    request = Request(hearing_words.TITLE, tuple(words))
    every = tuple(dict.fromkeys([*found.deadlines, *dates]))
    return replace(found, title=TITLE, request=request, deadlines=every, choices=found.choices[-1:])
