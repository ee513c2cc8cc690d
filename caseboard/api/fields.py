"""The types of what is sent, in the formats of the caseload's columns."""

import re
from collections.abc import Callable, Iterable
from datetime import date, datetime
from decimal import Decimal
from typing import Annotated, Any, ClassVar, TypeAlias

from django.utils import timezone
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    WithJsonSchema,
    model_validator,
)

from cases.imports.exporting import as_text
from cases.lib import values
from cases.lib.lengths import CELL
from cases.lib.refusal import Refusal
from cases.rules.names import PROGRAMS


def _as_text(value: object) -> object:
    """An id or an amount may come as a number, yes or no as a boolean, and a blank as null."""
    if isinstance(value, str):
        return values.tidy(value)
    return as_text(value) if value is None or isinstance(value, int | float) else value


def _parsed(parse: Callable[[str], object]) -> BeforeValidator:
    def check(value: object) -> object:
        if not isinstance(text := _as_text(value), str) or len(text) > 100:
            raise ValueError("Give a short text.")
        try:
            return parse(text) if text else None
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None

    return BeforeValidator(check)


def _day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Refusal(f'"{text}" is not a date. Write it like 2027-01-31.') from None
    if not 1900 <= day.year < 2200:
        raise Refusal(f'Check the year of "{text}".')
    return day


def _moment(text: str) -> datetime:
    try:
        # A plus sign that was not encoded comes as a space.
        moment = datetime.fromisoformat(re.sub(r"(:[\d.]+) (\d\d:?\d\d)$", r"\1+\2", text))
    except ValueError:
        raise Refusal("Give the next_since of your last reading, or an ISO time.") from None
    moment = moment.replace(year=1972) if moment.year < 1972 else moment
    if moment.year >= 2200:
        raise Refusal(f'Check the year of "{text}".')
    if timezone.is_aware(moment):
        return moment
    if len(text) > len("2027-01-31"):  # a guess could miss hours of changes, and never say so
        raise Refusal("Give its time zone too, as in 2027-01-31T14:00:00Z.")
    return timezone.make_aware(moment)


def one_of(names: Iterable[str], *, or_blank: bool = False) -> Any:
    """For `Annotated[Text, *one_of(...)]`."""
    known = [*names]

    def check(text: str) -> str:
        if text.lower() not in known + [""] * or_blank:
            raise ValueError(f"Use one of {', '.join(known)}.")
        return text.lower()

    return AfterValidator(check), Field(json_schema_extra={"enum": [*known, *[""] * or_blank]})


def _described(**schema: object) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", **schema})


Text: TypeAlias = Annotated[str, StringConstraints(max_length=CELL), BeforeValidator(_as_text)]
Name: TypeAlias = Annotated[str, StringConstraints(max_length=200), BeforeValidator(_as_text)]
HouseholdId: TypeAlias = Annotated[
    str,
    StringConstraints(min_length=1, max_length=100, pattern=r"^[^\n\t]*$"),
    Field(description="Your own id for it, unique within its site. Capitals count."),
    BeforeValidator(_as_text),
]
Day: TypeAlias = Annotated[date | None, _parsed(_day)]
NeededDay: TypeAlias = Annotated[date, _parsed(_day)]
Moment: TypeAlias = Annotated[datetime, _parsed(_moment)]
Money: TypeAlias = Annotated[
    Decimal | None,
    _parsed(values.parse_money),
    _described(type=["string", "number", "null"], examples=["1234.50"]),
]
YesNo: TypeAlias = Annotated[
    bool | None, _parsed(values.parse_yes_no), _described(enum=["yes", "no", ""])
]
Program: TypeAlias = Annotated[Name, *one_of(PROGRAMS)]
SiteName: TypeAlias = Annotated[
    Text, Field(description="Its name or number. Needed only by a token that sees several.")
]


class Given(BaseModel):
    """A misspelled field is refused. Those that a reading adds may be sent back, to no effect."""

    model_config = ConfigDict(extra="forbid")
    read_only: ClassVar[tuple[str, ...]] = ()

    @model_validator(mode="before")
    @classmethod
    def _without_ours(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        ours = set(cls.read_only) - cls.model_fields.keys()
        return {name: x for name, x in data.items() if name not in ours}


def shown(value: object) -> object:
    """Money as in an export. Dates and whole numbers keep their types."""
    return as_text(value) if isinstance(value, Decimal | bool) else value
