"""Answers in words, topic by topic, in the active language."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from cases.interview import questions
from cases.interview.questions import ADDRESS, EXEMPTIONS, INCOME, PEOPLE, TOPICS, WORK, Question
from cases.lib.phones import national
from cases.models.people import FLAGS
from cases.rules.answers import Answers, Member, Pay
from cases.rules.money import dollars
from cases.rules.names import FREQUENCIES, INCOME_SOURCES, RELATIONSHIPS

_ONE_LINE = ("address", "city", "state", "zip")


@dataclass(frozen=True)
class Line:
    key: str  # the same line of other answers has the same key
    label: str
    value: str  # blank: not given. It may have several lines


@dataclass(frozen=True)
class Section:
    topic: str
    title: str
    lines: tuple[Line, ...]


def say(question: Question, value: Any) -> str:
    if value in (None, ""):
        return ""
    if question.type == "yes_no":
        return _("Yes") if value else _("No")
    if question.type == "choice":
        return _(question.options[value])
    formats = {"money": dollars, "phone": national, "date": "{:%m/%d/%Y}".format}
    return str(formats.get(question.type, str)(value))  # type: ignore[operator]


def section(said: Answers, topic: str, programs: Collection[str]) -> Section:
    own = [
        Line(x.key, _(x.label), say(x, getattr(said, x.key)))
        for x in questions.asked(questions.OF_THE_HOUSEHOLD, topic, programs)
        if x.key not in _ONE_LINE
    ]
    each = {ADDRESS: _address, PEOPLE: _people, INCOME: _incomes, WORK: _work}.get(topic)
    return Section(topic, _(TOPICS[topic]), (*(each(said, programs) if each else ()), *own))


def _address(said: Answers, programs: Collection[str]) -> Iterator[Line]:
    yield Line("address", _("Address"), said.postal_address)


def _people(said: Answers, programs: Collection[str]) -> Iterator[Line]:
    flags = [x for x in questions.asked(questions.OF_A_PERSON, PEOPLE, programs) if x.key in FLAGS]
    for member in said.people:
        parts = [_(RELATIONSHIPS[member.relationship])] if member.relationship else []
        if member.birth_date:
            parts.append(_("Born %(date)s") % {"date": f"{member.birth_date:%m/%d/%Y}"})
        parts += [_(x.label) for x in flags if getattr(member, x.key)]
        yield Line(member.key, member.name, ". ".join(parts) or _("Lives here"))


def _incomes(said: Answers, programs: Collection[str]) -> Iterator[Line]:
    for member in said.people:
        if member.incomes:
            yield Line(member.key, member.name, "\n".join(map(pay_in_words, member.incomes)))
    if shared := [x for x in said.incomes if x.source or len(said.pays) > 1]:
        yield Line("incomes", _("The household"), "\n".join(map(pay_in_words, shared)))
    total = said.monthly_income
    yield Line("total", _("In all, a month before tax"), "" if total is None else dollars(total))


def pay_in_words(pay: Pay) -> str:
    what = ", ".join(filter(None, [pay.source and _(INCOME_SOURCES[pay.source]), pay.employer]))
    amount = _("%(amount)s a month") % {"amount": dollars(pay.monthly)}
    if pay.frequency != "monthly":
        amount = f"{dollars(pay.gross)} {_(FREQUENCIES[pay.frequency]).lower()} ({amount})"
    return f"{what}: {amount}" if what else amount


def exemptions(member: Member) -> list[str]:
    return [
        key
        for key in EXEMPTIONS
        if (getattr(member, key) if key in FLAGS else key in (member.excused_by or ()))
    ]


def _work(said: Answers, programs: Collection[str]) -> Iterator[Line]:
    for member in said.people:
        parts = [_(EXEMPTIONS[key]) for key in exemptions(member)]
        if member.work_hours is not None:
            parts.insert(0, _("Works %(hours)s hours a month") % {"hours": member.work_hours})
        if parts:
            yield Line(member.key, member.name, "\n".join(parts))
