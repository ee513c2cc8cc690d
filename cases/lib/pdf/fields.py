"""What a fillable form's boxes hold, and how a value is drawn in one."""

from collections.abc import Iterator
from typing import Any

from pypdf.generic import DictionaryObject, NullObject, StreamObject

from cases.lib.pdf.pen import Pen
from cases.lib.pdf.shaping import width, wrap

Rect = tuple[float, float, float, float]

READ_ONLY, MULTILINE, RADIO, PUSH_BUTTON, COMB = 1, 1 << 12, 1 << 15, 1 << 16, 1 << 24
HIDDEN, PRINT, NO_VIEW = 2, 4, 32  # an annotation's flags
_LARGEST, _LEGIBLE, _SMALLEST = 10.0, 6.0, 4.0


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


def choices(widget: DictionaryObject) -> list[tuple[str, str]]:
    """A drop-down's options: the value that each stores, and the label that it shows."""
    listed = (item.get_object() for item in inherited(widget, "/Opt", []))
    pairs = (
        [x.get_object() for x in item] if isinstance(item, list) else [item] for item in listed
    )
    return [(as_text(pair[0]), as_text(pair[-1])) for pair in pairs if pair]


def shown(widget: DictionaryObject, value: str) -> str:
    return dict(choices(widget)).get(value, value)


def on_state(widget: DictionaryObject) -> str:
    """The value that a tick box stores when it is ticked."""
    looks = (entry(entry(widget, "/AP"), kind) for kind in ("/N", "/D"))
    states = (x for look in looks if look and not isinstance(look, StreamObject) for x in look)
    return str(next((x for x in states if x != "/Off"), "/Yes"))[1:]


def room(widget: DictionaryObject) -> tuple[float, float]:
    """The box's width and height, along its writing."""
    left, bottom, right, top = rect(widget["/Rect"])
    across, down = right - left, top - bottom
    return (down, across) if _turned(widget) in (90, 270) else (across, down)


def _turned(widget: DictionaryObject) -> int:
    return -int(entry(entry(widget, "/MK"), "/R", 0)) % 360


def is_legible(text: str, across: float, down: float) -> bool:
    return _fits(text, across, max(down, _LEGIBLE * 1.1), _LEGIBLE, whole_words=True)


def _fits(text: str, across: float, down: float, size: float, *, whole_words: bool) -> bool:
    room = max(across - 4, 1)
    if whole_words and len(text) > 1 and any(width(word, size) > room for word in text.split()):
        return False
    return len(list(wrap(text, room, size))) * size * 1.1 <= down


def draw_value(pen: Pen, widget: DictionaryObject, text: str) -> None:
    """Draw the whole value, as large as fits, in a box whose corner is at the origin."""
    across, down = room(widget)
    pen.canvas.transform(*upright((0, 0, across, down), _turned(widget))[0])
    flags, cells = int(inherited(widget, "/Ff", 0)), int(inherited(widget, "/MaxLen", 0))
    size = max(_SMALLEST, min(_LARGEST, down - 2))
    if len(text) == 1 and across < 2 * down:  # a mark, or one of a run of digits
        flags, cells = COMB, 1
    if flags & COMB and len(text) <= cells:
        for at, character in enumerate(text):
            x = across / cells * (at + 0.5) - width(character, size) / 2
            pen.text(x, down / 2 - size * 0.35, character, size)
        return
    if not flags & MULTILINE:
        text = ", ".join(text.splitlines())
    whole_words = is_legible(text, across, down)
    while size > _SMALLEST and not _fits(text, across, down, size, whole_words=whole_words):
        size -= 0.5
    lines = list(wrap(text, max(across - 4, 1), size))
    spare = down - len(lines) * size * 1.1
    y = down - (min(2, spare / 2) if flags & MULTILINE else spare / 2) - size * 0.88
    alignment = int(inherited(widget, "/Q", 0)) / 2
    for line in lines:
        pen.text(2 + (across - 4 - width(line, size)) * alignment, y, line, size)
        y -= size * 1.1
