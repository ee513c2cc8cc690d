"""Dates that are possible, but are more often a slip of the hand. Each is a sentence, or ""."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta

from cases.rules import obligations, periods
from cases.rules.days import DAY, spell
from cases.rules.facts import Facts
from cases.rules.kinds import CHOICES
from cases.rules.periods import LONGEST_PERIOD

FARTHEST_END = timedelta(days=600)  # a heating season's approval comes seven months early
LONG_AGO = timedelta(days=180)
A_MONTH = timedelta(days=31)
_DAYS = ("ends", "on", "mailed", "until", "missed_on")


def in_answer(facts: Facts, choice: str, values: Mapping[str, str], today: date) -> str:
    day = {k: date.fromisoformat(values[k]) for k in _DAYS if k in values}
    if CHOICES[choice].stores == "renewal" and "ends" in day:
        if facts.ends and facts.ends != day["ends"] and (facts.starts or today) > today:
            return f"It is already renewed to {spell(facts.ends)}, and that period has not begun"
        return unusual_length(facts, day["ends"], today)
    if choice == "filed" and "on" in day:
        asked = [x.dated for x in facts.letters if x.confirmed and x.dated <= today]
        if asked and day["on"] < min(asked):
            return f"It was filed on {spell(day['on'])}, before its letter of {spell(min(asked))}"
    if "until" in day and day["until"] > today + LONG_AGO:
        return f"{spell(day['until'])} is over six months away"
    if (
        past := day.get("on") or day.get("mailed") or day.get("missed_on")
    ) and past < today - LONG_AGO:
        return f"{spell(past)} is over six months ago"
    return ""


def unusual_length(facts: Facts, ends: date, today: date) -> str:
    after = max(facts.ends or today, today)
    if ends == facts.ends or (ends <= after + LONGEST_PERIOD and ends <= today + FARTHEST_END):
        return ""
    months = round((ends - today).days / 30.4)
    return f"A renewal to {spell(ends)} is unusually long: that is {months} months away"


def unusual_start(facts: Facts, starts: date | None, ends: date, approved: date) -> str:
    """A wrong start moves the interim report, or hides it."""
    known = facts.starts if ends == facts.ends else None
    if not starts or starts in (known, facts.ends and facts.ends + DAY):
        return ""
    # A letter about a new amount often gives the day of the change.
    if known and (starts > known + A_MONTH or _puts_off_a_report(facts, starts)):
        return f"The record says that this period began {spell(known)}, not {spell(starts)}"
    if abs(starts - approved) <= LONG_AGO:
        return ""
    return f"The first covered day, {spell(starts)}, is over six months from the letter's date"


def _puts_off_a_report(facts: Facts, starts: date) -> bool:
    before, after = obligations.interims(facts), obligations.interims(replace(facts, starts=starts))
    later = (
        new.due.legal_date > old.due.legal_date for old, new in zip(before, after, strict=False)
    )
    return len(after) < len(before) or any(later)


def as_an_aside(facts: Facts, ends: date, today: date) -> str:
    return ". That would be an unusually long period" * bool(unusual_length(facts, ends, today))


def like_a_renewal(facts: Facts, ends: date, today: date) -> str:
    if not periods.is_next_cycle(facts.ends, ends, today):
        return ""
    return (
        f"{spell(ends)} looks like the next period's end. A correction counts no renewal, and "
        "leaves open letters open. If it was renewed, say that instead"
    )


def late_interview(facts: Facts, day: date, today: date) -> str:
    closing = obligations.closing_deadlines(facts) if facts.program == "snap" else ()
    if not closing or day <= closing[0].legal_date:
        return ""
    ends, last = closing[0].legal_date, closing[-1].legal_date
    text = f"The interview on {spell(day)} is after {facts.program_name} "
    text += f"{'ends' if ends >= today else 'stopped'} on {spell(ends)}"
    return text + (f", and after its last chance on {spell(last)}" if day > last else "")


def in_interview(facts: Facts, day: date, today: date) -> str:
    far = f"The interview on {spell(day)} is months away" if day > today + LONG_AGO else ""
    return late_interview(facts, day, today) or far
