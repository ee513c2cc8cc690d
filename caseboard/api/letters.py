"""Agencies' letters."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Any
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from caseboard.api import access
from caseboard.api.belonging import OF_ITS_CASE, Belongs, Item, in_order
from caseboard.api.fields import (
    Day,
    Given,
    HouseholdId,
    Money,
    Name,
    NeededDay,
    Program,
    SiteName,
    one_of,
    shown,
)
from caseboard.api.households.shapes import Belonging
from caseboard.api.paging import Listing, Page, Paging
from cases.imports.sync import repeats
from cases.ledger import standing
from cases.models import Notice
from cases.papers import letters
from cases.papers.letter_details import NoticeDetails
from cases.rules.names import LETTER_KINDS, NEEDS

router = Router(tags=["letters"])


class LetterIn(Given):
    household_id: HouseholdId
    site: SiteName = ""
    program: Program = Field(description="One that the household lacks is added.")
    dated: NeededDay = Field(description="The date on the letter.")
    kind: Annotated[Name, *one_of(LETTER_KINDS)] = "renewal"
    due: Day = None
    asks: list[Annotated[Name, *one_of(NEEDS)]] = Field([], max_length=len(NEEDS))
    interview_on: Day = None
    starts: Day = Field(None, description="Of the period that an approval gives.")
    ends: Day = Field(None, description="The last covered day, if it says.")
    benefit: Money = Field(None, description="That an approval gives.")
    case_number: Name = Field("", max_length=100)
    members: list[Name] = Field(
        [], max_length=50, description="With none, those whose coverage ends first."
    )
    person: Name = Field("", description="Whom a time-limit letter is about.")
    months_used: int | None = Field(None, ge=0, le=3)
    amount: Money = Field(None, description="Of an overpayment.")


class Letter(Belonging):
    enrollment: int
    letter: UUID = Field(description="The same in its copy for each member.")
    program: str
    member: str
    kind: str
    dated: date
    due: date | None
    asks: list[str]
    interview_on: date | None
    moved_end_to: date | None
    person: str
    months_used: int | None
    stops_on: date | None
    amount: str | None
    confirmed: bool = Field(description="False while only the reader has seen it.")
    document: int | None


class Recorded(BaseModel):
    items: list[Letter] = Field(description="The household's letters of that program and date.")
    count: int


_COLUMNS = (
    *("letter", "kind", "dated", "due", "asks", "interview_on", "moved_end_to", "person"),
    *("months_used", "stops_on", "amount", "confirmed"),
)


def _letters(ids: Sequence[int]) -> list[Item]:
    belongs = Belongs()
    return [
        belongs.to_a_case(row, row.enrollment)
        | {name: getattr(row, name) for name in _COLUMNS}
        | {"amount": shown(row.amount), "document": row.document_id}
        for row in in_order(Notice.objects.select_related("enrollment__household"), ids)
    ]


LETTERS = Listing(
    "letters", [(*OF_ITS_CASE, *_COLUMNS, "document")], _letters, "enrollment__household__code"
)


@router.get("/letters", response=Page[Letter])
def list_letters(request: HttpRequest, asked: Query[Paging]) -> Any:
    """Each once for every enrollment that it concerns."""
    return LETTERS.page(request, asked, Notice.objects.all())


@router.post("/letters", response={200: Recorded, 201: Recorded})
def record_letter(request: HttpRequest, given: LetterIn) -> Any:
    """An unusual date is saved, and becomes a card. The same letter again is answered with 200."""
    home, who = access.household(request, given.household_id, given.site), access.actor(request)
    typed = given.model_dump(exclude={"household_id", "site"})
    typed |= {"asks": tuple(given.asks), "members": tuple(filter(None, given.members))}
    details, now = NoticeDetails(**typed), timezone.now()
    posted = repeats.digest(sorted(typed.items()))
    with transaction.atomic():
        standing.lock(home.pk)
        if new := not repeats.earlier(home, posted):
            repeats.keep(home, posted, actor=who, now=now)
            letters.add_notice(home, details, actor=who, now=now, enrol=True)
    rows = Notice.objects.filter(enrollment__household=home, enrollment__program=given.program)
    items = _letters(list(rows.filter(dated=given.dated).values_list("pk", flat=True)))
    return Status(201 if new else 200, {"items": items, "count": len(items)})
