"""A household's answers, put into a mapping's boxes. What finds no room goes to an extra page."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from cases.lib.aliases import plain
from cases.lib.pdf.fields import is_legible
from cases.packets.acroform import MARK, OFF
from cases.packets.agency_forms import contents, rows
from cases.packets.agency_forms.contents import OTHER, SPREAD, Content
from cases.packets.agency_forms.facts import Value, chosen
from cases.packets.agency_forms.option_words import answer_for
from cases.packets.agency_forms.rows import Row
from cases.packets.agency_forms.spelling import spellings
from cases.packets.form_facts import Field

_SEE_EXTRA_PAGE = ("See extra page", "*")
Placed = Sequence[tuple[Field, Content]]


@dataclass(frozen=True)
class Leftover:
    """An answer that its box could not take."""

    box: Field
    content: Content
    row: Row


@dataclass
class Filling:
    values: dict[str, str] = field(default_factory=dict)  # by box name, for `acroform.fill`
    people: list[Row] = field(default_factory=list)
    incomes: list[Row] = field(default_factory=list)
    costs: list[Row] = field(default_factory=list)
    leftovers: list[Leftover] = field(default_factory=list)

    @property
    def needs_extra_page(self) -> bool:
        return any((self.people, self.incomes, self.costs, self.leftovers))


def fill(boxes: Sequence[Field], mapping: Mapping[str, str], home: Row) -> Filling:
    by_fact: dict[Content, list[tuple[Field, Content]]] = defaultdict(list)
    for box, content in contents.usable(boxes, mapping):
        by_fact[content.whole].append((box, content))
    filling, shown = Filling(), []
    for whole, placed in by_fact.items():
        row = rows.find(home, whole.about, whole.row, whole.person)
        values, unplaced = _place(placed, whole.fact.read(row) if row else None)
        filling.values |= values
        if row:
            filling.leftovers += [Leftover(box, whole, row) for box in unplaced[:1]]
        if row and (not row.pay or whole.fact.type == "money"):  # an income needs its amount
            shown.append(row)
    # A form that has no table for something does not ask for it.
    tables = {x.about for x in by_fact if (x.about, x.row) != (rows.PERSON, 1)}
    if rows.PERSON in tables:
        filling.people = [x for x in rows.people(home)[1:] if x not in shown]
    if not tables.isdisjoint(rows.INCOMES):
        filling.incomes = [x for x in rows.incomes(home) if x not in shown]
    # Costs raise SNAP, so a form that lists the household gets them even if it has no box.
    if rows.COST in tables or (home.program == "snap" and rows.PERSON in tables):
        own_box = {x.name for x in by_fact if x.about == rows.HOUSEHOLD}
        filling.costs = [x for x in rows.costs(home) if x not in shown and x.cost not in own_box]
    return filling


def _place(placed: Placed, value: Value) -> tuple[dict[str, str], list[Field]]:
    """The values for all the boxes of one fact, and those boxes that could not take theirs."""
    offered = {tick for _, content in placed for tick in content.ticks} - {OTHER}
    answers = {x if x in offered else OTHER for x in chosen(value)}
    # A choice that the blank has already made is not the household's answer.
    values = {box.name: OFF for box, _ in placed if box.options}
    unplaced = []
    for (_, content), group in groupby(placed, key=lambda x: (x[0].page, x[1])):
        boxes = [box for box, _ in group]
        ways = spellings(content.fact, value, content.part)
        if content.ticks:
            values |= {box.name: _tick(box, content, answers) for box in boxes}
        elif content.part == OTHER and OTHER not in answers:
            continue
        elif ways and content.part == SPREAD:
            values |= (spread := _spread(boxes, ways))
            unplaced += [] if spread else boxes
        elif ways:
            for box in boxes:
                written = _choose(box, content, value, ways) if box.options else _write(box, ways)
                values[box.name] = written or (OFF if box.options else _write(box, _SEE_EXTRA_PAGE))
                unplaced += [] if written else [box]
    # An amount would mislead without how often it is paid.
    if placed[0][1].name == "frequency" and OTHER in answers and all(x.ticks for _, x in placed):
        unplaced.append(placed[0][0])
    return values, unplaced


def _tick(box: Field, content: Content, answers: Collection[str]) -> str:
    ticked = [at for at, tick in enumerate(content.ticks) if tick in answers]
    if not box.is_tick:
        return MARK if ticked else ""
    return box.options[ticked[0]][0] if ticked else OFF


def _write(box: Field, ways: Sequence[str]) -> str:
    if box.max_length:
        return next((x for x in ways if len(x) <= box.max_length and _is_legible(box, x)), "")
    # Bare digits are for cells: in an open box, 03091988 is hard to read as a date.
    readable = sorted(ways, key=lambda x: x.isdigit() and not ways[0].isdigit())
    return next((x for x in readable if _is_legible(box, x)), "")


def _is_legible(box: Field, text: str) -> bool:
    return box.room is None or is_legible(text, *box.room)


def _choose(box: Field, content: Content, value: Value, ways: Sequence[str]) -> str:
    """The stored value of the option that says it."""
    said = {plain(way) for way in ways}
    wanted = chosen(value) if content.fact.options else ()
    matches = [x for x, label in box.options if plain(label) in said]
    matches += [x for x, label in box.options if (answer_for(label, content.answers),) == wanted]
    matches += [x for x, _ in box.options if plain(x) in said and not x.isdigit()]
    return next(iter(matches), "")


def _spread(boxes: Sequence[Field], ways: Sequence[str]) -> dict[str, str]:
    """A character to a box, or as many as its limit. The form prints its own dashes."""
    sizes = [box.max_length or 1 for box in boxes]
    bare = (x if re.search(r"[^\d\s()/-]", x) else re.sub(r"\D", "", x) for x in ways)
    text = next((x for x in bare if len(x) <= sum(sizes)), "")
    starts = (sum(sizes[:at]) for at in range(len(sizes)))
    pieces = zip(boxes, starts, sizes, strict=True)
    return {box.name: text[start : start + size] for box, start, size in pieces if text}
