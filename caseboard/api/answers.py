"""Answers to the board's questions, and a household's own answers to the renewal interview."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any

from django.http import HttpRequest
from django.utils import timezone
from ninja import Query, Router
from pydantic import Field

from caseboard.api import access, reads
from caseboard.api.belonging import OF_ITS_CASE, Belongs, Item, in_order
from caseboard.api.errors import Failure
from caseboard.api.fields import Given, Name, Text, one_of
from caseboard.api.households.shapes import Belonging
from caseboard.api.paging import Listing, Page, Paging
from cases.decisions import answering, menu
from cases.ledger import statements
from cases.models import Decision, Enrollment, Role
from cases.rules.answers import Answers
from cases.rules.facts import FILING_CHOICES
from cases.rules.kinds import CHOICES, SURE

router = Router(tags=["answers"])
_TAKES = "; ".join(
    f"{name}: {', '.join(x.key + '*' * x.required for x in choice.values)}"
    for name, choice in CHOICES.items()
    if choice.values and name not in FILING_CHOICES
)


class AnswerIn(Given):
    decision: int | None = Field(None, ge=1, lt=2**63, description="The `id` of a card's question.")
    enrollment: int | None = Field(
        None, ge=1, lt=2**63, description="Or the card's own, for a choice from its `menu`."
    )
    version: Name = Field("", description="The card's. Needed with `enrollment`.")
    choice: Annotated[Name, *one_of(CHOICES)] = Field(
        description=f"A token cannot choose {', '.join(sorted(FILING_CHOICES))}."
    )
    values: dict[Name, Name] = Field(
        {}, max_length=20, description=f"By choice (* is needed). {_TAKES}."
    )
    sure: Text = Field("", description="From a refusal of an unusual date, to confirm that date.")


class Answer(Belonging):
    enrollment: int
    program: str
    member: str
    kind: str
    question: str
    choice: str
    values: dict[str, str]
    state: str = Field(description="answered, then applied. Or else undone, or superseded.")
    answered_at: datetime
    answered_by: str


_COLUMNS = ("kind", "question", "choice", "values", "state", "answered_at", "answered_by")


def _answers(ids: Sequence[int]) -> list[Item]:
    belongs = Belongs()
    return [
        belongs.to_a_case(row, row.enrollment) | {name: getattr(row, name) for name in _COLUMNS}
        for row in in_order(Decision.objects.select_related("enrollment__household"), ids)
    ]


ANSWERS = Listing("answers", [(*OF_ITS_CASE, *_COLUMNS)], _answers, "enrollment__household__code")


@router.get("/answers", response=Page[Answer])
def list_answers(request: HttpRequest, asked: Query[Paging]) -> Any:
    """Questions that are still open are on the board."""
    return ANSWERS.page(request, asked, Decision.objects.exclude(answered_at=None))


@router.post("/answers", response={201: Answer})
def give_answer(request: HttpRequest, given: AnswerIn) -> Any:
    """As a click does. It is refused with 409 if the case has changed, or has been answered."""
    who = access.actor(request)
    who.require(Role.CASEWORKER)
    answering.check_who_may(given.choice, who)
    values = given.values | ({SURE: given.sure} if given.sure else {})
    how: dict[str, Any] = {"actor": who, "now": timezone.now(), "seen": given.version or None}
    card = (
        access.visible(request, Enrollment.objects.all(), given.enrollment)
        if given.enrollment
        else None
    )
    if given.decision:
        asked = access.visible(request, Decision.objects.all(), given.decision)
        if card and asked.enrollment_id not in (card.pk, card.lead_id):
            raise Failure(409, "That question is not on that enrollment's card.")
        answer = menu.press(asked.pk, given.choice, values, card=given.enrollment, **how)
    elif card and given.version:
        answer = menu.act(card.pk, given.choice, values, **how)
    else:
        raise Failure(422, "Give a decision, or else an enrollment and its card's version.")
    return _answers([answer.pk])[0]


@router.get("/interviews/{path:household_id}", response=Answers)
def read_interview(request: HttpRequest, household_id: str, site: str = "") -> Any:
    """What its forms are filled from: the record, with any answers that wait to be accepted."""
    home = access.household(request, household_id, site)
    reads.of_a_household(home, access.actor(request))
    return statements.latest_answers(home)
