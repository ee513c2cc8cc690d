"""What a file says about a household and its enrollments. A blank cell says nothing."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any

from cases.imports.report import Problem, Report
from cases.imports.tables import Table

_ALSO_UNDER = {"monthly_income": ("own_income", "weekly_income", "annual_income")}


def enrollment_key(program: str, member: str) -> tuple[str, str]:
    return program, " ".join(member.casefold().split())


@dataclass(slots=True)
class Source:
    """The row that something came from."""

    table: Table
    row: int

    def problem(self, kind: str, message: str, program: str = "") -> Problem:
        """A problem in this row, at the column that holds `kind`."""
        kinds = (kind, "name") if kind.endswith("_name") else (kind, *_ALSO_UNDER.get(kind, ()))
        columns = (
            self.table.label(index)
            for index, meaning in enumerate(self.table.meanings)
            if meaning.field in kinds and meaning.program in ("", program)
        )
        return Problem(self.row, next(columns, ""), message, self.table.sheet)

    def __str__(self) -> str:
        return f'row {self.row} of "{self.table.sheet}"' if self.table.sheet else f"row {self.row}"


@dataclass(slots=True)
class EnrollmentRecord:
    """`written_ends` is the file's own date, where `values["ends"]` is an estimate from it."""

    source: Source
    program: str
    member: str
    values: dict[str, Any]
    estimated: bool = False
    written_ends: date | None = None
    pending: bool = False  # the row says that something is undecided, if only a renewal
    stage: str = ""  # of a first application
    applied: date | None = None  # the day that it reached that stage

    @property
    def applies(self) -> str:
        """Its stage, unless another of its rows has given it an end date."""
        return "" if "ends" in self.values else self.stage

    @property
    def key(self) -> tuple[str, str]:
        return enrollment_key(self.program, self.member)


def _name(values: dict[str, Any]) -> str:
    return f"{values.get('first_name', '')} {values.get('last_name', '')}".strip()


@dataclass(slots=True)
class PersonRecord:
    source: Source
    values: dict[str, Any]
    visited: date | None = None
    incomes: list[tuple[str, Decimal | None]] = field(default_factory=list)  # source and amount
    covered_as: str = ""  # the name on their Medicaid case

    @property
    def name(self) -> str:
        return _name(self.values)

    def reject(self, kind: str, message: str, report: Report) -> None:
        """It stops a list of people. A caseload goes on without it, since deadlines come first."""
        if self.source.table.only_people:
            report.errors.append(self.source.problem(kind, message))
        else:
            report.warnings.append(self.source.problem(kind, f"{message} It was left out."))


@dataclass(slots=True)
class HouseholdRecord:
    source: Source
    code: str
    values: dict[str, Any]
    visited: date | None = None
    enrollments: list[EnrollmentRecord] = field(default_factory=list)
    relative: dict[str, str] = field(default_factory=dict)
    people: tuple[PersonRecord, ...] = ()
    site: str = ""  # as written, in a file that has such a column

    def as_relative(self) -> None:
        """The row is about another member, whose name is not the household's."""
        for enrollment in self.enrollments:
            if enrollment.program == "medicaid":
                enrollment.member = enrollment.member or self.name
                for person in self.people:
                    person.covered_as = enrollment.member
        self.relative = {k: self.values.pop(k, "") for k in ("first_name", "last_name")}

    @property
    def name(self) -> str:
        return _name(self.values)
