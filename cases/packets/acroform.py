"""Lists the boxes of an agency's fillable PDF, and fills them in for the household to sign."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace

import pypdfium2 as pdfium
from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import (
    DecodedStreamObject,
    DictionaryObject,
    NameObject,
    RectangleObject,
    TextStringObject,
)

from cases.lib.pdf import fields
from cases.lib.pdf.fields import Rect, as_text, entry, inherited
from cases.lib.pdf.pdfium_lock import PDFIUM
from cases.lib.pdf.pen import Pen
from cases.lib.refusal import Refusal
from cases.packets.form_facts import (
    FACTS,
    Field,
    is_attestation,
    is_fillable,
    is_signature,
    suggest,
)

__all__ = ["FACTS", "Field", "fill", "is_attestation", "list_fields", "suggest"]

Words = list[tuple[Rect, str]]


def list_fields(pdf: bytes) -> list[Field]:
    """Each field of a prepared PDF once, in reading order. Empty if it is not fillable."""
    found: dict[str, Field] = {}
    for number, page in enumerate(PdfReader(io.BytesIO(pdf)).pages, 1):
        widgets = list(_widgets(page))
        words = _printed_words(pdf, number - 1) if widgets else []
        boxes = [_describe(name, widget, number, words) for name, widget in widgets]
        signatures = [box.rect for box in boxes if is_signature(box)]
        signatures += [rect for rect, text in words if "signature" in text.lower()]
        for box in sorted(boxes, key=lambda box: (-round(box.rect[1] / 8), box.rect[0])):
            beside = any(abs(rect[1] - box.rect[1]) < 20 for rect in signatures)
            found.setdefault(box.name, replace(box, beside_signature=beside))
    return list(found.values())


def fill(pdf: bytes, values: Mapping[str, str], boxes: Sequence[Field] = ()) -> bytes:
    """Put values in text and choice fields, by field name. Attestations are left blank.

    `boxes` saves listing the form's fields again.
    """
    known = {field.name: field for field in boxes or list_fields(pdf)}
    if unknown := sorted(set(values) - set(known)):
        raise Refusal(f"This form has no box named {unknown[0]}. Map its boxes again.")
    wanted = {name: value for name, value in values.items() if value and is_fillable(known[name])}
    writer = PdfWriter(clone_from=io.BytesIO(pdf))
    answers = [
        (widget, wanted[name])
        for page in writer.pages
        for name, widget in _widgets(page)
        if name in wanted
    ]
    for (widget, value), drawn in zip(answers, _draw(answers), strict=True):
        owner = next(node for node in fields.lineage(widget) if "/T" in node)
        owner[NameObject("/V")] = TextStringObject(value)
        _set_look(writer, widget, drawn)
    # Each of these has a viewer redraw the values in the form's Latin font, or reject the change.
    form = entry(writer.root_object, "/AcroForm", {})
    form.pop("/NeedAppearances", None)
    form.pop("/XFA", None)
    writer.root_object.pop("/Perms", None)
    filled = io.BytesIO()
    writer.write(filled)
    return filled.getvalue()


def _widgets(page: PageObject) -> Iterator[tuple[str, DictionaryObject]]:
    for widget in fields.annotations(page):
        names = [as_text(node["/T"]) for node in fields.lineage(widget) if "/T" in node]
        fixed = int(inherited(widget, "/Ff", 0)) & (fields.READ_ONLY | fields.PUSH_BUTTON)
        if names and entry(widget, "/Subtype") == "/Widget" and not fixed:
            yield ".".join(reversed(names)), widget


def _describe(name: str, widget: DictionaryObject, page: int, words: Words) -> Field:
    button = "radio" if int(inherited(widget, "/Ff", 0)) & fields.RADIO else "checkbox"
    kinds = {"/Btn": button, "/Ch": "choice", "/Sig": "signature"}
    kind = kinds.get(inherited(widget, "/FT"), "text")
    rect = fields.rect(widget["/Rect"])
    label = " ".join(as_text(inherited(widget, "/TU")).split())
    if not label or label.startswith("undefined"):  # Acrobat's word for a label it could not find
        label = _nearest(rect, words, is_button=kind == button)
    value = as_text(inherited(widget, "/V")).strip() if kind == "text" else ""
    return Field(name, label or name, kind, page, rect, value=value)


def _printed_words(pdf: bytes, index: int) -> Words:
    """The page's text, as phrases with their rectangles."""
    phrases: list[Rect] = []
    with PDFIUM, closing(pdfium.PdfDocument(pdf)) as document:
        text = document[index].get_textpage()
        for number in range(text.count_rects()):
            rect = text.get_rect(number)
            last = phrases[-1] if phrases else None
            if last and -2 < rect[0] - last[2] < 5 and abs(rect[1] - last[1]) < 5:
                phrases[-1] = (last[0], min(last[1], rect[1]), rect[2], max(last[3], rect[3]))
            else:
                phrases.append(rect)
        found = [(rect, " ".join(text.get_text_bounded(*rect).split())) for rect in phrases]
    return [(rect, said.strip("_: ")) for rect, said in found if sum(map(str.isalpha, said)) > 1]


def _nearest(box: Rect, words: Words, is_button: bool) -> str:
    """The closest phrase on the box's line, or starting above, below or inside it."""
    candidates = []
    for (left, bottom, right, top), text in words:
        on_its_line = box[1] < (bottom + top) / 2 < box[3]
        if on_its_line and right <= box[0] + 3:
            candidates.append(((box[0] - right) / 8 + (10 if is_button else 0), text))
        elif on_its_line and is_button and left >= box[2] - 3:
            candidates.append(((left - box[2]) / 8, text))
        elif box[0] - 12 < left < box[2]:
            apart = max(bottom - box[3], box[1] - top, 0)
            candidates.append((apart + abs(left - box[0]) / 8 + (10 if is_button else 2), text))
    distance, text = min(candidates, default=(0, ""))
    return text if distance < 25 else ""


def _draw(boxes: Sequence[tuple[DictionaryObject, str]]) -> list[PageObject]:
    """A page for each box, with its value at the origin."""
    if not boxes:
        return []
    pen = Pen("")
    for widget, value in boxes:
        if entry(entry(widget, "/MK"), "/BC"):  # the box's border is part of the look we replace
            left, bottom, right, top = fields.rect(widget["/Rect"])
            pen.canvas.rect(0, 0, right - left, top - bottom)
        fields.draw_value(pen, widget, value)
        pen.canvas.showPage()
    return list(PdfReader(io.BytesIO(pen.finish())).pages)


def _set_look(writer: PdfWriter, widget: DictionaryObject, drawn: PageObject) -> None:
    left, bottom, right, top = fields.rect(widget["/Rect"])
    look = DecodedStreamObject()
    look.set_data(entry(drawn, "/Contents").get_data())
    look[NameObject("/Subtype")] = NameObject("/Form")
    look[NameObject("/BBox")] = RectangleObject((0, 0, right - left, top - bottom))
    look[NameObject("/Resources")] = drawn["/Resources"].clone(writer)
    widget[NameObject("/AP")] = DictionaryObject({NameObject("/N"): writer._add_object(look)})
