"""One screen of the interview: what we have, “No change”, and the fields to correct it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from cases.interview import progress as interviews
from cases.interview.progress import Progress
from cases.interview.questions import COSTS, INCOME, OF_THE_HOUSEHOLD, PEOPLE, WORK, Question
from cases.interview.wording import Section
from cases.ledger import accepting, columns, people
from cases.office.entry.as_seen import Seen, refresh
from cases.office.interview.fields import as_typed, field_for
from cases.rules.verdict import digest

SAME = "same"


@dataclass
class Group:
    """Fields that are folded together under a title, or not folded if it has none."""

    title: str
    rows: list[list[forms.BoundField]] = field(default_factory=list)

    @property
    def is_open(self) -> bool:
        fields = (x for row in self.rows for x in row if x.form.is_bound)
        return any(x.errors or x.name in x.form.changed_data for x in fields)


class TopicForm(forms.Form):
    """For a topic with only the household's own questions. The others add theirs."""

    seen = Seen()

    def __init__(self, data: QueryDict | None, progress: Progress, topic: str) -> None:
        self.posted = data
        super().__init__(None if data is None or SAME in data else data, initial={})
        self.progress, self.topic, self.said = progress, topic, progress.said
        self.is_stale = False
        self.groups = self.lay_out()
        self.drawn = dict(self.initial)
        self.initial = {**self.drawn, "seen": json.dumps(self.drawn)}

    def lay_out(self) -> list[Group]:
        return [Group("", [self.row("", self.asked(OF_THE_HOUSEHOLD), self.said)])]

    def changes(self) -> dict[str, Any]:
        return self.typed("", self.asked(OF_THE_HOUSEHOLD), self.said)

    @property
    def section(self) -> Section:
        return self.progress.scope.section(self.said, self.topic)

    @property
    def count(self) -> int:
        return len(self.progress.scope.topics)

    @property
    def number(self) -> int:
        return self.progress.scope.topics.index(self.topic) + 1

    @property
    def previous(self) -> str:
        return ["", *self.progress.scope.topics][self.number - 1]

    @property
    def prompt(self) -> str:
        """Why a blank here is worth filling."""
        if self.topic == COSTS and not all(line.value for line in self.section.lines):
            return _("If you pay one that is not given, tell us. It can raise your benefits.")
        if self.topic == PEOPLE and (self.said.unnamed or not self.said.size):
            return _("The agency needs the name and birth date of everyone who lives with you.")
        if self.topic == INCOME and not self.said.pays:
            return _("The agency needs to know your income, even if it is nothing.")
        if self.topic == WORK:
            return _(
                "Some adults must work to keep benefits. Tell us the hours, or if someone is ill, "
                "pregnant, a student or a caregiver: they may not have to."
            )
        return ""

    @property
    def begins_open(self) -> bool:
        """A new applicant has nothing here to confirm."""
        is_new = all(case.facts.first_application for case in self.progress.cases)
        return self.is_bound or (is_new and self.topic != WORK and bool(self.prompt))

    @property
    def is_corrected(self) -> bool:
        """Whether what the screen shows is already not what the record says."""
        return self.section != self.progress.scope.section(self.progress.before, self.topic)

    def asked(self, among: tuple[Question, ...]) -> list[Question]:
        return self.progress.scope.asked(among, self.topic)

    def add(self, name: str, asked: forms.Field, drawn: str) -> forms.BoundField:
        self.fields[name] = asked
        self.initial[name] = drawn
        return self[name]

    def row(self, prefix: str, asked: Iterable[Question], held: object) -> list[forms.BoundField]:
        """`held` has the answers so far, or is None for a blank row."""
        return [
            self.add(prefix + x.key, field_for(x), as_typed(x, getattr(held, x.key, None)))
            for x in asked
        ]

    def typed(self, prefix: str, asked: Iterable[Question], held: object) -> dict[str, Any]:
        """Only what differs from it."""
        given = {x.key: self.cleaned_data[prefix + x.key] for x in asked}
        return {
            key: value
            for key, value in given.items()
            if value != (was := getattr(held, key, None)) and (was, value) != (None, "")
        }

    def refused(self, wrong: people.Wrong) -> None:
        self.add_error(None, _("Please check this."))

    def save(self) -> bool:
        """Make the form and save it in one transaction, with the household locked."""
        assert self.posted is not None
        sent = digest(self.topic, *self.posted.lists())
        if self.is_bound and sent == self.progress.draft.sent:
            return True
        if not self.is_bound:
            self.is_stale, changes = self.posted.get("seen") != self.initial["seen"], {}
        else:
            self.is_stale = refresh(self, self.drawn)
            changes = self._checked() if self.is_valid() else {}
        if self.is_stale or self.errors:
            return False
        interviews.answer(self.progress, self.topic, changes, sent)
        return True

    def _checked(self) -> dict[str, Any]:
        changes: dict[str, Any] = columns.plain(self.changes())
        try:
            accepting.claims(
                self.progress.held, self.progress.changes | changes, self.progress.today
            )
        except people.Wrong as wrong:
            # Closing the Medicaid case of someone who left is the office's to do.
            if wrong.field != "gone":
                self.refused(wrong)
        return changes
