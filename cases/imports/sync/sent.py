"""What a program sends about one household, and what came of it."""

from dataclasses import dataclass, field
from typing import Any

from cases.imports.exporting import ENROLLMENT_COLUMNS, HOUSEHOLD_COLUMNS
from cases.imports.optional_columns import OF_A_HOUSEHOLD
from cases.models import Site

HOUSEHOLD = (*HOUSEHOLD_COLUMNS, *OF_A_HOUSEHOLD, "notes")
ENROLLMENT = (*ENROLLMENT_COLUMNS, "ends_estimated", "expansion_adult")
PERSON = (
    *("first_name", "last_name", "birth_date", "relationship"),
    *("disabled", "pregnant", "work_hours"),
)
INCOME = ("income_source", "monthly_income")
CREATED, UPDATED, UNCHANGED = "created", "updated", "unchanged"
INVALID, CONFLICT = "invalid", "conflict"


@dataclass
class Sent:
    """Values are by column name. A person's `incomes` are a list of their own."""

    code: str
    site: Site
    values: dict[str, Any] = field(default_factory=dict)
    enrollments: list[dict[str, Any]] = field(default_factory=list)
    people: list[dict[str, Any]] = field(default_factory=list)
    version: str = ""  # of the household, as the sender last read it
    means_blanks: bool = False  # it sends only what it wants changed


@dataclass(frozen=True)
class Remark:
    field: str  # such as enrollments.0.ends
    message: str


@dataclass
class Outcome:
    result: str = UNCHANGED
    household: int | None = None
    errors: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)

    def refuse(self, result: str, name: str, message: str) -> None:
        self.result = result
        self.errors.append(Remark(name, message))
