"""Two sets of answers side by side: only the lines that differ."""

from dataclasses import dataclass

from cases.interview import wording
from cases.interview.questions import INCOME, OF_A_PERSON, PEOPLE, TOPICS, WORK
from cases.rules.answers import Answers
from cases.rules.names import PROGRAMS

_OF_A_PERSON = {INCOME: "'s income", WORK: "'s work"}


@dataclass(frozen=True)
class Difference:
    label: str
    before: str
    after: str


def differences(before: Answers, after: Answers) -> list[Difference]:
    found, people = [], {x.key for x in (*before.people, *after.people)}
    for topic in TOPICS:
        old, new = (_lines(said, topic) for said in (before, after))
        for key, (name, _) in (new | old).items():
            was, now = (side.get(key, (name, "")) for side in (old, new))
            if was[0] != now[0] and topic == PEOPLE:
                found.append(Difference("Name", was[0], now[0]))
            if was[1] != now[1]:
                gone = topic == PEOPLE and key not in new
                label = now[0] + (_OF_A_PERSON.get(topic, "") if key in people else "")
                found.append(Difference(label, was[1], "Has left" if gone else now[1]))
        if topic == PEOPLE:
            found += _first_noes(before, after)
    return found


def _lines(said: Answers, topic: str) -> dict[str, tuple[str, str]]:
    return {x.key: (x.label, x.value) for x in wording.section(said, topic, PROGRAMS).lines}


def _first_noes(before: Answers, after: Answers) -> list[Difference]:
    """A person's line names only what is so, and would hide a no that was not known."""
    known = {member.key: member for member in before.people}
    return [
        Difference(f"{member.name}: {question.label.lower()}", "", "No")
        for member in after.people
        for question in OF_A_PERSON
        if member.key in known
        and getattr(member, question.key) is False
        and getattr(known[member.key], question.key) is None
    ]
