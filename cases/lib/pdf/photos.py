"""Photos in a packet: embedded as they are stored, and decoded only to meet a size limit."""

import io
import math
from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image

from cases.lib.pdf.pen import LETTER, Pen, Slot, stream


class Quality(NamedTuple):
    pixels: int
    jpeg: int


# The last is a letter page at 125 dots per inch, where a pay stub's small print still reads.
STEPS = (Quality(3_750_000, 70), Quality(2_100_000, 60), Quality(1_460_000, 45))


class Photo(NamedTuple):
    data: bytes
    size: tuple[int, int]
    mode: str


def stored(jpeg: bytes) -> Photo:
    with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
        return Photo(jpeg, image.size, image.mode)


def within(size: tuple[int, int], pixels: int) -> tuple[int, int]:
    """Limits area rather than length, so that a long receipt keeps its width."""
    scale = min(1, math.sqrt(pixels / (size[0] * size[1])), 65_000 / max(size))
    return max(1, int(size[0] * scale)), max(1, int(size[1] * scale))


def shrink(jpeg: bytes, quality: Quality) -> Photo | None:
    """A smaller copy, or None where there is none to be had."""
    smaller = io.BytesIO()
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
            if image.mode not in ("L", "RGB"):
                return None
            size = within(image.size, quality.pixels)
            image.draft(None, size)
            resized = image.resize(size, Image.Resampling.LANCZOS)
        resized.save(smaller, "JPEG", quality=quality.jpeg, optimize=True)
    except (OSError, ValueError, Image.DecompressionBombError):
        return None  # a scanner's PDF can hold a JPEG that viewers show and Pillow does not
    return Photo(smaller.getvalue(), size, resized.mode) if smaller.tell() < len(jpeg) else None


def add_photo(pen: Pen, photo: Photo) -> Slot:
    colours = b"Gray" if photo.mode == "L" else b"RGB"
    head = b"/Type/XObject/Subtype/Image/Filter/DCTDecode/BitsPerComponent 8/ColorSpace/Device"
    return pen.add(stream(head + colours + b"/Width %d/Height %d" % photo.size, photo.data))


def as_pages(jpegs: Iterable[bytes]) -> bytes:
    """One PDF of the photos of a paper's pages, none of them re-encoded."""
    pen = Pen("")
    for photo in map(stored, jpegs):
        across, down = (side * max(LETTER) / max(photo.size) for side in photo.size)
        pen.canvas.setPageSize((across, down))
        pen.place(add_photo(pen, photo), (across, 0, 0, down, 0, 0))
        pen.canvas.showPage()
    return pen.finish()
