"""Someone whose Medicaid group ends, by age or after a pregnancy, before their renewal comes."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from cases.rules import birthdays
from cases.rules.birthdays import Turning
from cases.rules.deadlines import deadline, hearing_deadlines
from cases.rules.facts import Answer, Facts
from cases.rules.matters import appeals, matter
from cases.rules.matters.matter import Matter, Request
from cases.rules.proofs import Gap
from cases.rules.words import joined, say


def _in_this_period(facts: Facts) -> list[tuple[Turning, date]]:
    if facts.closed or facts.ends is None or facts.program != "medicaid":
        return []
    first = max(facts.known_since, facts.starts or date.min)
    found = ((x, x.last_covered) for x in birthdays.of(facts))
    return [(x, last) for x, last in found if last and first <= last < facts.ends]


def _opens(facts: Facts, last: date) -> date:
    return last - timedelta(facts.pack["desk.aging_out_days"].value)


def opening_days(facts: Facts) -> list[date]:
    return [_opens(facts, last) for _, last in _in_this_period(facts)]


def matters(facts: Facts, today: date) -> Iterator[Matter]:
    for turning, last in _in_this_period(facts):
        if _opens(facts, last) <= today and f"age {last}" not in matter.dealt_with(facts):
            yield _matter(facts, turning, last, today)


def _matter(facts: Facts, turning: Turning, last: date, today: date) -> Matter:
    rule = facts.pack["medicaid.other_groups"]
    found = Matter(
        key=matter.next_key(facts, f"age:{last}"),
        title=say("request for a review"),
        gap=Gap("aging_out", turning.text, f"{turning.source}; {rule.citation}"),
        news={f"age {last}": ""},
        deadlines=(deadline("ages_out", last, turning.source, facts.pack),),
        whose=facts.whose,
        urgent=today > last,
    )
    asked = [x for x in matter.filings(facts) if x in matter.about(facts, f"age:{last}")]
    if asked and (end := matter.outcome(facts, asked[-1])):
        return _refused(facts, found, asked[-1], end, today)
    if not matter.chosen(facts, found.key, "ask_review"):
        return found
    words = (
        say("{sentence}.", sentence=turning.text),
        say(
            "Before you end this coverage, please check every other kind that they may qualify "
            "for, and keep it going meanwhile. See 42 CFR 435.916 and 435.930(b)."
        ),
        say("Please tell me of any form or proof that you need."),
    )
    request = Request(say("Request to review other coverage"), words)
    return replace(found, request=request, encloses=("income",), choices=("no_review",))


def _refused(facts: Facts, found: Matter, filing: Answer, end: Answer, today: date) -> Matter:
    """The coverage is ending, so the case must not go back to waiting for its renewal."""
    dates = hearing_deadlines(end.on, facts.pack, facts.program)
    can_appeal = end.choice == "refused" and today <= dates[-1].legal_date
    text = joined([matter.refusal(facts, filing), found.gap.text])
    found = replace(
        found,
        gap=replace(found.gap, kind="review_refused", text=text),
        deadlines=(*found.deadlines, *(dates if can_appeal else ())),
        choices=("appeal", "close") if can_appeal else ("close",),
        in_menu=("no_review",),
    )
    if matter.chosen(facts, found.key, "appeal"):
        return appeals.of(facts, found, end.on, say("ending this coverage"))
    return found
