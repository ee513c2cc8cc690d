"""Finds the boxes of an agency's fillable PDF, with the words that go with each."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

import pypdfium2 as pdfium
from pypdf import PageObject, PdfReader
from pypdf.generic import DictionaryObject

from cases.lib.pdf import fields
from cases.lib.pdf.captions import Captions
from cases.lib.pdf.fields import Rect, as_text, entry, inherited
from cases.lib.pdf.pdfium_lock import PDFIUM
from cases.packets.form_facts import Field, is_signature, words_of

Widgets = Sequence[DictionaryObject]
_LONGEST_LEAD = 600
_ROW_NUMBER = re.compile(r"\b(\d+|first|second|third|\w+th)(?= member| person|$)|\d+")


def list_fields(pdf: bytes) -> list[Field]:
    """Each field of a prepared PDF once, in reading order. Empty if it is not fillable."""
    found: dict[str, Field] = {}
    for number, page in enumerate(PdfReader(io.BytesIO(pdf)).pages, 1):
        for box in _on_page(pdf, number, page):
            first = found.setdefault(box.name, box)
            rooms = [x.room for x in (first, box) if x.room]
            options = dict(first.options) | dict(box.options) | dict(first.options)
            found[box.name] = replace(
                first, room=min(rooms, default=None), options=tuple(options.items())
            )
    return list(found.values())


def widgets(page: PageObject) -> Iterator[tuple[str, DictionaryObject]]:
    """The places on the page that take an answer, each with its field's name."""
    for widget in fields.annotations(page):
        names = [as_text(node["/T"]) for node in fields.lineage(widget) if "/T" in node]
        fixed = int(inherited(widget, "/Ff", 0)) & (fields.READ_ONLY | fields.PUSH_BUTTON)
        if names and entry(widget, "/Subtype") == "/Widget" and not fixed:
            yield ".".join(reversed(names)), widget


def _on_page(pdf: bytes, number: int, page: PageObject) -> list[Field]:
    placed: dict[str, list[DictionaryObject]] = defaultdict(list)
    lines = _lines(list(widgets(page)))
    for name, widget in (x for line in lines for x in line):
        placed[name].append(widget)
    if not placed:
        return []
    boxes: list[Field] = []
    with PDFIUM, closing(pdfium.PdfDocument(pdf)) as document:
        captions = Captions(document[number - 1], [_rect(x) for line in lines for _, x in line])
        leads = {line[0][0]: captions.lead(_rect(line[0][1])) for line in reversed(lines)}
        for name, own in placed.items():
            box = Field(name, _tooltip(own[0]), _kind(own[0]), number, _rect(own[0]))
            box = (_tick if box.is_tick else _text)(box, own, captions, boxes)
            lead = leads.get(name, "")[:_LONGEST_LEAD]
            boxes.append(replace(box, label=box.label or name, lead=lead))
    signatures = [box.rect for box in boxes if is_signature(box)]
    signatures += [rect for rect, text in captions.phrases if "signature" in text.lower()]
    return [
        replace(box, beside_signature=any(abs(rect[1] - box.rect[1]) < 20 for rect in signatures))
        for box in boxes
    ]


def _lines(named: list[tuple[str, DictionaryObject]]) -> list[list[tuple[str, DictionaryObject]]]:
    """From the top down and left to right, though the boxes of a line are seldom quite level."""
    lines: dict[float, list[tuple[str, DictionaryObject]]] = {}
    level = float("inf")
    for item in sorted(named, key=lambda x: -_middle(x[1])):
        if level - _middle(item[1]) > 6:
            level = _middle(item[1])
        lines.setdefault(level, []).append(item)
    return [sorted(line, key=lambda x: _rect(x[1])[0]) for line in lines.values()]


def _text(box: Field, own: Widgets, captions: Captions, earlier: Sequence[Field]) -> Field:
    hints = [word for word in words_of(box.name).split() if len(word) > 2]
    twin = next((x for x in reversed(earlier) if _repeats(x, box, captions)), None)
    left, bottom, right, top = box.rect
    is_cell = right - left < 24 and top - bottom < 24
    under = captions.within((left + 3, bottom + 5, right - 3, top - 5)) if is_cell else ""
    is_circled = any(map(str.isalpha, under))
    if is_circled:
        printed = captions.within((left - 1, bottom + 5, right + 1, top - 5))
    else:
        printed = twin.label if twin else captions.nearest(box.rect, hints)
    return replace(
        box,
        label=box.label or printed,
        value=as_text(inherited(own[0], "/V")).strip() if box.type == "text" else "",
        options=tuple(fields.choices(own[0])),
        max_length=int(inherited(own[0], "/MaxLen", 0)),
        room=min(map(fields.room, own)),
        covers_print=is_circled,
    )


def _repeats(first: Field, box: Field, captions: Captions) -> bool:
    """The box goes on with the first's column, or its run of cells, and so shares its caption."""
    a, b = first.rect, box.rect
    if (
        first.type != box.type
        or abs((a[2] - a[0]) - (b[2] - b[0])) > 3
        or first.label == first.name
    ):
        return False
    if abs(a[1] - b[1]) < 3:
        printed = captions.within((a[0] + 2, b[1] + 3, b[2] - 2, b[3] - 3))
        return b[2] - b[0] < 20 and 0 < b[0] - a[0] < 50 and not re.search(r"\w", printed)
    if abs(a[0] - b[0]) > 3:
        return False
    stem, own = (_ROW_NUMBER.sub("", words_of(x.name)).split() for x in (first, box))
    if stem == own and len(stem) > 1:
        return True
    printed = captions.within((0, b[1] + 2, b[2], a[1]))
    return a[1] - b[3] < 10 and not re.search(r"[^\W\d]{2}", printed)


def _tick(box: Field, own: Widgets, captions: Captions, earlier: Sequence[Field]) -> Field:
    states = {fields.on_state(x): _rect(x) for x in reversed(own)}
    states = {x: states[x] for x in dict.fromkeys(map(fields.on_state, own))}
    printed = captions.beside(list(states.values()))
    question = captions.question(box.rect)
    for last in earlier[-1:]:
        if last.is_tick and question and question in dict(last.options).values():
            question = last.question  # one more answer to the same question
    held = (str(entry(x, "/AS", inherited(x, "/V", "")))[1:] for x in own)
    return replace(
        box,
        label=box.label or (question if len(states) > 1 else printed[0]),
        value=next((state for state in held if state in states), ""),
        options=tuple(zip(states, printed, strict=True)),
        question=question,
    )


def _kind(widget: DictionaryObject) -> str:
    button = "radio" if int(inherited(widget, "/Ff", 0)) & fields.RADIO else "checkbox"
    kinds = {"/Btn": button, "/Ch": "choice", "/Sig": "signature"}
    return kinds.get(inherited(widget, "/FT"), "text")


def _tooltip(widget: DictionaryObject) -> str:
    said = " ".join(as_text(inherited(widget, "/TU")).split())
    return "" if said.startswith("undefined") else said  # Acrobat's word for a label not found


def _rect(widget: DictionaryObject) -> Rect:
    return fields.rect(widget["/Rect"])


def _middle(widget: DictionaryObject) -> float:
    return sum(_rect(widget)[1::2]) / 2
