"""What is sent and what is read back."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from caseboard.api.fields import (
    Day,
    Given,
    HouseholdId,
    Money,
    Name,
    Program,
    SiteName,
    Text,
    YesNo,
    one_of,
)
from cases.imports.sync.sent import Remark
from cases.lib.values import MOST_PEOPLE
from cases.models.people import MOST_HOURS
from cases.rules.names import INCOME_SOURCES, RELATIONSHIPS, UTILITIES

MOST_IN_A_BATCH = 200
Version = Annotated[
    Name,
    Field(
        description="The household's, as you last read it. With it, your values replace the "
        "office's, a blank clears a text, and the write is refused if the household has changed. "
        "Without it, only what has changed on your side is taken."
    ),
]


class IncomeIn(Given):
    income_source: Annotated[Name, *one_of(INCOME_SOURCES, or_blank=True)] = ""
    monthly_income: Money


class PersonIn(Given):
    """Known by name and birth date. Someone who is left out stays."""

    read_only = ("id", "household_id", "household", "site")

    first_name: Name = ""
    last_name: Name = ""
    birth_date: Day = None
    relationship: Annotated[Name, *one_of(RELATIONSHIPS, or_blank=True)] = ""
    disabled: YesNo = None
    pregnant: YesNo = None
    work_hours: int | None = Field(None, ge=0, le=MOST_HOURS, description="A month's.")
    incomes: list[IncomeIn] = Field([], max_length=20, description="If any, all of theirs.")


class EnrollmentIn(Given):
    """Known by program and member. One that is left out stays."""

    read_only = ("id", "household_id", "household", "site", "closed_on", "lane", "act_by")

    program: Program
    member: Name = Field("", description="For Medicaid, where each person has a date.")
    case_number: Name = ""
    starts: Day = None
    ends: Day = Field(None, description="The last covered day.")
    ends_estimated: YesNo = None
    monthly_benefit: Money = None
    flag: Text = Field("", description="Any text here puts the case on the board.")
    notes: Text = ""
    expansion_adult: YesNo = None


class Addressed(Given):
    household_id: HouseholdId
    site: SiteName = ""
    version: Version = ""


class OnePerson(PersonIn, Addressed):
    pass


class OneEnrollment(EnrollmentIn, Addressed):
    pass


class HouseholdChange(Given):
    read_only = ("id", "household_id", "merged_ids", "last_contact")

    site: SiteName = ""
    version: Version = ""
    first_name: Name = ""
    last_name: Name = ""
    phone: Name = Field("", examples=["+16145550104"])
    email: Text = ""
    language: Name = Field("", examples=["es"])
    address: Text = ""
    city: Name = ""
    state: Name = Field("", examples=["OH"])
    zip: Name = Field("", examples=["43215"])
    county: Name = ""
    household_size: int | None = Field(None, ge=1, le=MOST_PEOPLE)
    monthly_income: Money = None
    text_consent: YesNo = None
    caseworker: Name = Field("", description="A name, which needs no account.")
    notes: Text = ""
    shelter_cost: Money = None
    utilities: Annotated[Name, *one_of(UTILITIES, or_blank=True)] = ""
    dependent_care: Money = None
    medical_cost: Money = None
    child_support_paid: Money = None
    enrollments: list[EnrollmentIn] = Field([], max_length=MOST_PEOPLE + 2)
    people: list[PersonIn] = Field([], max_length=MOST_PEOPLE)


class HouseholdIn(HouseholdChange, Addressed):
    pass


class Batch(Given):
    items: list[HouseholdIn] = Field(max_length=MOST_IN_A_BATCH)


class Saved(BaseModel):
    household_id: str
    id: int | None = Field(description="The household's.")
    result: Literal["created", "updated", "unchanged", "invalid", "conflict"] = Field(
        description="Of the household as a whole. With the last two, nothing of it was saved."
    )
    errors: list[Remark]
    warnings: list[Remark] = Field(description="What was left out, or stays as the office has it.")


class SavedBatch(BaseModel):
    items: list[Saved]
    count: int
    refused: int


class Belonging(BaseModel):
    id: int = Field(description="Caseboard's own key, which `removed` names.")
    household_id: str
    household: int = Field(description="The household's `id`.")
    site: str


class Income(BaseModel):
    income_source: str
    monthly_income: str


class Person(Belonging):
    first_name: str
    last_name: str
    birth_date: date | None
    relationship: str
    disabled: str
    pregnant: str
    work_hours: int | None
    incomes: list[Income]


class Enrollment(Belonging):
    program: str
    member: str
    case_number: str
    starts: date | None
    ends: date | None
    ends_estimated: str
    monthly_benefit: str | None
    flag: str
    notes: str
    expansion_adult: str
    closed_on: date | None
    lane: str
    act_by: date | None


class Household(BaseModel):
    id: int = Field(description="Caseboard's own key, which `removed` names.")
    household_id: str
    site: str
    version: str
    merged_ids: list[str] = Field(description="The ids of households that were merged into it.")
    first_name: str
    last_name: str
    phone: str
    email: str
    language: str
    address: str
    city: str
    state: str
    zip: str
    county: str
    household_size: int | None
    monthly_income: str | None
    text_consent: str
    caseworker: str
    notes: str
    shelter_cost: str | None
    utilities: str
    dependent_care: str | None
    medical_cost: str | None
    child_support_paid: str | None
    last_contact: date | None
    enrollments: list[Enrollment]
    people: list[Person]
