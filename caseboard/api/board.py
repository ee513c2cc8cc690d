"""The board: each open case, as `caseboard board --json` gives it."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Any

from django.db.models import Case, CharField, Count, Value, When
from django.db.models.expressions import Expression
from django.db.models.functions import Cast, Coalesce, Concat, LPad
from django.http import HttpRequest
from django.utils import timezone
from ninja import Query, Router
from pydantic import BaseModel, Field

from caseboard.api import access, lanes
from caseboard.api.belonging import Belongs, Item, whose
from caseboard.api.fields import Name, one_of
from caseboard.api.gate import ROOT
from caseboard.api.households.shapes import Belonging
from caseboard.api.paging import Listing, Page, Paging
from cases.models import Enrollment, Lane
from cases.models.households import AT_RISK
from cases.office import board
from cases.office.board_json import card_json
from cases.papers.sharing import looking

router = Router(tags=["board"])
LANES = [lane.value for lane in (*AT_RISK, Lane.QUIET)]


class Deadline(BaseModel):
    kind: str
    legal_date: date | None
    act_by: date | None


class Question(BaseModel):
    id: int
    kind: str
    question: str
    choices: list[str]


class Card(Belonging):
    enrollment: int
    lane: str
    version: str = Field(description="The case's, for an answer from its `menu`.")
    name: str
    program: str
    member: str
    ends: date | None
    estimated: bool
    next: Deadline | None
    gaps: list[str]
    applying: bool
    decision: Question | None
    menu: list[str] = Field(description="Answers that it takes besides its question's.")
    packet: str | None = Field(description="The path of its PDF in this API.")
    filed: date | None
    follow_up: date | None
    coming_up: bool
    shares_card_with: int | None
    alarm: str


class Asked(Paging):
    lane: Annotated[Name, *one_of(LANES, or_blank=True)] = ""


def _cards(ids: Sequence[int]) -> list[Item]:
    belongs = Belongs()
    return [
        card_json(card)
        | belongs(card.row, card.row.household)
        | {"lane": lanes.of(card.row), "version": card.case.version}
        | {"packet": card.packet and f"{ROOT}packets/{card.packet.pk}/file"}
        for card in board.cards(ids, timezone.localdate())
    ]


def _rank() -> Expression:
    """As text of one length, so that a page can start after one."""
    lane = Case(*(When(shown_lane=x, then=Value(str(n))) for n, x in enumerate(LANES)))
    days = (Coalesce(Cast(x, CharField()), Value("0000-00-00")) for x in ("act_by", "drops_on"))
    tier, key = (LPad(Cast(x, CharField()), 12, Value("0")) for x in ("tier", "pk"))
    return Concat(lane, tier, *days, key, output_field=CharField())


BOARD = Listing(
    "board",
    (
        (
            *(*whose(), "household__first_name", "household__last_name", "program", "member"),
            *("ends", "ends_estimated", "shown_lane", "fingerprint", "recheck_on", "tier"),
            *("act_by", "next_kind", "follow_up", "coming_up", "lead", "alarm"),
            Cast("face", CharField()),
        ),
        ("decisions", "decisions__state", "decisions__packet"),
        ("lead__decisions", "lead__decisions__state", "lead__decisions__packet"),
        ("notices", "notices__retracted", "notices__confirmed"),
        *([Count(x)] for x in ("nudges", "household__ledger", "household__documents")),
    ),
    _cards,
    order="rank",
)


@router.get("/board", response=Page[Card])
def list_board(request: HttpRequest, asked: Query[Asked]) -> Any:
    """By lane, and within one the most urgent first. `id` is the enrollment's."""
    lanes.catch_up()
    looking.look_at_ready(board.enrollments(access.actor(request)), timezone.now())
    rows = Enrollment.objects.annotate(shown_lane=lanes.in_a_query()).annotate(rank=_rank())
    return BOARD.page(
        request, asked, rows.filter(shown_lane__in=[asked.lane] if asked.lane else LANES)
    )
