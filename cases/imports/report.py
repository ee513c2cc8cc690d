"""What an import found and did."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

# Called with a stage's name, how much of it is done, and its total.
Progress = Callable[[str, int, int], None]


def no_progress(stage: str, done: int, total: int) -> None:
    """For a caller that shows none."""


class Problem(NamedTuple):
    """`row` is the number that the user sees, and `column` the file's own heading."""

    row: int | None
    column: str
    message: str
    sheet: str = ""

    @property
    def place(self) -> str:
        parts = [
            self.sheet and f'sheet "{self.sheet}"',
            self.row and f"row {self.row}",
            self.column and f'column "{self.column}"',
        ]
        place = ", ".join(part for part in parts if part)
        return place[:1].upper() + place[1:]

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class Change(NamedTuple):
    """One line of a preview: a household, enrollment or person, new or with (field, old, new)."""

    code: str
    name: str
    program: str
    new: bool
    fields: list[tuple[str, Any, Any]]
    renews: bool = False
    asks: bool = False
    person: str = ""
    approves: bool = False
    applies: bool = False
    site: str = ""  # in a file of several


class Conflict(NamedTuple):
    """A cell that changed both in the sheet and here. Ours stands, unless a person picks theirs."""

    key: str
    code: str
    name: str
    program: str
    column: str
    ours: Any
    theirs: Any
    who: str
    problem: Problem


class Option(NamedTuple):
    key: str
    name: str
    details: str


class Question(NamedTuple):
    """A row that may be one of several households. `otherwise` is who it is, with no answer."""

    name: str
    details: str
    options: list[Option]
    otherwise: str
    problem: Problem


class Absent(NamedTuple):
    """A household that came from a sheet, and is not in this one."""

    pk: int
    code: str
    name: str


@dataclass
class Report:
    """`created`, `updated` and `unchanged` count enrollments, or in a list of people, people."""

    created: int = 0
    updated: int = 0
    unchanged: int = 0
    households_created: int = 0
    households_updated: int = 0
    past_dates: int = 0
    renewed: int = 0
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    more_changes: bool = False
    written: bool = False
    to_confirm: int = 0  # much later dates, on cases with something else open
    conflicts: list[Conflict] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    absent: list[Absent] = field(default_factory=list)
    only_people: bool = False
    people_created: int = 0
    people_updated: int = 0
    people_unchanged: int = 0
    applications: int = 0
    assumed_filed: int = 0  # applications with no date, which are counted from today
    approved: int = 0
    answered: set[str] = field(default_factory=set)  # the keys of the options that were taken
    sites: dict[str, int] = field(default_factory=dict)  # households, if the office has several
    moved: int = 0  # households left out, since they are at another site now
    twins: int = 0  # new households that another site has too

    @property
    def bad_rows(self) -> int:
        return len({(problem.sheet, problem.row) for problem in self.errors})

    def counts(self) -> dict[str, int]:
        names = ["created", "updated", "unchanged", "households_created", "households_updated"]
        names += ["renewed", "to_confirm", "past_dates", "bad_rows"]
        names += ["applications", "approved"] if self.applications or self.approved else []
        names += ["moved"] if self.moved else []
        if self.only_people or self.people_created or self.people_updated or self.people_unchanged:
            names += ["people_created", "people_updated", "people_unchanged", "only_people"]
        return {name: getattr(self, name) for name in names}

    def as_json(self) -> dict[str, Any]:
        return {
            **self.counts(),
            "written": self.written,
            "errors": [problem._asdict() for problem in self.errors],
            "warnings": [problem._asdict() for problem in self.warnings],
            "not_in_file": [{"household_id": x.code, "name": x.name} for x in self.absent],
            **({"sites": self.sites} if self.sites else {}),
        }


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, date):
        return f"{value:%b} {value.day}, {value.year}"
    if isinstance(value, Decimal):
        return f"${value:,.2f}"
    return "blank" if value in (None, "") else str(value)
