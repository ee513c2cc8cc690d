"""Works out which row of which table each box is in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from cases.packets.agency_forms import rows
from cases.packets.agency_forms.suggestions import cues
from cases.packets.form_facts import Field, says, words_of

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_NTH = rf"\b(primary|{'|'.join(_ORDINALS)})"
_WHO = r"(?:(?:household|hh) )?(?:member|person)"
_PERSON = rf"{_NTH} {_WHO}\b|\b{_WHO} (\d+) "
_ROW = rf"{_NTH} (?=job|employ)|\brow (\d+)\b|(?<=job) (\d+)\b|(?<!under) (\d+)$"
_NO_WORD = (
    r"text|txt|field|fld|check|box|radio|button|group|undefined|untitled|fill|toggle|dropdown"
)


@dataclass(frozen=True)
class Placed:
    box: Field
    words: str  # of its name, or else of its label, without the numbers below
    person: int = 0
    row: int = 0
    topic: str = ""  # one of `rows.SUBJECTS`

    @property
    def heading(self) -> str:
        """Its words without the table's own."""
        return bare(re.sub(rf"\b(?:{cues.TOPICS.get(self.topic, '$^')})\b", " ", self.words))


def bare(words: str) -> str:
    return " ".join(re.sub(rf"\b(?:{cues.FILLER})\b", " ", words).split())


def place(boxes: Sequence[Field]) -> Iterator[Placed]:
    for _, group in groupby(boxes, key=lambda box: box.page):
        topic = ""
        for (person, row), run in groupby(_on_a_page(list(group)), key=_numbers):
            line = list(run)
            if person or row:
                yield from (replace(x, topic=_topic_of_row(x, line) or topic) for x in line)
                continue
            for one in line:
                if len(one.box.options) > 1:  # a question introduces the table under it
                    topic = topic_in(one.words) or topic_in(words_of(one.box.label))
                yield replace(one, topic=topic_in(one.words))


def topic_in(words: str) -> str:
    return next((topic for topic, pattern in cues.TOPICS.items() if says(pattern, words)), "")


def _numbers(one: Placed) -> tuple[int, int]:
    return one.person, one.row


def _on_a_page(page: Sequence[Field]) -> Iterator[Placed]:
    """Some forms give each person a page, and say so at its top."""
    whose = re.search(r"\bperson (\d)\b", " ".join(words_of(page[0].lead).split()[:20]))
    starts = [at for at, x in enumerate(page) if len(x.options) > 1 and topic_in(words_of(x.label))]
    for start, end in pairwise([0, *starts, len(page)]):
        for box in page[start:end]:
            one = _numbered(box, page[start:end])
            yield replace(one, person=int(whose[1])) if whose and not one.person else one


def _numbered(box: Field, section: Sequence[Field]) -> Placed:
    own = re.sub(r"\[\d+\]", "", box.name)
    # Acrobat numbers copies Name.0, Name.1, and other makers put a path before the name.
    copy = re.search(r"([^.]+)\.(\d+)$", own)
    own = f"{copy[1]} {int(copy[2]) + 1}" if copy else own.rpartition(".")[2]
    words = re.sub(r" ?\b(pg|page) \d+", "", words_of(own))
    if not re.search(r"[a-z]{3}", re.sub(rf"\b({_NO_WORD})\b", "", words)):
        level = (x for x in section if abs(x.rect[0] - box.rect[0]) < 10)
        column = [x for x in level if _printed(x) == _printed(box)]
        return Placed(box, _printed(box)[0], row=column.index(box) + 1 if len(column) > 1 else 0)
    words, person = _take(_PERSON, words)
    words, row = _take(_ROW, words)
    return Placed(box, words, person, row)


def _printed(box: Field) -> list[str]:
    return [words_of(re.sub(r"^\d+\w?\.", "", x)) for x in (box.label, box.question)]


def _take(pattern: str, words: str) -> tuple[str, int]:
    if not (found := re.search(pattern, words)):
        return words, 0
    said = next(filter(None, found.groups())).replace("primary", "first")
    number = int(said) if said.isdigit() else _ORDINALS.index(said) + 1
    return " ".join(f"{words[: found.start()]} {words[found.end() :]}".split()), number


def _topic_of_row(one: Placed, line: Sequence[Placed]) -> str:
    """A row with an employer is a job's, and one with a birthday a person's."""

    def has(column: str) -> bool:
        return any(says(column, bare(x.words)) for x in line if not x.box.is_tick)

    own = topic_in(one.words)
    if has(cues.PERSON_COLUMNS["birth_date"]) or has(cues.PERSON_COLUMNS["relationship"]):
        return own or rows.PERSON
    if has("employer|empleador"):
        has_both = any(x.box.is_tick and topic_in(x.words) == "business" for x in line)
        return "work" if has_both else "job"
    return own or next(filter(None, (topic_in(x.words) for x in line if not x.box.is_tick)), "")
