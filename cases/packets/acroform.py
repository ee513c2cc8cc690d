"""Fills in the boxes of an agency's fillable PDF, for the household to sign."""

import io
from collections import defaultdict
from collections.abc import Mapping, Sequence

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import (
    DecodedStreamObject,
    DictionaryObject,
    NameObject,
    NumberObject,
    RectangleObject,
    StreamObject,
    TextStringObject,
)

from cases.lib.pdf import fields
from cases.lib.pdf.fields import entry
from cases.lib.pdf.pen import Pen
from cases.lib.refusal import Refusal
from cases.packets.form_boxes import list_fields, widgets
from cases.packets.form_facts import FACTS, Field, is_attestation, is_mappable, suggest

__all__ = ["FACTS", "MARK", "OFF", "Field", "fill", "is_attestation", "list_fields", "suggest"]

MARK = "X"  # a tick, in a text box
OFF = "Off"  # clears a tick box or a drop-down

# A place on a page, and what to draw there. None: a ring round what is printed.
Drawing = tuple[DictionaryObject, str | None]


def fill(
    pdf: bytes, values: Mapping[str, str], boxes: Sequence[Field] = (), appended: bytes = b""
) -> bytes:
    """Put values in fields, by name. A tick box or a drop-down takes an option's stored value.

    Attestations and Social Security numbers are left blank. `boxes` saves listing the form's
    fields again, and the pages of `appended` follow the form's.
    """
    known = {field.name: field for field in boxes or list_fields(pdf)}
    if unknown := sorted(set(values) - set(known)):
        raise Refusal(f"This form has no box named {unknown[0]}. Map its boxes again.")
    writer = PdfWriter(clone_from=io.BytesIO(pdf))
    places: dict[str, list[DictionaryObject]] = defaultdict(list)
    for name, widget in (x for page in writer.pages for x in widgets(page)):
        if values.get(name) and is_mappable(known[name]):
            places[name].append(widget)
    drawings = [x for name, own in places.items() for x in _store(known[name], own, values[name])]
    for (widget, _), drawn in zip(drawings, _draw(drawings), strict=True):
        _set_look(writer, widget, drawn)
    # Each of these has a viewer redraw the values in the form's Latin font, or reject the change.
    form = entry(writer.root_object, "/AcroForm", {})
    form.pop("/NeedAppearances", None)
    form.pop("/XFA", None)
    writer.root_object.pop("/Perms", None)
    for page in PdfReader(io.BytesIO(appended)).pages if appended else ():
        writer.add_page(page)
    filled = io.BytesIO()
    writer.write(filled)
    return filled.getvalue()


def _store(box: Field, own: Sequence[DictionaryObject], value: str) -> list[Drawing]:
    """Sets a field's value, and returns the places that have no look for it yet."""
    if box.is_tick and value not in (OFF, *dict(box.options)):
        return []
    if value != OFF:
        _make_printable(own)
    elif box.type == "choice":
        value = ""
    for widget in own:
        owner = next(node for node in fields.lineage(widget) if "/T" in node)
        owner[NameObject("/V")] = (
            NameObject(f"/{value}") if box.is_tick else TextStringObject(value)
        )
        owner.pop("/I", None)  # the position of a list's earlier choice
    if not box.is_tick:
        is_ring = box.covers_print and value == MARK
        return [(widget, None if is_ring else fields.shown(widget, value)) for widget in own]
    for widget in own:
        state = value if fields.on_state(widget) == value else OFF
        widget[NameObject("/AS")] = NameObject(f"/{state}")
    ticked = (widget for widget in own if fields.on_state(widget) == value)
    return [(widget, MARK) for widget in ticked if not _has_look(widget)]


def _has_look(tick: DictionaryObject) -> bool:
    look = entry(entry(entry(tick, "/AP"), "/N"), str(tick["/AS"]))
    return isinstance(look, StreamObject) and bool(look.get_data().strip())


def _make_printable(own: Sequence[DictionaryObject]) -> None:
    """An answer must reach the paper, even in a box that the form's scripts would have revealed."""
    flags = [int(entry(widget, "/F", 0)) for widget in own]
    kept = ~fields.HIDDEN if all(x & fields.HIDDEN for x in flags) else ~0
    for widget, were in zip(own, flags, strict=True):
        widget[NameObject("/F")] = NumberObject(were & kept | fields.PRINT)


def _draw(drawings: Sequence[Drawing]) -> list[PageObject]:
    """A page for each place, with its value at the origin."""
    if not drawings:
        return []
    pen = Pen("")
    for widget, text in drawings:
        left, bottom, right, top = fields.rect(widget["/Rect"])
        if entry(entry(widget, "/MK"), "/BC"):  # the box's border is part of the look we replace
            pen.canvas.rect(0, 0, right - left, top - bottom)
        if text is None:
            pen.canvas.ellipse(0.6, 0.6, right - left - 0.6, top - bottom - 0.6)
        else:
            fields.draw_value(pen, widget, text)
        pen.canvas.showPage()
    return list(PdfReader(io.BytesIO(pen.finish())).pages)


def _set_look(writer: PdfWriter, widget: DictionaryObject, drawn: PageObject) -> None:
    left, bottom, right, top = fields.rect(widget["/Rect"])
    look = DecodedStreamObject()
    look.set_data(entry(drawn, "/Contents").get_data())
    look[NameObject("/Subtype")] = NameObject("/Form")
    look[NameObject("/BBox")] = RectangleObject((0, 0, right - left, top - bottom))
    look[NameObject("/Resources")] = drawn["/Resources"].clone(writer)
    added = writer._add_object(look)
    is_tick = fields.inherited(widget, "/FT") == "/Btn"
    normal = DictionaryObject({widget["/AS"]: added}) if is_tick else added
    widget[NameObject("/AP")] = DictionaryObject({NameObject("/N"): normal})
