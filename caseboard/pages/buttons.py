"""How a card's choices are laid out. Which choices exist is the rules' business."""

from dataclasses import dataclass
from datetime import date

from django.urls import reverse

from cases.decisions.applying import OWN_OUTCOME
from cases.office.board import Card
from cases.rules.deadlines import next_end
from cases.rules.kinds import CHOICES, Value

# With no open question, these come out of the menu: they are what happens next.
LIKELY = (
    ("hearing_won", "hearing_lost"),
    ("shutoff_settled",),
    ("renewed", "denied"),
    ("ask_about_letter",),
)
# Labels that lean on a question need more words in the menu, which has none.
IN_MENU = {
    "interview_scheduled": "Interview scheduled",
    "interview_missed": "Interview missed",
    "enter_date": "Correct the end date",
    "filed": "I filed the earlier packet",
}


@dataclass(frozen=True)
class Button:
    choice: str
    label: str
    url: str
    values: tuple[Value, ...]
    for_everyone: bool = False
    usual_end: date | None = None  # a hint, never a default: the approval has the real date


def _button(card: Card, choice: str, url: str, label: str | None = None) -> Button:
    spec, facts, usual = CHOICES[choice], card.case.facts, None
    if spec.stores == "renewal":
        usual = next_end(
            facts.program, facts.ends, card.case.today, facts.pack, facts.expansion_adult
        )
    return Button(
        choice,
        label or spec.label,
        url,
        spec.values,
        bool(card.members) and choice in OWN_OUTCOME,
        usual,
    )


def _likely(card: Card, offered: set[str]) -> tuple[str, ...]:
    if card.row.unchecked:
        return ("filed_themselves", "resume")
    return next((choices for choices in LIKELY if choices[0] in offered), ())


def lay_out(card: Card) -> tuple[list[Button], list[Button]]:
    """The buttons in sight, and those under More."""
    acting = reverse("act", args=[card.row.pk])
    offered = card.menu
    menu = [_button(card, choice, acting, IN_MENU.get(choice)) for choice in offered]
    if card.decision is None:
        likely = _likely(card, set(offered))
        return [b for b in menu if b.choice in likely], [b for b in menu if b.choice not in likely]
    url = reverse("answer", args=[card.decision.pk])
    shown = []
    for choice in card.decision.choices:
        button = _button(card, choice, url)
        if choice == "filed":
            # One click is enough; how, when and the confirmation number are there if wanted.
            menu.insert(0, Button(choice, "Filed, with details", url, button.values))
            button = Button(choice, button.label, url, ())
        shown.append(button)
    return shown, menu
