"""One card for a household, with a line for each program due. It reads no case file."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date

from django.utils import timezone

from cases.decisions.members import could_move_alone
from cases.ledger import prepared
from cases.ledger.faces import Face
from cases.messages import calls
from cases.models import Contact, Decision, Enrollment, Household, Lane, Proposal
from cases.models.households import AT_RISK
from cases.office import card_rows, morning
from cases.rules.kinds import CHOICES, KINDS

ASK = "ask_household"
# Beside what a household owes, these are about the household and not about one program.
ABOUT_THE_HOME = ("income_changed", "answers_to_check", "flagged")


@dataclass
class Line:
    row: Enrollment
    members: list[Enrollment] = field(default_factory=list)  # who share its letter
    decision: Decision | None = None  # the open one
    applying: Decision | None = None
    undoable: Decision | None = None
    could_move_alone: bool = False
    to_call: bool = False
    reach: str = ""
    alike: list["Line"] = field(default_factory=list)  # later lines that its buttons answer too
    answered_above: bool = False
    asked_above: bool = False

    @property
    def face(self) -> Face:
        face: Face = self.row.face
        return face

    @property
    def title(self) -> str:
        row = self.row
        names = [x.member or row.household.name for x in (row, *self.members)]
        whose = f" for {', '.join(names)}" if row.member or self.members else ""
        return (self.face.get("program") or row.program_name) + whose

    @property
    def question(self) -> str:
        asked = self.decision.question if self.decision else ""
        return asked.replace(self.face.get("background", ""), "", 1)

    @property
    def choices(self) -> list[str]:
        if self.answered_above or self.to_call or self.applying:
            return []
        own = self.decision.choices if self.decision else self.face.get("next_steps", [])
        return [ASK] * (ASK in own and not self.asked_above) + [x for x in own if x != ASK]

    @property
    def lane(self) -> str:
        return Lane.NEEDS_YOU if self.to_call else self.row.lane


@dataclass
class HouseholdCard:
    household: Household
    lines: list[Line]
    call: str = ""  # why one is due today
    contact: Contact | None = None  # today's latest
    papers: list[Proposal] = field(default_factory=list)  # unchecked, and on none of its lines

    @property
    def lane(self) -> str:
        own = {line.lane for line in self.lines} | ({Lane.NEEDS_YOU} if self.call else set())
        return next((key for key in (*morning.PRESSING, Lane.QUIET) if key in own), Lane.CLOSED)

    @property
    def lane_label(self) -> str:
        unsure = self.lane == Lane.QUIET and any(line.row.is_behind for line in self.lines)
        return "Not checked yet" if unsure else Lane(self.lane).label

    @property
    def busy(self) -> bool:
        return any(line.row.work_due for line in self.lines)

    @property
    def call_has_a_line(self) -> bool:
        return any(line.to_call for line in self.lines)


def load(
    ids: Sequence[int],
    today: date,
    *,
    everything: bool = False,
    also: Collection[int] = (),
    to_call: Collection[int] | None = None,
) -> list[HouseholdCard]:
    """In the order of `ids`. `also` names cases to show though nothing is due on them."""
    if not ids:
        return []
    homes = {home.pk: home for home in prepared.rows(card_rows.homes, ids=ids)}
    rows: dict[int, list[Enrollment]] = defaultdict(list)
    if to_call is None:
        to_call = set(prepared.rows(card_rows.to_call, today, ids=ids))
    for row in prepared.rows(card_rows.cases, ids=ids):
        row.household = homes[row.household_id]
        rows[row.household_id].append(row)
    lines = {pk: _lines(own, to_call) for pk, own in rows.items()}
    every = [line for own in lines.values() for line in own]
    _add_answers(every, today)
    _add_reach(every)
    called = [pk for pk, own in rows.items() if any(row.pk in to_call for row in own)]
    why, papers = calls.why_due(called, today) if called else {}, _unchecked(ids)
    latest = {x.household_id: x for x in prepared.rows(card_rows.contacts, today, ids=ids)}
    cards = []
    for pk in filter(homes.__contains__, ids):
        own = lines.get(pk, [])
        due = [line for line in own if _is_due(line, also)]
        card = HouseholdCard(homes[pk], own if everything or not due else due, why.get(pk, ""))
        card.contact = latest.get(pk)
        _arrange(card)
        on_lines = {line.face.get("letter_to_check") for line in card.lines}
        card.papers = [paper for paper in papers[pk] if paper.pk not in on_lines]
        cards.append(card)
    return cards


def _lines(rows: list[Enrollment], to_call: Collection[int]) -> list[Line]:
    return [
        Line(
            row,
            [other for other in rows if other.lead_id == row.pk],
            could_move_alone=could_move_alone(row, rows),
            to_call=any(x.pk in to_call for x in rows if row.pk in (x.pk, x.lead_id)),
        )
        for row in rows
        if row.lead_id is None
    ]


def _add_answers(lines: list[Line], today: date) -> None:
    by_row = {line.row.pk: line for line in lines}
    last = [pk for line in lines if (pk := line.face.get("last_answer"))]
    given = prepared.rows(card_rows.given, ids=last) if last else []
    found = {x.pk: x for x in (*prepared.rows(card_rows.live, ids=by_row), *given)}
    for _, decision in sorted(found.items()):
        if (line := by_row.get(decision.enrollment_id)) is None:
            continue
        if decision.state == Decision.State.OPEN:
            line.decision = decision
            continue
        line.applying = decision if decision.state == Decision.State.ANSWERED else None
        # An answer stays on its line for the day, or while the case waits on it.
        stays = timezone.localdate(decision.answered_at) == today or line.row.lane == Lane.WAITING
        unbidden = line.to_call and decision.by_permission  # beside Call, Undo would be a riddle
        line.undoable = decision if stays and not (decision.left_office or unbidden) else None


def _add_reach(lines: list[Line]) -> None:
    waiting = {x.row.pk: x for x in lines if x.row.lane == Lane.WAITING or x.row.coming_up}
    for pk, *chase in prepared.rows(card_rows.asks, ids=waiting) if waiting else []:
        waiting[pk].reach = calls.reach_tag(*chase)


def _unchecked(ids: Sequence[int]) -> dict[int, list[Proposal]]:
    found = defaultdict(list)
    for paper in prepared.rows(card_rows.papers, ids=ids):
        found[paper.document.household_id or 0].append(paper)
    return found


def _is_due(line: Line, also: Collection[int]) -> bool:
    row = line.row
    asked_for = any(x.pk in also for x in (row, *line.members))
    return bool(
        row.lane in AT_RISK or row.coming_up or row.alarm or line.undoable or asked_for
    ) or (line.to_call and not row.closed_on)


def _arrange(card: HouseholdCard) -> None:
    """Puts what needs her first, and asks each thing once."""
    order = (*morning.PRESSING, Lane.QUIET, Lane.CLOSED)
    for line in card.lines:
        asks = line.decision.kind if line.decision else ""
        if asks == "call_household":
            card.call = card.call or line.question
        free = not (asks or line.applying or line.row.closed_on)
        line.to_call = asks == "call_household" or (line.to_call and free and bool(card.call))
    card.lines.sort(
        key=lambda x: (
            order.index(x.lane),
            morning.rank(x.row.tier, x.row.act_by, x.row.drops_on, 0),
        )
    )
    alike: dict[object, list[Line]] = defaultdict(list)
    for line in card.lines:
        alike[_what_it_asks(line)].append(line)
    card.lines, asking = [], False
    for first, *rest in alike.values():
        first.alike = rest
        for line in rest:
            line.answered_above = True
        # One asking covers all that the household owes.
        owes = first.decision is not None and KINDS[first.decision.kind].household_owes
        first.asked_above = asking and owes
        asking = asking or owes or (first.applying is not None and first.applying.choice == ASK)
        card.lines += [first, *rest]


def _what_it_asks(line: Line) -> object:
    if line.to_call:
        return "call"
    asked = line.decision
    if asked is None or not (KINDS[asked.kind].household_owes or asked.kind in ABOUT_THE_HOME):
        return line.row.pk
    # A date that is typed once can serve several members, but not several programs.
    typed = any(CHOICES[choice].values for choice in asked.choices)
    return asked.kind, asked.question, tuple(asked.choices), typed and line.row.program
