"""Draws a packet: its front pages, then each enclosure on a numbered letter page."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pypdf import PdfWriter

from cases.lib.pdf import photos
from cases.lib.pdf.embed import Source
from cases.lib.pdf.flow import LEFT, SOFT, bookmark, footer_with
from cases.lib.pdf.pen import LETTER, Pen
from cases.lib.pdf.shaping import shorten, tidy, width
from cases.lib.refusal import Refusal
from cases.packets import cover
from cases.packets.spec import Enclosure, PacketSpec
from cases.packets.translating import page_number, side_by_side
from cases.rules.words import say

_SIDE, _ABOVE, _BELOW = 24, 38, 44  # an enclosure stays inside these, clear of the stamps


@dataclass(frozen=True)
class Rendered:
    data: bytes
    pages: int
    warnings: tuple[str, ...]


def render_packet(spec: PacketSpec) -> Rendered:
    """The same spec gives the same bytes. Safe to call from many threads."""
    for quality in (None, *photos.STEPS):
        packet = _render(spec, quality)
        if spec.max_bytes is None or len(packet.data) <= spec.max_bytes:
            return packet
    warning = (
        f"This packet is {_size(len(packet.data))}, over the agency's limit of "
        f"{_size(spec.max_bytes or 0)}, and cannot be made smaller and stay readable. "
        "Print it, or send its documents in separate uploads."
    )
    return Rendered(packet.data, packet.pages, (*packet.warnings, warning))


def combine(packets: Sequence[tuple[str, bytes]]) -> bytes:
    """One PDF to print, with a bookmark for each (title, packet). Each keeps its page numbers."""
    if not packets:
        raise Refusal("There are no packets to download.")
    writer = PdfWriter()
    for title, data in packets:
        writer.append(io.BytesIO(data), outline_item=tidy(title) or "Packet")
    writer.page_mode = "/UseOutlines"
    combined = io.BytesIO()
    writer.write(combined)
    return combined.getvalue()


class _PhotoSource:
    """A photo, drawn through the same calls as a PDF's pages."""

    def __init__(self, pen: Pen, data: bytes, quality: photos.Quality | None) -> None:
        original = photos.stored(data)
        self._pen = pen
        self._size = original.size
        self.pages = [photos.add_photo(pen, (quality and photos.shrink(data, quality)) or original)]

    def size(self, index: int) -> tuple[float, float]:
        return self._size

    def draw(self, index: int) -> None:
        self._pen.place(self.pages[index], (self._size[0], 0, 0, self._size[1], 0, 0))


def _render(spec: PacketSpec, quality: photos.Quality | None) -> Rendered:
    pen = Pen(spec.title)
    sources = [_open(pen, enclosure, quality) for enclosure in spec.enclosures]
    lengths = [len(source.pages) for source in sources]
    front = cover.lay_out(spec, lengths)
    total = len(front.pages) + sum(lengths)
    paired = partial(side_by_side, spec.language)
    number = paired(spec.case_number or say("not on file"))
    case = f"{paired(say('Case number'))} {number}  ·  {paired(spec.title)}"

    def footer(page: int, page_width: float = LETTER[0]) -> None:
        footer_with(pen, case, page_number(spec.language, page, total), page_width)

    front.draw(pen, footer)
    for enclosure, source in zip(spec.enclosures, sources, strict=True):
        for index in range(len(source.pages)):
            page_width = _enclose(pen, enclosure.label, source, index, spec.language)
            footer(pen.canvas.getPageNumber(), page_width)
            pen.canvas.showPage()
    layers = [source.layers() for source in sources if isinstance(source, Source)]
    if every := [layer for found, _ in layers for layer in found]:
        pen.set_layers(every, [layer for _, hidden in layers for layer in hidden])
    warnings = []
    if pen.missing:
        warnings.append(
            f"This computer has no font for {' '.join(pen.missing[:20])}, so the packet shows "
            "empty boxes there. Install a font that has them, such as Noto Sans, and restart "
            "Caseboard, or write them in by hand."
        )
    return Rendered(pen.finish(), total, tuple(warnings))


def _open(pen: Pen, enclosure: Enclosure, quality: photos.Quality | None) -> Source | _PhotoSource:
    kind = Source if enclosure.media_type == "application/pdf" else _PhotoSource
    return kind(pen, enclosure.data, quality)


def _enclose(
    pen: Pen, label: str, source: Source | _PhotoSource, index: int, language: str
) -> float:
    """Draw one page under its label, and return the sheet's width."""
    label, count = side_by_side(language, label), len(source.pages)
    across, down = source.size(index)
    sheet_width, sheet_height = LETTER[::-1] if across > down * 1.1 else LETTER
    pen.canvas.setPageSize((sheet_width, sheet_height))
    if index == 0:
        bookmark(pen, label, sheet_height)
    nth = say("{page} of {pages}", page=index + 1, pages=count)
    part = f"  ({side_by_side(language, nth)})" if count > 1 else ""
    heading = shorten(label, sheet_width - 2 * LEFT - width(part, 9), 9) + part
    pen.text(LEFT, sheet_height - 30, heading, 9, grey=SOFT)
    room = (sheet_width - 2 * _SIDE, sheet_height - _ABOVE - _BELOW)
    scale = min(room[0] / across, room[1] / down, 1.5)
    x, y = (sheet_width - across * scale) / 2, sheet_height - _ABOVE - down * scale
    pen.canvas.addLiteral(f"q {scale:.6f} 0 0 {scale:.6f} {x:.2f} {y:.2f} cm")
    source.draw(index)
    pen.canvas.addLiteral("Q")
    return sheet_width


def _size(count: int) -> str:
    return f"{count / 2**20:.1f} MB" if count >= 2**20 else f"{count / 2**10:.0f} KB"
