"""Two sets of answers side by side: only the lines that differ."""

from dataclasses import dataclass

from cases.interview import wording
from cases.interview.questions import OF_A_PERSON, PEOPLE, TOPICS
from cases.rules.answers import Answers
from cases.rules.names import PROGRAMS


@dataclass(frozen=True)
class Difference:
    topic: str
    label: str
    before: str
    after: str


def differences(before: Answers, after: Answers) -> list[Difference]:
    found = []
    for topic in TOPICS:
        old, new = (_lines(said, topic) for said in (before, after))
        for key, (label, _) in (new | old).items():
            was, now = (side.get(key, (label, "")) for side in (old, new))
            if was[0] != now[0] and topic == PEOPLE:
                found.append(Difference(topic, "Name", was[0], now[0]))
            if was[1] != now[1]:
                gone = topic == PEOPLE and key not in new
                found.append(Difference(topic, now[0], was[1], "Has left" if gone else now[1]))
        if topic == PEOPLE:
            found += _first_noes(before, after)
    return found


def _lines(said: Answers, topic: str) -> dict[str, tuple[str, str]]:
    return {x.key: (x.label, x.value) for x in wording.section(said, topic, PROGRAMS).lines}


def _first_noes(before: Answers, after: Answers) -> list[Difference]:
    """A person's line names only what is so, and would hide a no that was not known."""
    known = {member.key: member for member in before.people}
    return [
        Difference(PEOPLE, f"{member.name}: {question.label.lower()}", "", "No")
        for member in after.people
        for question in OF_A_PERSON
        if member.key in known
        and getattr(member, question.key) is False
        and getattr(known[member.key], question.key) is None
    ]
