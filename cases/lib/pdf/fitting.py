"""Bringing a PDF or a photo within a size: smaller first, then in parts, and never unreadable."""

from collections.abc import Iterable

from cases.lib.pdf import photos
from cases.lib.pdf.embed import Source
from cases.lib.pdf.pen import Pen


def photo(jpeg: bytes, limit: int) -> list[bytes]:
    """The one file, or none if it cannot be done."""
    if len(jpeg) <= limit:
        return [jpeg]
    smaller = (photos.shrink(jpeg, quality) for quality in photos.STEPS)
    return next(([x.data] for x in smaller if x and len(x.data) <= limit), [])


def pdf(data: bytes, limit: int) -> list[bytes]:
    """Its parts in order, or none if even one page is too large."""
    if len(data) <= limit:
        return [data]
    for quality in photos.STEPS:
        if len(whole := _redrawn(data, quality)) <= limit:
            return [whole]
    parts, pages, first = [], len(Source(Pen(""), whole).pages), 0
    while first < pages:
        fits, last = b"", first
        while last < pages and len(part := _redrawn(whole, None, range(first, last + 1))) <= limit:
            fits, last = part, last + 1
        if not fits:
            return []
        parts.append(fits)
        first = last
    return parts


def _redrawn(data: bytes, quality: photos.Quality | None, pages: Iterable[int] = ()) -> bytes:
    pen = Pen("")
    source = Source(pen, data, quality)
    for index in pages or range(len(source.pages)):
        pen.canvas.setPageSize(source.size(index))
        pen.canvas.addLiteral("q")
        source.draw(index)
        pen.canvas.addLiteral("Q")
        pen.canvas.showPage()
    every, hidden = source.layers()
    if every:
        pen.set_layers(every, hidden)
    return pen.finish()
