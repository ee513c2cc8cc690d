"""The report of a change: one that must be made, or one that a caseworker chose to make."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from cases.rules import days
from cases.rules.changes import duties
from cases.rules.changes.duties import MUST, WAIT, Duty
from cases.rules.changes.finding import Change
from cases.rules.days import spell
from cases.rules.deadlines import deadline
from cases.rules.facts import Facts
from cases.rules.matters import matter
from cases.rules.matters.matter import Matter, Request
from cases.rules.money import dollars
from cases.rules.names import INCOME_SOURCES
from cases.rules.proofs import Gap
from cases.rules.words import joined, say

TOPIC = "change:all"
_SHOWN_BY = {
    "incomes": "income",
    "address": "address",
    "shelter_cost": "shelter_cost",
    "utilities": "utility_bill",
    "dependent_care": "child_care_cost",
    "medical_cost": "medical_cost",
    "child_support_paid": "child_support_paid",
}


def told(found: Iterable[Change]) -> dict[str, Any]:
    return {name: value for change in found for name, value in change.values.items()}


def _was(found: Iterable[Duty]) -> dict[str, Any]:
    return {name: value for x in found for name, value in x.change.before.items()}


def offered(facts: Facts, today: date) -> Matter | None:
    """The report of all that is worth one, whether or not anyone has chosen to make it."""
    found = [x for x in duties.weighed(facts, today) if x.level != WAIT]
    return _report(facts, found, today) if found else None


def owed(facts: Facts, today: date) -> Matter | None:
    found, key = duties.required(facts, today), matter.next_key(facts, TOPIC)
    step = matter.chosen(facts, key, "report_change")
    # A choice to report one change says nothing of another, after a renewal has told the first.
    was = _was(found).items()
    wanted = step and any(each in was for each in step.saw["was"].items())
    return offered(facts, today) if wanted or any(x.level == MUST for x in found) else None


def _income_now(rows: list[list[str]]) -> list[str]:
    """A bare total has been said already."""
    lines = [
        joined(
            [joined([who, say(INCOME_SOURCES.get(source, ""))], ", "), dollars(Decimal(monthly))],
            ": ",
        )
        for who, source, monthly in rows
        if who or source
    ]
    return [joined([say("Each month, before tax:"), *lines], "\n")] if lines else []


def _report(facts: Facts, found: list[Duty], today: date) -> Matter:
    key, values = matter.next_key(facts, TOPIC), told(x.change for x in found)
    musts = sorted(((x.due, x) for x in found if x.due), key=lambda pair: pair[0].legal_date)
    if musts:
        due, text = musts[0][0], ". ".join(x.text for _, x in musts)
        tense = "must be" if today <= due.legal_date else "was to be"
        text += f". It {tense} reported by {spell(due.legal_date)}"
    else:
        step = matter.chosen(facts, key, "report_change")
        source = "A rise counts from the month after it is reported: 7 CFR 273.12(c)(1)"
        source = source if facts.program == "snap" else "The agency expects changes promptly"
        day = days.month_end(step.on if step else today)
        due = replace(
            deadline("report_change", day, source, facts.pack), title=say("Best reported by")
        )
        text = ". ".join(x.text for x in found)
    words = [
        say("I report these changes in my household."),
        *(
            say("{change}. This dates from {month:%B %Y}.", change=x.change.text, month=x.change.on)
            for x in found
        ),
        *_income_now(values.get("incomes", [])),
        say(
            "Please count the day you receive this as the day I reported them, and tell me of "
            "any proof that you need."
        ),
    ]
    return Matter(
        key=key,
        title=say("change report"),
        gap=Gap("must_report" if musts else "worth_reporting", text, due.source),
        news={"told": values, "was": _was(found), "due": str(due.legal_date) if musts else ""},
        deadlines=(due,),
        request=Request(say("Report of a change"), tuple(words)),
        encloses=tuple(need for name, need in _SHOWN_BY.items() if name in values),
        papers_from=min(x.change.on for x in found).replace(day=1),
        choices=("agency_knows",) if musts else ("dismiss_change",),
        urgent=bool(musts) and today > due.legal_date,
    )
