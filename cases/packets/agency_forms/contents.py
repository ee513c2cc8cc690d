"""What a mapping puts in one box, and the short text that it is stored as.

city                        a fact of the household
person2.birth_date:year     part of a fact of the second person
person1.job2.employer       of the applicant's second job
job1.frequency=weekly       a tick box, ticked for that answer
shelter_cost.paid=yes,no    a group of tick boxes, and the answer for each
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from cases.packets.agency_forms import facts, rows
from cases.packets.agency_forms.facts import Fact
from cases.packets.form_facts import Field, is_mappable

MOST_ROWS = 30
OTHER = "other"  # an answer that no other box of the same fact stands for
SPREAD = "each"
_SPREAD = {SPREAD: "Spread over a run of boxes"}
PARTS = {
    "date": {"month": "Month", "day": "Day", "year": "Year", **_SPREAD},
    "phone": {
        "area": "Area code",
        "local": "Last seven digits",
        "prefix": "Middle three digits",
        "line": "Last four digits",
        **_SPREAD,
    },
    "choice": {OTHER: "In words, if no tick box fits"},
    "yes_no": {},
}
_NUMBER = "[1-9][0-9]?"
_STORED = re.compile(
    rf"(?:person(?P<person>{_NUMBER})\.(?=\w+\.))?"
    rf"(?:(?P<about>[a-z_]+)(?P<row>{_NUMBER})?\.)?"
    r"(?P<name>\w+)(?:=(?P<ticks>[\w,]+)|:(?P<part>\w+))?"
)


@dataclass(frozen=True)
class Content:
    name: str  # of `facts.about(about)`
    about: str = rows.HOUSEHOLD
    row: int = 0
    person: int = 0  # whose table of incomes it is, if one person's
    ticks: tuple[str, ...] = ()  # for each option of the box; "" is never ticked
    part: str = ""

    def __str__(self) -> str:
        owner = f"person{self.person}." if self.person else ""
        subject = "" if self.about == rows.HOUSEHOLD else f"{self.about}{self.row or ''}."
        how = f"={','.join(self.ticks)}" if self.ticks else f":{self.part}" if self.part else ""
        return f"{owner}{subject}{self.name}{how}"

    @property
    def fact(self) -> Fact:
        return facts.about(self.about)[self.name]

    @property
    def whole(self) -> "Content":
        return Content(self.name, self.about, self.row, self.person)

    @property
    def answers(self) -> dict[str, str]:
        """What a tick can stand for."""
        extra = {OTHER: "Any other"} if self.fact.type == "choice" else {}
        return {**self.fact.options, **extra}

    @property
    def parts(self) -> dict[str, str]:
        return PARTS.get(self.fact.type, _SPREAD)

    @property
    def words(self) -> str:
        subject = f"{rows.SUBJECTS[self.about]} {self.row or ''}".strip()
        if self.person:
            subject = f"Person {self.person}, {subject.lower()}"
        said = self.fact.label if self.about == rows.HOUSEHOLD else f"{subject}: {self.fact.label}"
        if self.ticks:
            return f"{said} (tick for {' / '.join(self.answers.get(x, '-') for x in self.ticks)})"
        return f"{said} ({self.parts[self.part].lower()})" if self.part else said


def read(stored: str) -> Content | None:
    """None if it names nothing that the record has."""
    if not (found := _STORED.fullmatch(stored)):
        return None
    about, row, person = found["about"] or rows.HOUSEHOLD, found["row"], found["person"]
    ticks = tuple(found["ticks"].split(",")) if found["ticks"] else ()
    content = Content(
        found["name"], about, int(row or 0), int(person or 0), ticks, found["part"] or ""
    )
    is_known = (
        about in rows.SUBJECTS
        and content.name in facts.about(about)
        and bool(row) == (about in rows.NUMBERED)
        and max(content.row, content.person) <= MOST_ROWS
        and (not person or about in rows.INCOMES)
        and {*ticks} <= {"", *content.answers}
        and content.part in ("", *content.parts)
    )
    return content if is_known else None


def for_box(stored: str, box: Field | None) -> Content | None:
    """Like `read`, and None too if that cannot go in this box."""
    content = read(stored)
    if not (content and box and is_mappable(box)):
        return None
    if box.is_tick:
        suits = len(content.ticks) == len(box.options) and any(content.ticks)
    elif box.type == "choice":
        suits = not content.ticks and content.part != SPREAD
    else:
        suits = len(content.ticks) <= 1
    return content if suits else None


def usable(boxes: Iterable[Field], mapping: Mapping[str, str]) -> list[tuple[Field, Content]]:
    """The mapped boxes, in the form's order."""
    return [(box, x) for box in boxes if (x := for_box(mapping.get(box.name, ""), box))]
