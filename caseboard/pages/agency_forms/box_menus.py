"""The few menus that choose one box's content. Each depends on those before it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.http import QueryDict

from cases.packets.agency_forms import contents, facts, rows
from cases.packets.agency_forms.contents import Content
from cases.packets.agency_forms.option_words import answers_for
from cases.packets.form_facts import Field

_NUMBERS = {str(n): str(n) for n in range(1, contents.MOST_ROWS + 1)}
_OWNERS = {"0": "Anyone's", **{n: f"Person {n}'s" for n in _NUMBERS}}


@dataclass(frozen=True)
class Menu:
    name: str
    label: str
    options: Mapping[str, str]
    chosen: str


class BoxMenus:
    """`sent` has the content that the box `was`, and once its menus are open, what they say."""

    def __init__(self, box: Field, sent: QueryDict) -> None:
        self.shown: list[Menu] = []
        self._box, self._sent = box, sent
        was = contents.for_box(sent.get("was", ""), box)
        # A blank box starts on the row of the mapped one before it, which the page sends too.
        before = next((contents.read(sent.get(x, "")) for x in sent if x.startswith("box")), None)
        start = was or replace(before or Content(""), name="")
        content = self._fact(start)
        if content.name:
            content = self._how(content, was if was and was.whole == content else None)
        self.content = contents.for_box(str(content), box)

    def _fact(self, start: Content) -> Content:
        about = self._menu("about", "About", rows.SUBJECTS, start.about)
        row = self._menu("row", "Number", _NUMBERS, str(start.row)) if about in rows.NUMBERED else 0
        is_income = about in rows.INCOMES
        person = self._menu("person", "Whose", _OWNERS, str(start.person)) if is_income else 0
        every = facts.about(about).items()
        offered = {name: x.label for name, x in every if x.options or not self._box.is_tick}
        name = self._menu("name", "Answer", {"": "Leave blank", **offered}, start.name)
        return Content(name, about, int(row), int(person))

    def _how(self, content: Content, was: Content | None) -> Content:
        box = self._box
        if box.is_tick:
            guessed = answers_for(box.options, content.answers)
            if len(guessed) == 1 and not guessed[0]:
                guessed = (next(iter(content.answers)),)
            starts = was.ticks if was else guessed
            answers = content.answers | ({"": "Never"} if len(starts) > 1 else {})
            ticks = [
                self._menu(f"tick{at}-{content.name}", _ticking(box, at), answers, start)
                for at, start in enumerate(starts)
            ]
            return replace(content, ticks=tuple(ticks))
        ways = {"": "In words", **{f":{key}": x for key, x in content.parts.items()}}
        ways |= {f"={key}": f"A mark, for {x}" for key, x in content.answers.items()}
        ways = {key: x for key, x in ways.items() if contents.for_box(f"{content}{key}", box)}
        start = str(was).removeprefix(str(content)) if was else ""
        how = self._menu(f"how-{content.name}", "How", ways, start) if len(ways) > 1 else ""
        return contents.read(f"{content}{how}") or content

    def _menu(self, name: str, label: str, options: Mapping[str, str], start: str) -> str:
        said = self._sent.get(name, start)
        chosen = said if said in options else next(iter(options))
        self.shown.append(Menu(name, label, options, chosen))
        return chosen


def _ticking(box: Field, at: int) -> str:
    value, caption = box.options[at]
    return f"Tick “{caption or value}” for" if len(box.options) > 1 else "Tick it for"
