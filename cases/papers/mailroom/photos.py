"""Making one paper of several photos, and turning a paper the right way up."""

import io
from contextlib import closing

import pypdfium2 as pdfium
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from cases.lib.pdf.pdfium_lock import PDFIUM
from cases.papers.files import Prepared, prepare
from cases.papers.reading.files import turned

_LONG_SIDE = 792  # points, as a letter page has


def joined(jpegs: list[bytes]) -> bytes:
    """A PDF with a page for each photo. The same photos give the same bytes."""
    canvas = Canvas(None, invariant=True)
    for jpeg in jpegs:
        photo = ImageReader(io.BytesIO(jpeg))
        size = [side * _LONG_SIDE / max(photo.getSize()) for side in photo.getSize()]
        canvas.setPageSize(size)
        canvas.drawImage(photo, 0, 0, *size)
        canvas.showPage()
    data: bytes = canvas.getpdfdata()
    return data


def upright(data: bytes, turns: list[int]) -> Prepared:
    """A stored JPEG or PDF, with each page given its quarter turns clockwise."""
    saved = io.BytesIO()
    if data.startswith(b"\xff\xd8"):
        turned(Image.open(io.BytesIO(data)), turns[0]).save(saved, "JPEG", quality=85)
        return Prepared(saved.getvalue(), "image/jpeg", ".jpg", 1)
    with PDFIUM, closing(pdfium.PdfDocument(data)) as document:
        for page, quarters in zip(document, turns, strict=False):
            page.set_rotation((page.get_rotation() + 90 * quarters) % 360)
        document.save(saved)
    return prepare(saved.getvalue(), "This paper")
