"""Copies a PDF's pages into a pen as drawings: text and images as they were, forms flattened.

Only what a page shows or prints is copied. Scripts, attachments and links stay behind.
"""

import io
from typing import Any

from pypdf import PageObject, PdfReader, Transformation
from pypdf.generic import DictionaryObject, IndirectObject, StreamObject

from cases.lib.pdf import fields
from cases.lib.pdf.fields import Rect, entry, inherited
from cases.lib.pdf.pen import Pen, Slot, deflated, stream
from cases.lib.pdf.photos import Quality, shrink

# These lead back to the page tree or to an editor's private data, and draw nothing.
_LEFT_OUT = {"/Parent", "/P", "/Metadata", "/PieceInfo", "/StructParent", "/StructParents"}


class Source:
    """One PDF being copied. What its pages share, such as fonts, is copied once."""

    def __init__(self, pen: Pen, data: bytes, quality: Quality | None = None) -> None:
        self._reader = PdfReader(io.BytesIO(data))
        self.pages = list(self._reader.pages)
        self._pen = pen
        self._quality = quality
        self._slots: dict[int, Slot] = {}
        self._waiting: list[tuple[Slot, Any]] = []

    def size(self, index: int) -> tuple[float, float]:
        """The page's width and height as a viewer shows it."""
        return self._upright(self.pages[index])[1:]

    def draw(self, index: int) -> None:
        """Draw the page upright with its corner at the origin. The caller restores the state."""
        page, canvas = self.pages[index], self._pen.canvas
        matrix, across, down = self._upright(page)
        canvas.addLiteral(f"0 0 {across:.3f} {down:.3f} re W n")
        canvas.addLiteral(" ".join(f"{number:.3f}" for number in matrix) + " cm")
        self._pen.place(self._form(page))
        for annotation in fields.annotations(page):
            if _is_seen(annotation):
                self._flatten(annotation)
        self._copy_waiting()

    def layers(self) -> tuple[list[bytes], list[bytes]]:
        """Every optional layer, and those that a viewer hides."""
        properties = entry(self._reader.root_object, "/OCProperties")
        every = [self._write(layer) for layer in entry(properties, "/OCGs", [])]
        hidden = [self._write(layer) for layer in entry(entry(properties, "/D"), "/OFF", [])]
        self._copy_waiting()
        return every, hidden

    def _upright(self, page: PageObject) -> tuple[tuple[float, ...], float, float]:
        return fields.upright(visible_box(page), int(entry(page, "/Rotate", 0)))

    def _form(self, page: PageObject) -> Slot:
        head = b"/Type/XObject/Subtype/Form/BBox[%.3f %.3f %.3f %.3f]" % visible_box(page)
        head += b"/Resources " + self._write(page.get("/Resources", DictionaryObject()))
        head += self._entries(page, {"/Group"})
        contents = entry(page, "/Contents", [])
        if isinstance(contents, StreamObject):
            head += self._entries(contents, {"/Filter", "/DecodeParms"})
            return self._pen.add(stream(head, contents._data))
        joined = b"\n".join(part.get_object().get_data() for part in contents)
        return self._pen.add(deflated(head, joined))

    def _flatten(self, annotation: DictionaryObject) -> None:
        kind = entry(annotation, "/Subtype")
        if kind in ("/Link", "/Popup"):
            return
        box = fields.rect(annotation["/Rect"])
        look = entry(entry(annotation, "/AP"), "/N")
        value = fields.as_text(inherited(annotation, "/V"))
        state = str(entry(annotation, "/AS", value or "/Off"))
        if not isinstance(look, StreamObject):
            look = entry(look, state)
        field_type = inherited(annotation, "/FT")
        text = ""
        if field_type in ("/Tx", "/Ch"):
            # Many programs store a value and leave the drawing of it to the viewer.
            redraw = entry(entry(self._reader.root_object, "/AcroForm"), "/NeedAppearances")
            is_drawn = look is not None and not getattr(redraw, "value", False)
            text = "" if is_drawn else fields.shown(annotation, value)
        elif look is None and field_type == "/Btn":
            text = "X" if state != "/Off" and entry(annotation, "/AP") is None else ""
        elif look is None and kind == "/FreeText":
            text = fields.as_text(entry(annotation, "/Contents"))
        if text:
            self._pen.canvas.saveState()
            self._pen.canvas.translate(*box[:2])
            fields.draw_value(self._pen, annotation, text)
            self._pen.canvas.restoreState()
        elif isinstance(look, StreamObject) and "/BBox" in look:
            self._place_look(look, box)
        elif kind == "/Ink":
            for stroke in entry(annotation, "/InkList", []):
                numbers = [float(number) for number in stroke.get_object()]
                points = [
                    f"{x:.2f} {y:.2f}" for x, y in zip(numbers[::2], numbers[1::2], strict=False)
                ]
                if points:
                    self._pen.canvas.addLiteral(f"0 G 1 w {points[0]} m {' l '.join(points)} l S")

    def _place_look(self, look: StreamObject, box: Rect) -> None:
        """Fit an annotation's appearance to its rectangle (ISO 32000-1, 12.5.5)."""
        left, bottom, right, top = fields.rect(look["/BBox"])
        own = Transformation(tuple(map(float, entry(look, "/Matrix", (1, 0, 0, 1, 0, 0)))))  # type: ignore[arg-type]
        corners = [own.apply_on((x, y)) for x in (left, right) for y in (bottom, top)]
        xs, ys = zip(*corners, strict=True)
        if max(xs) == min(xs) or max(ys) == min(ys):
            return
        wide = (box[2] - box[0]) / (max(xs) - min(xs))
        tall = (box[3] - box[1]) / (max(ys) - min(ys))
        head = b"/Subtype/Form" + self._entries(look, set(look) - {"/Subtype"})
        matrix = (wide, 0, 0, tall, box[0] - min(xs) * wide, box[1] - min(ys) * tall)
        self._pen.place(self._pen.add(stream(head, look._data)), matrix)

    def _copy_waiting(self) -> None:
        while self._waiting:
            slot, item = self._waiting.pop()
            slot.body = self._stream(item) if isinstance(item, StreamObject) else self._write(item)

    def _stream(self, item: StreamObject) -> bytes:
        is_photo = entry(item, "/Filter") in ("/DCTDecode", ["/DCTDecode"])
        is_plain = not {"/Mask", "/DecodeParms"} & set(item)
        if self._quality and is_photo and is_plain and (photo := shrink(item._data, self._quality)):
            head = self._entries(item, set(item) - {"/Width", "/Height"})
            return stream(head + b"/Width %d/Height %d" % photo.size, photo.data)
        return stream(self._entries(item, set(item)), item._data)

    def _entries(self, item: DictionaryObject, keys: set[str]) -> bytes:
        wanted = keys - _LEFT_OUT - {"/Length"}
        return b"".join(self._pair(key, value) for key, value in item.items() if key in wanted)

    def _pair(self, key: Any, value: Any) -> bytes:
        return b"%b %b " % (self._write(key), self._write(value))

    def _write(self, item: Any) -> bytes:
        if isinstance(item, IndirectObject):
            if item.idnum not in self._slots:
                self._slots[item.idnum] = self._pen.add()
                self._waiting.append((self._slots[item.idnum], item.get_object()))
            return self._slots[item.idnum].reference
        if item is None or entry(item, "/Type") in ("/Page", "/Pages", "/Catalog"):
            return b"null"
        if isinstance(item, dict):
            return b"<<%b>>" % b"".join(self._pair(key, value) for key, value in item.items())
        if isinstance(item, list):
            return b"[%b]" % b" ".join(map(self._write, item))
        written = io.BytesIO()
        item.write_to_stream(written)
        return written.getvalue()


def _is_seen(annotation: DictionaryObject) -> bool:
    """On the screen or on paper."""
    flags = int(entry(annotation, "/F", 0))
    return not flags & fields.HIDDEN and bool(flags & fields.PRINT or not flags & fields.NO_VIEW)


def visible_box(page: PageObject) -> Rect:
    media = fields.rect(entry(page, "/MediaBox")) if "/MediaBox" in page else (0, 0, 612, 792)
    crop = fields.rect(page["/CropBox"]) if entry(page, "/CropBox") else media
    left, bottom = max(media[0], crop[0]), max(media[1], crop[1])
    right, top = min(media[2], crop[2]), min(media[3], crop[3])
    return (left, bottom, right, top) if left < right and bottom < top else media
