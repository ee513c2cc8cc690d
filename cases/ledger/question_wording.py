"""Checking a model's wording. It may replace the card's last sentence, and never its facts."""

import calendar
import re
from datetime import date
from decimal import Decimal

from cases.ledger.casefile import Case
from cases.rules.days import spell
from cases.rules.names import PROGRAMS

LONGEST = 160
MONTHS = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
WEEKDAYS = "(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu(?:rs)?|fri|sat|sun"
_WEEKDAY = rf"\b(?:(?P<weekday>{WEEKDAYS}),? )?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?:,? (?P<year>\d{4}))?\b"
DATES = [
    re.compile(_WEEKDAY + form)
    for form in (
        r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b",
        r"(?P<month>\d\d?)/(?P<day>\d\d?)(?:/(?P<year>\d{4}|\d\d))?\b",
        rf"(?P<month>{MONTHS})\.? {_DAY}{_YEAR}",
        rf"{_DAY} (?:of )?(?P<month>{MONTHS}){_YEAR}",
    )
]
AMOUNT = re.compile(r"\$(\d+(?:,\d{3})*(?:\.\d\d)?)\b")
# Any other way to name a time or a sum. A card stays up for days, so "tomorrow" is never safe.
UNCHECKED = re.compile(
    rf"[\d$]|\b(?:{MONTHS}|{WEEKDAYS}|today|tomorrow|tonight|yesterday|(?:day|week|month|year)s?"
    r"|weekend|fortnight|dollars?|cents?|bucks|zero|two|three|four|five|six|seven|eight|nine|ten"
    r"|eleven|twelve|twelfth|\w+teen(?:th)?|(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ieth)"
    r"|first|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|hundred|thousand)\b"
)
PLAIN = re.compile(r"[a-z ,'’()\-]+\?")


def objection(wording: str, case: Case) -> str:
    """Why this wording cannot go on the card, or nothing if it can."""
    if len(wording) > LONGEST:
        return f"It is longer than {LONGEST} characters."
    text, (days, amounts) = wording.strip().lower(), _facts(case)
    for pattern in DATES:
        if not all(any(_names(x, day) for day in days) for x in pattern.finditer(text)):
            return "It gives a date that is not in the facts."
        text = pattern.sub("then", text)
    if not _amounts(text) <= amounts:
        return "It gives an amount that is not in the facts."
    text = AMOUNT.sub("that", text).removeprefix("may ")
    if UNCHECKED.search(text):
        return "It gives a time or a number that cannot be checked against the facts."
    if not PLAIN.fullmatch(text):
        return "It is not one plain question."
    others = [key for key in PROGRAMS if key != case.facts.program]
    names = [name for key in others for name in (PROGRAMS[key], case.facts.pack.program_name(key))]
    if any(re.search(rf"\b{re.escape(name.lower())}\b", text) for name in names):
        return "It names another program."
    return ""


def _facts(case: Case) -> tuple[set[date], set[Decimal]]:
    verdict = case.verdict
    told = " ".join([gap.text for gap in verdict.gaps])
    papers = [paper.dated for paper in case.facts.papers if paper.dated]
    days = {day for deadline in verdict.deadlines for day in (deadline.legal_date, deadline.act_by)}
    days |= {day for day in papers if spell(day) in told}
    days |= {case.facts.ends} if case.facts.ends else set()
    return days, _amounts(told)


def _amounts(text: str) -> set[Decimal]:
    return {Decimal(amount.replace(",", "")) for amount in AMOUNT.findall(text)}


def _names(found: re.Match[str], day: date) -> bool:
    month, weekday = found["month"], found["weekday"]
    return (
        int(found["day"]) == day.day
        and (int(month) == day.month if month.isdecimal() else _is(month, f"{day:%B}"))
        and found["year"] in (None, f"{day:%Y}", f"{day:%y}")
        and (not weekday or _is(weekday, calendar.day_name[day.weekday()]))
    )


def _is(short: str, name: str) -> bool:
    return name.lower().startswith(short)
