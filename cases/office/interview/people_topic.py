"""Who lives here."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from cases.interview.questions import OF_A_PERSON, OF_THE_HOUSEHOLD
from cases.ledger import columns, people
from cases.models.people import new_key
from cases.office.interview.topic_form import Group, TopicForm
from cases.rules import answers
from cases.rules.answers import LISTED, Member, of_person

SPARE, MOST_NEW = 2, 12


class PeopleTopic(TopicForm):
    def lay_out(self) -> list[Group]:
        said = self.said
        blank = min(said.unnamed + SPARE, MOST_NEW)
        self.keys = {f"{x.key}-": x.key for x in said.people}
        self.keys |= {f"new{n}-": new_key() for n in range(blank)}
        groups = [Group(x.name, [self._person(x)]) for x in said.people]
        groups += [
            Group(_("Add someone"), [self.row(f"new{n}-", self.asked(OF_A_PERSON), None)])
            for n in range(blank)
        ]
        # Once everyone is named, the list says how many they are.
        return [*groups, *(super().lay_out() if said.unnamed or not said.size else ())]

    def _person(self, member: Member) -> list[forms.BoundField]:
        row = self.row(f"{member.key}-", self.asked(OF_A_PERSON), member)
        if member.relationship == "self":
            return row
        gone = forms.BooleanField(label=_("No longer lives here"), required=False)
        return [self.add(f"{member.key}-gone", gone, ""), *row]

    def changes(self) -> dict[str, Any]:
        known = {x.key: x for x in self.said.people}
        found: dict[str, Any] = {}
        joined = left = 0
        for prefix, key in self.keys.items():
            typed = self.typed(prefix, self.asked(OF_A_PERSON), known.get(key))
            if self.cleaned_data.get(f"{prefix}gone"):
                typed, left = {LISTED: False}, left + 1
            elif typed and key not in known:
                typed, joined = typed | {LISTED: True}, joined + 1
            if typed.get("pregnant"):
                typed["pregnancy_ends"] = None  # that of an earlier pregnancy would end this one
            found |= {of_person(key, name): value for name, value in typed.items()}
        return found | self._size(joined, left) | self._own_name(found)

    def _own_name(self, changes: dict[str, Any]) -> dict[str, str]:
        """The household goes by its head's name."""
        after = answers.read(self.progress.values | columns.plain(changes))
        old, new = (
            next((x for x in said.people if x.relationship == "self"), None)
            for said in (self.said, after)
        )
        is_same = old and new and old.key == new.key and old.name != self.said.name
        if new is None or is_same or new.name == self.said.name:
            return {}
        return {"first_name": new.first_name, "last_name": new.last_name}

    def _size(self, joined: int, left: int) -> dict[str, int]:
        """Naming someone who was already counted adds nobody."""
        said, listed = self.said, len(self.said.people) + joined - left
        asked = self.asked(OF_THE_HOUSEHOLD) if "size" in self.fields else []
        given = self.typed("", asked, said).get("size")
        if not (given or said.size or joined):
            return {}
        size = max(given or (said.size or 0) - left, listed, 1)
        return {} if size == said.size else {"size": size}

    def refused(self, wrong: people.Wrong) -> None:
        names = (prefix + wrong.field for prefix, key in self.keys.items() if key == wrong.key)
        if name := next((x for x in names if x in self.fields), None):
            self.add_error(name, str(wrong))
        else:
            super().refused(wrong)
