"""Hearing what a household says about where things stand, by text or on its page."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import F

from cases.ledger import entries, standing, words_on_record
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.ledger.entries import Act
from cases.lib.refusal import Refusal
from cases.messages import calls, chases, contacts, owed, steps
from cases.models import Chase, Enrollment, Household
from cases.rules import believing, fold, periods
from cases.rules import said as words
from cases.rules.obligations import form_filing
from cases.rules.said import Word

HOUSEHOLD = Actor("The household")
TOGETHER = timedelta(days=21)  # due this close, two cases are likely to be renewed at one go


@dataclass(frozen=True)
class Heard:
    cases: tuple[Enrollment, ...] = ()
    why_not: str = ""  # a sentence for the card, when it counted for none


def hear(
    household: Household,
    said: str,
    *,
    on: date | None = None,
    programs: Collection[str] = (),
    via: str,
    now: datetime,
    quoted: str = "",
) -> Heard:
    """Saying the same thing twice records it once."""
    if said not in words.SAYS or via not in words.WAYS:
        raise Refusal(f"Say one of {', '.join(words.SAYS)}, by {' or '.join(words.WAYS)}.")
    on = on if said == words.INTERVIEW else None
    with transaction.atomic():
        standing.lock(household.pk)
        cases = _meant(standing.household_cases(household.pk, now), said, programs)
        each = [(case, replace(_word(case, said, on, via), quoted=quoted)) for case in cases]
        known = [case for case, word in each if _is_known(case, word)]
        judged = [(c, x, believing.why_not(x, c.position)) for c, x in each if c not in known]
        new = [(case, word) for case, word, why in judged if not why]
        if said in (words.SENT, words.RENEWED) and not programs:
            repeated = any(x.day == c.today for c in known for x in c.verdict.period.words)
            new = [] if repeated else _due_first(new)
        if new:
            _record(new, now)
            standing.reassess([household.pk], now, rework=True)
            _stop_chasing(household, now)
        if said == words.HELP:
            calls.ask_for_call(household, "They asked for help", now)
    counted = tuple(case.enrollment for case in (*known, *(case for case, _ in new)))
    if counted:
        return Heard(counted)
    reasons = "; ".join(f"for {case.enrollment.title}, {why}" for case, _, why in judged)
    return Heard((), f"They say {words.SAYS[said]}, but {reasons or 'nothing is due'}")


def _meant(cases: Sequence[Case], said: str, programs: Collection[str]) -> list[Case]:
    """Unless they name a program, they are answering what we asked about."""
    found = [x for x in cases if not x.facts.closed]
    if programs or said == words.LOADED:
        return [x for x in found if x.facts.program in (programs or ["snap"])]
    due = [x for x in found if x.verdict.at_risk or x.verdict.period.coming_up]
    if said == words.HELP:
        return due or found
    if said in words.OF_THE_INTERVIEW:
        return due
    rows = [case.enrollment for case in due]
    chased = Chase.objects.filter(enrollment__in=rows, cycle=F("enrollment__cycle"))
    asked = set(chased.values_list("enrollment", flat=True))
    return [x for x in due if x.enrollment.pk in asked] or due


def _due_first(each: list[tuple[Case, Word]]) -> list[tuple[Case, Word]]:
    """A word that names no program must not quiet a case that is due much later."""
    days = [_due(case) for case, _ in each]
    return [x for x, day in zip(each, days, strict=True) if day - min(days) <= TOGETHER]


def _due(case: Case) -> date:
    form = case.position.form_due
    dates = (x.legal_date for x in (form.deadlines if form else ()))
    return min(dates, default=case.facts.ends or case.today)


def _word(case: Case, said: str, on: date | None, via: str) -> Word:
    facts, due = case.facts, case.position.form_due
    seen = (tuple(x.id for x in facts.letters), tuple(x.id for x in facts.answers))
    return Word(0, said, case.today, on, via, due.key if due else "", facts.ends, *seen)


def _is_known(case: Case, word: Word) -> bool:
    """They said so before, or the record does."""
    facts, period = case.facts, case.verdict.period
    if any((x.said, x.on) == (word.said, word.on) for x in period.words):
        return True
    if period.denial:
        return False
    if word.said == words.SENT:
        return period.obligation is None and form_filing(facts) is not None
    if word.said in words.OUTCOMES:
        began = facts.starts is not None and abs(case.today - facts.starts) <= periods.CLOSING_MAIL
        return began and case.enrollment.cycle > 1 and not period.at_risk
    interview = period.interview
    if word.said == words.INTERVIEW:
        day = interview.due and interview.due.legal_date
        return interview.state == "scheduled" and day == word.on
    return (word.said, interview.state) in ((words.INTERVIEWED, "done"), (words.MISSED, "missed"))


def _record(new: Sequence[tuple[Case, Word]], now: datetime) -> None:
    act = Act(HOUSEHOLD.name, now, fold.HOUSEHOLD)
    entries.write(
        *(act.entry(c.enrollment, fold.SAID, **words_on_record.as_data(x)) for c, x in new)
    )
    for case, word in new:
        text = f"{case.enrollment.title}: {word.text} ({words.WAYS[word.via]})"
        log.record(case.enrollment, "said", text, actor=HOUSEHOLD, now=now, word=word.said)


def _stop_chasing(household: Household, now: datetime) -> None:
    """Their chases only pause, so that they go on if the word is set aside or overtaken."""
    cases = standing.household_cases(household.pk, now)
    quiet = [x.enrollment for x in cases if x.verdict.period.said_done and not owed.needs(x)]
    going = chases.live().filter(enrollment__household=household, interview_on=None)
    paused = going.filter(enrollment__in=quiet)
    if quiet and not going.exclude(enrollment__in=quiet).exists():
        contacts.lower_call_cards(household, now)
    paused.update(call="", no_route=False)
    paused.filter(step__gt=steps.LAST).update(step=steps.LAST)
