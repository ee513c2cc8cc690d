"""What can be asked of the agency about one person's time limit, each with its reason and proof."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from cases.rules import days
from cases.rules.facts import Answer, Facts
from cases.rules.matters import appeals
from cases.rules.matters.matter import Matter, Request
from cases.rules.words import joined, say
from cases.rules.work import grounds, hours
from cases.rules.work.grounds import GROUNDS

_IF_MORE = say("If you need more proof, please tell me what, and help me to get it.")


def _name(found: Matter) -> str:
    assert found.whose is not None
    return found.whose.name


def _asking(
    found: Matter, title: str, reason: str, words: Sequence[str], need: str, **news: str
) -> Matter:
    heading = say("{request:capital} for {name}", request=title, name=_name(found))
    return replace(
        found,
        title=title,
        gap=replace(found.gap, text=f"{found.gap.text}. {reason}"),
        news={**found.news, **news},
        request=Request(heading, (*words, _IF_MORE)),
        needs=(need,) if need else (),
        choices=(found.choices[-1],),
    )


def exemption(facts: Facts, found: Matter, reason: str, lost: bool) -> Matter:
    """`reason` is a ground's key, or a person's own words."""
    name = _name(found)
    key = reason if reason in GROUNDS else grounds.named(reason, "snap") or "other"
    ground = GROUNDS[key]
    own_words = key == "other" and reason != key
    why = reason.rstrip(".") if own_words else ground.of(name)
    because = say("The reason: {reason}. See {source}.", reason=why, source=ground.snap)
    uncount = say("Please take off the count any month in which this was so.")
    restore = say("Please restore {name}'s benefits, under 7 CFR 273.24(d).", name=name)
    words = [
        say(
            "I ask you to record that {name} is exempt from {program}'s time limit.",
            name=name,
            program=facts.program_name,
        ),
        say("The reason: {reason}.", reason=why) if key == "other" else because,
        joined([uncount, restore], " ") if lost else uncount,
    ]
    on_card = f"The exemption claimed is none that Caseboard knows: {why}" if own_words else why
    asked = _asking(found, say("exemption request"), on_card, words, ground.proof, ground=key)
    return replace(asked, choices=("agency_knows",))


def good_cause(found: Matter, step: Answer, usual: date) -> Matter:
    name, month = _name(found), (step.day("missed_on") or usual).replace(day=1)
    words = [
        say(
            "I ask you not to count {month:%B %Y} toward {name}'s time limit.",
            month=month,
            name=name,
        ),
        say(
            "{name} would have worked the hours, but for this: {reason}.",
            name=name,
            reason=step.values["reason"].rstrip("."),
        ),
        say("It was temporary, and beyond their control. See 7 CFR 273.24(b)(2)."),
    ]
    reason = f"They had good cause in {month:%B}"
    return _asking(
        found, say("good-cause request"), reason, words, "exemption", month=hours.month_key(month)
    )


def hours_met(facts: Facts, found: Matter, month: date) -> Matter:
    words = [
        say(
            "{name} works, trains or volunteers for at least {hours} hours a month, and so "
            "meets the work requirement. See 7 CFR 273.24(a).",
            name=_name(found),
            hours=hours.needed(facts),
        ),
        say("Please take off the count any month for which the enclosed proof shows those hours."),
    ]
    reason = "They say that they work the hours"
    return _asking(
        found, say("report of hours"), reason, words, "work_hours", month=hours.month_key(month)
    )


def regained(facts: Facts, found: Matter, month: date) -> Matter:
    assert found.whose is not None
    name, worked = _name(found), hours.by_month(facts, found.whose)[month]
    reason = say(
        "{name} worked {hours} in {month:%B %Y}", name=name, hours=worked.words, month=month
    )
    rule = say(
        "{hours} hours within 30 days regains it: 7 CFR 273.24(d).", hours=hours.needed(facts)
    )
    words = [
        say("I ask you to restore {name}'s {program}.", name=name, program=facts.program_name),
        joined([reason, rule]),
        say("If a new application is needed, please send it, and count today as the day I filed."),
    ]
    asked = _asking(found, say("request to restore"), reason, words, "work_hours")
    return replace(asked, papers_from=days.in_month(month, 0, 1), choices=("agency_knows",))


def appeal(facts: Facts, found: Matter, mailed: date) -> Matter:
    return appeals.of(facts, found, mailed, say("{name}'s time limit", name=_name(found)))
