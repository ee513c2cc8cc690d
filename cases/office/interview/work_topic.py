"""The hours and exemptions of each person whom a work rule may cover."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from cases.interview.questions import EXEMPTIONS, OF_A_PERSON
from cases.interview.wording import exemptions
from cases.models.people import FLAGS
from cases.office.interview.topic_form import Group, TopicForm
from cases.rules.answers import Member, of_person
from cases.rules.someone import age_on
from cases.rules.work.grounds import FOSTER_UNDER, GROUNDS


class WorkTopic(TopicForm):
    @property
    def workers(self) -> list[Member]:
        return [x for x in self.said.people if x.key in self.progress.scope.workers]

    def lay_out(self) -> list[Group]:
        return [Group(x.name, [self._person(x)]) for x in self.workers]

    def _person(self, member: Member) -> list[forms.BoundField]:
        row = self.row(f"{member.key}-", self.asked(OF_A_PERSON), member)
        for key in self._could_apply(member):
            box = forms.BooleanField(label=_(EXEMPTIONS[key]), required=False)
            row.append(self.add(f"{member.key}-{key}", box, "on" * (key in exemptions(member))))
        return row

    def _could_apply(self, member: Member) -> list[str]:
        said, born = self.said, member.birth_date
        programs = {*self.progress.scope.programs} & {"snap", "medicaid"}
        settled = {
            "child": said.size and not said.unnamed and all(x.birth_date for x in said.people),
            "foster": born and age_on(born, self.progress.today) >= FOSTER_UNDER,
            "other": True,
        }
        return [
            key
            for key in EXEMPTIONS
            if key in exemptions(member)
            or (any(map(GROUNDS[key].source, programs)) and not settled.get(key))
        ]

    def changes(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for member in self.workers:
            typed = self.typed(f"{member.key}-", self.asked(OF_A_PERSON), member)
            ticked = {x for x in EXEMPTIONS if self.cleaned_data.get(f"{member.key}-{x}")}
            changed = ticked ^ {*exemptions(member)}
            typed |= {flag: flag in ticked for flag in changed & {*FLAGS}}
            typed |= {"excused_by": sorted(ticked - {*FLAGS})} if changed - {*FLAGS} else {}
            typed |= {"pregnancy_ends": None} if typed.get("pregnant") else {}
            found |= {of_person(member.key, name): value for name, value in typed.items()}
        return found
