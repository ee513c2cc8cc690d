"""Scores the rules on a file of labelled replies.

python -m tests.cases.messages.understanding.scoring FILE
"""

import sys
from collections import Counter
from datetime import date
from pathlib import Path

from cases.messages import meanings
from cases.messages.understanding.days import Calendar
from cases.messages.understanding.reading import read

FRIDAY = Calendar(date(2027, 1, 8), month_first=True)
PERSON = "person"


def labelled(path):
    label = None
    for line in Path(path).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and label:
            yield line, label


def reading_of(body):
    if meant := meanings.meaning(body, ["Rosa"]):
        return PERSON if meant == meanings.HELP else meant
    found = [
        [x.said, *([str(x.on)] if x.on and x.said == "interview" else []), *x.programs]
        for x in read(body, FRIDAY, "Rosa")
    ]
    return ", ".join(map(" ".join, found)) or PERSON


def outcome(body, label):
    found = reading_of(body)
    if found == PERSON:
        return "rightly left to a person" if label == PERSON else "left to a person"
    return "right" if found == label else "wrong"


def score(path):
    return Counter(outcome(body, label) for body, label in labelled(path))


if __name__ == "__main__":
    for body, label in labelled(sys.argv[1]):
        if reading_of(body) != label:
            print(f"{body!r}: {reading_of(body)}, not {label}")
    print(dict(score(sys.argv[1])))
