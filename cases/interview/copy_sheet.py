"""A household's answers in the order that a portal asks for them, each as a portal takes it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cases.interview import questions, wording
from cases.interview.questions import ADDRESS, COSTS, INCOME, PEOPLE, WORK, Question
from cases.rules.answers import Answers, Pay
from cases.rules.income import WAGES


@dataclass(frozen=True)
class Value:
    label: str
    text: str  # blank: nobody has said


@dataclass(frozen=True)
class Part:
    title: str
    values: tuple[Value, ...]

    @property
    def known(self) -> list[Value]:
        return [x for x in self.values if x.text]

    @property
    def unknown(self) -> list[str]:
        return [x.label for x in self.values if not x.text]


def parts(said: Answers, program: str, case_numbers: Sequence[Value]) -> list[Part]:
    def asked(among: tuple[Question, ...], topic: str, of: object) -> tuple[Value, ...]:
        found = questions.asked(among, topic, [program])
        return tuple(Value(x.label, _as_typed(x, getattr(of, x.key))) for x in found)

    own, each = questions.OF_THE_HOUSEHOLD, questions.OF_A_PERSON
    names = (Value("First name", said.first_name), Value("Last name", said.last_name))
    found = [
        Part("Applicant", (*names, *case_numbers, *asked(own, PEOPLE, said))),
        Part(questions.TOPICS[ADDRESS], asked(own, ADDRESS, said)),
        *(Part(f"Person: {x.name}", asked(each, PEOPLE, x)) for x in said.people),
    ]
    if said.unnamed:
        found.append(Part(f"People not named yet: {said.unnamed}", (Value("Who they are", ""),)))
    for whose, pay in _pays(said):
        has_employer = pay.employer or pay.source == WAGES
        of_it = tuple(x for x in questions.OF_A_PAY if has_employer or x.key != "employer")
        found.append(Part(f"Income: {whose}", asked(of_it, INCOME, pay)))
    if not said.pays:
        found.append(Part(questions.TOPICS[INCOME], (Value("Any income", ""),)))
    found.append(Part(questions.TOPICS[COSTS], asked(own, COSTS, said)))
    for member in said.people:
        if hours := asked(each, WORK, member):
            grounds = (questions.EXEMPTIONS[key] for key in wording.exemptions(member))
            work = Part(f"Work: {member.name}", (*hours, *_labelled("Exemption", grounds)))
            found += [work] if work.known else []
    return [part for part in found if part.values]


def to_say(title: str, label: str, sentences: Iterable[str]) -> list[Part]:
    """For a portal's box of free text."""
    values = _labelled(label, sentences)
    return [Part(title, values)] if values else []


def _labelled(label: str, texts: Iterable[str]) -> tuple[Value, ...]:
    return tuple(Value(label, text) for text in texts)


def _pays(said: Answers) -> Iterator[tuple[str, Pay]]:
    yield from ((member.name, pay) for member in said.people for pay in member.incomes)
    yield from ((pay.earner or "the household", pay) for pay in said.incomes)


def _as_typed(question: Question, value: Any) -> str:
    text = wording.say(question, value)
    if question.type == "money":
        return text.replace("$", "").replace(",", "")
    return "".join(filter(str.isdecimal, text)) if question.type == "phone" else text
