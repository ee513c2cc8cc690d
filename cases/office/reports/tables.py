"""What a report covers, and the shape that every report has."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from cases.ledger.actors import Actor
from cases.models import Enrollment
from cases.models.scoping import Scoped
from cases.office.reports.counting import Event
from cases.rules import days

M = TypeVar("M", bound=Model)
Number = int | Decimal
Cell = str | Number | date


@dataclass(frozen=True)
class Scope:
    actor: Actor
    first: date
    last: date
    program: str = ""
    site: int | None = None
    events: Sequence[Event] | None = field(default=None, compare=False)  # see `reading.once`

    def of(self, rows: Scoped[M], dated: str) -> QuerySet[M]:
        """For rows that belong to an enrollment; `dated` names the date that places them."""
        wanted: dict[str, Any] = {f"{dated}__range": (self.first, self.last)}
        if self.program:
            wanted["enrollment__program"] = self.program
        if self.site:
            wanted["enrollment__household__site"] = self.site
        return rows.visible_to(self.actor).filter(**wanted).order_by()

    def cases(self) -> QuerySet[Enrollment]:
        wanted = {"program": self.program, "household__site": self.site}
        rows = Enrollment.objects.visible_to(self.actor)
        return rows.filter(**{name: x for name, x in wanted.items() if x}).order_by()

    @property
    def months(self) -> list[str]:
        count = days.months_spanned(self.first, self.last)
        return [month(days.in_month(self.first, on)) for on in range(count)]


def month(day: date) -> str:
    return f"{day:%Y-%m}"


@dataclass(frozen=True)
class Table:
    """Rows for the page and the CSV, and the same figures as stacked bars."""

    title: str
    method: str
    headline: str
    headings: tuple[str, ...]
    rows: list[tuple[Cell, ...]]
    series: tuple[str, ...]
    bars: dict[str, list[Number]]  # a label, and a value for each series
    money: bool = False

    def as_text(self) -> list[list[str]]:
        return [list(self.headings), *([str(cell) for cell in row] for row in self.rows)]


def month_label(key: str) -> str:
    return f"{date.fromisoformat(f'{key}-01'):%b %Y}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
