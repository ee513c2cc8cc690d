"""An interview that is under way. The phone, the counter and a call all share the one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any

from django.utils import timezone

from cases.interview import scope, signed_answers
from cases.interview.scope import Scope
from cases.ledger import answers_on_record, entries, roster, standing, statements
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.ledger.entries import Act
from cases.ledger.roster import Roster
from cases.models import Entry, Household, Interview
from cases.rules import answers, fold, rebasing
from cases.rules.answers import Answers
from cases.rules.fold import Record
from cases.rules.verdict import digest

LASTS = timedelta(days=45)  # an older answer is asked again


@dataclass(frozen=True)
class Progress:
    held: Roster
    record: Record[Entry]
    cases: list[Case]  # those that are due
    draft: Interview
    today: date

    @cached_property
    def on_record(self) -> dict[str, Any]:
        return answers_on_record.values(self.held)

    @cached_property
    def before(self) -> Answers:
        return answers.read(self.on_record)

    @cached_property
    def earlier(self) -> dict[str, Any]:
        """The record, with what is proposed already."""
        return self.on_record | statements.proposed(self.record, self.held)

    @cached_property
    def news(self) -> dict[str, Any]:
        return rebasing.onto(self.earlier, self.draft.changes, self.draft.saw)

    @cached_property
    def changes(self) -> dict[str, Any]:
        """All that differs from the record."""
        given = {k: x for k, x in (self.earlier | self.news).items() if x != self.on_record.get(k)}
        return rebasing.onto(self.on_record, given, self.on_record)

    @cached_property
    def values(self) -> dict[str, Any]:
        return self.on_record | self.changes

    @cached_property
    def said(self) -> Answers:
        return answers.read(self.values)

    @property
    def digest(self) -> str:
        """Of the answers that a last page shows."""
        return digest(self.said, self.scope.programs)

    @property
    def version(self) -> str:
        """Changes with anything that could change a form, or end the need for one."""
        return digest(self.digest, [(x.verdict.fingerprint, x.facts.cover) for x in self.cases])

    @cached_property
    def scope(self) -> Scope:
        return scope.of(self.cases, self.said)

    @cached_property
    def statement(self) -> Entry | None:
        return recent_statement(self.record, self.scope.programs, self.today)

    @property
    def to_answer(self) -> list[str]:
        done = {*self.draft.answered, *(self.statement.data["topics"] if self.statement else ())}
        return [topic for topic in self.scope.topics if topic not in done]


def of(household: Household, now: datetime, cases: Sequence[Case] | None = None) -> Progress:
    today = timezone.localdate(now)
    cases = standing.household_cases(household.pk, now) if cases is None else cases
    draft = Interview.objects.filter(household=household).first() or Interview(household=household)
    if not is_recent(draft, today):
        draft.changes, draft.answered = {}, {}
    record = entries.record_of(household)
    return Progress(roster.current(household), record, scope.due(cases), draft, today)


def recent_statement(record: Record[Entry], programs: Sequence[str], today: date) -> Entry | None:
    """The last one, if it was for all of these programs."""
    last = next(reversed(statements.made(record)), None)
    if last is None or timezone.localdate(last.at) < today - LASTS:
        return None
    return last if {*programs} <= {*last.data["programs"]} else None


def is_recent(draft: Interview, today: date) -> bool:
    return max(draft.answered.values(), default="") >= str(today - LASTS)


def answer(progress: Progress, topic: str, changes: answers.Values, sent: str = "") -> None:
    """Call with the household locked, as it was when `progress` was read."""
    draft = progress.draft
    draft.saw, draft.changes = progress.earlier, {**progress.news, **changes}
    draft.answered[topic], draft.sent = str(progress.today), sent
    draft.save()


def finish(progress: Progress, forms: Mapping[str, int], *, actor: Actor, now: datetime) -> None:
    """`forms` are the signed documents, by program. The caller locks and reassesses."""
    household, last = progress.held.household, progress.statement
    Interview.objects.filter(household=household).delete()
    if last and not forms and statements.answers_in(last) == progress.said:
        return
    earlier, waiting = answers.read(progress.earlier), statements.waiting(progress.record)
    gone = (signed_answers.replaced(x, earlier, progress.said, forms) for x in progress.cases)
    entry = Act(actor.name, now).entry(
        household,
        fold.STATEMENT,
        names={"entries": [waiting.pk] if waiting else []},
        saw=progress.on_record,
        changes=progress.changes,
        since=waiting.data["since"] if waiting else now,
        topics=progress.scope.topics,
        programs=progress.scope.programs,
        cases=[case.enrollment.pk for case in progress.cases],
        forms=dict(forms),
        voids=sorted({pk for each in gone for pk in each}),
    )
    entries.write(entry)
    text = f"Answered “Is this still right?”, with {'' if progress.changes else 'no '}changes"
    log.record(household, "statement", text, actor=actor, now=now, changes=progress.changes)
