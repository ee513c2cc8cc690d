"""What a fillable form's boxes hold, and how a value is drawn in one."""

from collections.abc import Iterator
from typing import Any

from pypdf.generic import DictionaryObject, NullObject, StreamObject

from cases.lib.pdf.pen import Pen
from cases.lib.pdf.shaping import width, wrap

Rect = tuple[float, float, float, float]

READ_ONLY, MULTILINE, RADIO, PUSH_BUTTON, COMB = 1, 1 << 12, 1 << 15, 1 << 16, 1 << 24
_SMALLEST = 4.0


def entry(holder: Any, key: str, default: Any = None) -> Any:
    """A dictionary's value, followed through references; null counts as absent."""
    value = holder[key] if isinstance(holder, dict) and key in holder else None
    return default if value is None or isinstance(value, NullObject) else value


def lineage(widget: DictionaryObject) -> Iterator[DictionaryObject]:
    """The box, then the fields above it."""
    node = widget
    for _ in range(32):  # a damaged form can be its own parent
        yield node
        if not isinstance(node := entry(node, "/Parent"), DictionaryObject):
            return


def inherited(widget: DictionaryObject, key: str, default: Any = None) -> Any:
    values = (entry(node, key) for node in lineage(widget))
    return next((value for value in values if value is not None), default)


def annotations(page: DictionaryObject) -> list[DictionaryObject]:
    found = (item.get_object() for item in entry(page, "/Annots", []))
    return [item for item in found if len(entry(item, "/Rect", [])) == 4]


def rect(corners: Any) -> Rect:
    x0, y0, x1, y1 = (float(number.get_object()) for number in corners[:4])
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def upright(box: Rect, clockwise: int) -> tuple[tuple[float, ...], float, float]:
    """The matrix that turns a box and puts its corner at the origin, and its size after that."""
    left, bottom, right, top = box
    across, down = right - left, top - bottom
    return {
        90: ((0, -1, 1, 0, -bottom, right), down, across),
        180: ((-1, 0, 0, -1, right, top), across, down),
        270: ((0, 1, -1, 0, top, -left), down, across),
    }.get(clockwise % 360, ((1, 0, 0, 1, -left, -bottom), across, down))


def as_text(value: Any) -> str:
    if isinstance(value, StreamObject):
        value = value.get_data()
    if isinstance(value, bytes):
        return value.decode("utf-16" if value.startswith(b"\xfe\xff") else "cp1252", "replace")
    if isinstance(value, list):
        return ", ".join(str(item.get_object()) for item in value)
    return str(value or "")


def draw_value(pen: Pen, widget: DictionaryObject, text: str) -> None:
    """Draw the whole value, as large as fits, in a box whose corner is at the origin."""
    left, bottom, right, top = rect(widget["/Rect"])
    turned = -int(entry(entry(widget, "/MK"), "/R", 0)) % 360
    across, down = right - left, top - bottom
    if turned in (90, 270):
        across, down = down, across
    pen.canvas.transform(*upright((0, 0, across, down), turned)[0])
    flags, cells = int(inherited(widget, "/Ff", 0)), int(inherited(widget, "/MaxLen", 0))
    size = max(_SMALLEST, min(10, down - 2))
    if flags & COMB and len(text) <= cells:
        for at, character in enumerate(text):
            x = across / cells * (at + 0.5) - width(character, size) / 2
            pen.text(x, down / 2 - size * 0.35, character, size)
        return
    if not flags & MULTILINE:
        text = ", ".join(text.splitlines())
    while True:
        lines = list(wrap(text, max(across - 4, 1), size))
        if len(lines) * size * 1.1 <= down or size <= _SMALLEST:
            break
        size -= 0.5
    spare = down - len(lines) * size * 1.1
    y = down - (min(2, spare / 2) if flags & MULTILINE else spare / 2) - size * 0.88
    alignment = int(inherited(widget, "/Q", 0)) / 2
    for line in lines:
        pen.text(2 + (across - 4 - width(line, size)) * alignment, y, line, size)
        y -= size * 1.1
