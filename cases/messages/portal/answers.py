"""The question that opens a household's page: which answers apply, giving one, taking one back."""

import hashlib
from collections.abc import Collection, Sequence
from datetime import date, datetime

from django.db import transaction

from cases.ledger import standing
from cases.ledger.casefile import Case
from cases.messages import calls, their_word, unsaying
from cases.messages.contacts import heard_from
from cases.messages.portal import limits
from cases.messages.portal.calls import tell_once
from cases.messages.ways_to_renew import could_say
from cases.models import Link
from cases.rules import fold
from cases.rules import said as words

_NEWS = (words.SENT, words.INTERVIEW, words.LOADED)


def asked_about(cases: Sequence[Case]) -> list[Case]:
    return [
        case
        for case in cases
        if not case.facts.closed
        if case.verdict.period.obligation
        or case.verdict.period.words
        or any(could_say(x, case) for x in _NEWS)
    ]


def offered(cases: Sequence[Case]) -> dict[str, list[Case]]:
    """Each answer that could count, with its cases. A request is the whole household's."""
    asked, found = asked_about(cases), {}
    for said in words.DIGITS.values():
        covers = (said, *words.OUTCOMES) if said in _NEWS else (said,)
        fresh = (x for x in asked if all(w.said not in covers for w in x.verdict.period.words))
        fitting = [x for x in fresh if could_say(said, x)]
        if fitting:
            found[said] = fitting if said in _NEWS else []
    return found


def version(cases: Sequence[Case]) -> str:
    """Changes when "it" would mean something else, as when the agency asks for more."""
    periods = ((x.enrollment, x.verdict.period) for x in asked_about(cases))
    owed = [(row.pk, row.cycle, period.obligation_key) for row, period in periods]
    return hashlib.sha256(repr(sorted(owed)).encode()).hexdigest()[:12]


@transaction.atomic
def say(
    link: Link, said: str, on: date | None, programs: Collection[str], seen: str, now: datetime
) -> str:
    """How it ended: said, call, passed_on, stale, calls or too_many."""
    household, is_plea = link.household, said == words.HELP
    standing.lock(household.pk)
    if seen and said in _NEWS and seen != version(standing.household_cases(household.pk, now)):
        return "stale"
    if not limits.allow(link, "call" if is_plea else "word", now):
        return "calls" if is_plea else "too_many"
    heard_from(household, "Answered on their page", now)
    heard = their_word.hear(household, said, on=on, programs=programs, via="page", now=now)
    if is_plea:
        return "call"
    if not heard.cases:
        tell_once(household, "household_replied", heard.why_not, now)
    return "said" if heard.cases else "passed_on"


@transaction.atomic
def take_back(link: Link, ids: Collection[int], now: datetime) -> str:
    """How it ended: unsaid, too_many, or settled if the office has acted on it."""
    household = link.household
    standing.lock(household.pk)
    if not limits.allow(link, "word", now):
        return "too_many"
    cases = standing.household_cases(household.pk, now)
    named = [(x, word) for x in cases for word in x.verdict.period.words if word.id in ids]
    gone = unsaying.take_back(household, named, now)
    theirs = (x for case in cases for x in case.record.entries if x.kind == fold.SAID)
    acted_on = [x for x in theirs if x.pk in ids and x.pk not in gone]
    if acted_on:
        wrong = words.SAYS[acted_on[0].data["word"]]
        calls.ask_for_call(household, f"They say it is not right that {wrong}", now)
    return "settled" if acted_on else "unsaid"
