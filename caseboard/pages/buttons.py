"""How a card's choices are laid out. Which choices exist is the rules' business."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from caseboard.pages.addresses import address
from cases.decisions.members import OWN_OUTCOME
from cases.ledger import faces
from cases.office.board import Card
from cases.office.household_cards import Line
from cases.rules.kinds import CHOICES, EVERYONE, MEMBERS, Value, values_of

ALIKE = "decisions"  # the field that names the questions which one click answers
# Labels that lean on a question need more words in the menu, which has none.
IN_MENU = {
    "interview_scheduled": "Interview scheduled",
    "interview_missed": "Interview missed",
    "enter_date": "Correct the end date",
    "filed": "I filed the earlier packet",
    "never_arrived": "The filing never arrived",
    "shutoff_settled": "The shut-off is settled",
    "acted_on": "The agency acted on it",
}
Tick = tuple[str, str, str, bool]  # field, value, label, ticked


@dataclass(frozen=True)
class Button:
    choice: str
    label: str
    url: str
    values: tuple[Value, ...]
    for_everyone: bool = False
    usual_end: date | None = None  # a hint, never a default: the approval has the real date
    people: tuple[Tick, ...] = ()
    typed: Mapping[str, str] = field(default_factory=dict)
    alike: tuple[int, ...] = ()  # the decisions that it answers with no box to tick

    @property
    def has_form(self) -> bool:
        return bool(self.values or self.people)

    @property
    def fields(self) -> list[tuple[Value, str]]:
        return [(value, self.typed.get(value.key, "")) for value in self.values]


def _button(line: Line, choice: str, url: str, labels: Mapping[str, str]) -> Button:
    usual = line.face.get("usual_end") if faces.takes_an_end(choice) else None
    return Button(
        choice,
        labels.get(choice, CHOICES[choice].label),
        url,
        values_of(choice, line.row.program),
        bool(line.members) and choice in OWN_OUTCOME,
        date.fromisoformat(usual) if usual else None,
        _people(line, choice),
    )


def _people(line: Line, choice: str) -> tuple[Tick, ...]:
    """Each member has their own outcome, so a shared line asks whose it is."""
    asked_already = line.decision is not None and line.decision.kind == "who_moved"
    moved = choice == "moved_away" and line.could_move_alone and not asked_already
    if not (moved or (line.members and choice in OWN_OUTCOME)):
        return ()
    home = line.row.household
    rows = (line.row, *line.members)
    each = [(MEMBERS, str(row.pk), row.member or home.name, not moved) for row in rows]
    return (*each, *[(EVERYONE, "yes", "The whole household", False)] * moved)


def on_line(line: Line) -> list[Button]:
    if not (choices := line.choices):
        return []
    if line.decision is None:
        url = address("act", line.row.pk)
        return [_button(line, choice, url, IN_MENU) for choice in choices]
    url = address("answer", line.decision.pk)
    own = [_button(line, choice, url, {}) for choice in choices]
    if line.alike:
        return [_for_all(line, button) for button in own]
    # One click is enough; how, when and the confirmation number are under More.
    return [replace(x, values=()) if x.choice == "filed" else x for x in own]


def _for_all(line: Line, button: Button) -> Button:
    """An answer that changes a case's record may be true of only some, so she ticks them."""
    asked = {x.decision.pk: x.title for x in (line, *line.alike) if x.decision}
    button = replace(button, url=address("answer_alike", line.row.pk), people=())
    if button.choice in (*OWN_OUTCOME, "filed_themselves"):
        return replace(button, people=tuple((ALIKE, str(x), asked[x], True) for x in asked))
    return replace(button, alike=tuple(asked))


def _alone(card: Card) -> Line:
    line = Line(card.row, card.members, card.decision, could_move_alone=card.could_move_alone)
    card.row.face = faces.of(card.case) | {"usual_end": faces.usual_end(card.case)}
    return line


def lay_out(card: Card) -> tuple[list[Button], list[Button]]:
    """The buttons of a line that this case has to itself, and those under More."""
    line, acting = _alone(card), address("act", card.row.pk)
    shown = on_line(line)
    labels = IN_MENU | ({} if card.case.verdict.period.denial else {"reapply": "They are applying"})
    menu = [_button(line, x, acting, labels) for x in card.menu if x not in line.choices]
    if filed := next((x for x in shown if x.choice == "filed"), None):
        menu.insert(0, _button(line, "filed", filed.url, {"filed": "Filed, with details"}))
    return shown, menu


def under_more(card: Card, line: Line | None) -> list[Button]:
    """The menu, and this case's own answers where its line has none or gives them for several."""
    shown, menu = lay_out(card)
    in_sight = line.choices if line and not line.alike else []
    return [*(button for button in shown if button.choice not in in_sight), *menu]


def again(offered: list[Button], choice: str, typed: Mapping[str, str]) -> Button | None:
    """The same choice with what was typed beside it, if it is still offered."""
    same = [button for button in offered if button.choice == choice]
    if not (button := max(same, key=lambda button: len(button.values), default=None)):
        return None
    ticked = {(key, value) for key, values in typed.items() for value in values.split(",")}
    people = tuple(
        (key, value, name, (key, value) in ticked) for key, value, name, _ in button.people
    )
    return replace(button, typed=typed, people=people)
