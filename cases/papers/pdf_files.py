"""Checks at upload that a PDF opens and can go into a packet. Refusals follow the file's name."""

import io
import re
from contextlib import closing

import pypdfium2 as pdfium
from pypdf import PdfReader

from cases.lib.pdf.embed import Source
from cases.lib.pdf.fields import entry
from cases.lib.pdf.pdfium_lock import PDFIUM
from cases.lib.pdf.pen import Pen
from cases.lib.refusal import Refusal
from cases.papers.limits import MAX_PAGES

_DAMAGED = "is a damaged PDF. Download or scan it again."
_PRINT_IT = "Open it, print it to a new PDF, and add that."
_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)


def too_long(most_pages: int) -> str:
    return f"has more than {most_pages} pages. Split it, or add only the pages that are needed."


def checked(data: bytes, most_pages: int = MAX_PAGES) -> tuple[bytes, int]:
    """The PDF to store, and its page count. Only one that needed repair is rewritten."""
    # Viewers open a download that stopped halfway, and quietly show less than was sent.
    end = data.rfind(b"%%EOF")
    if end < 0 or re.search(rb"\d \d+ obj\b", data[end:]):
        raise Refusal(_DAMAGED)
    pages = _count_pages(data, most_pages)
    if _can_be_enclosed(data, pages):
        return data, pages
    if _can_be_enclosed(repaired := _rewrite(data), pages):
        return repaired, pages
    raise Refusal(_DAMAGED)


def _count_pages(data: bytes, most_pages: int) -> int:
    with PDFIUM:
        try:
            with closing(pdfium.PdfDocument(data)) as document:
                pages = len(document)
                if pages > most_pages:
                    raise Refusal(too_long(most_pages))
                for index in range(pages):
                    document.get_page_size(index)
        except pdfium.PdfiumError as error:
            # PDFium keeps its last error code, so a later failure can carry a stale one.
            if error.err_code in _LOCKED and b"/Encrypt" in data:
                raise Refusal(f"needs a password. {_PRINT_IT}") from error
            raise Refusal(
                "is a damaged PDF, or has no pages. Download or scan it again."
            ) from error
    return pages


def _can_be_enclosed(data: bytes, pages: int) -> bool:
    """Do now what a packet will do, so that nothing fails on the night it is needed."""
    try:
        root = PdfReader(io.BytesIO(data)).root_object
        if getattr(entry(root, "/NeedsRendering"), "value", False) or "/Collection" in root:
            raise Refusal(f"shows its pages only in Adobe Reader. {_PRINT_IT}")
        source = Source(Pen(""), data)
        for index in range(len(source.pages)):
            source.draw(index)
        source.layers()
        return len(source.pages) == pages and all(min(source.size(n)) >= 1 for n in range(pages))
    except Refusal:
        raise
    except Exception:  # pypdf answers a malformed file with any kind of error
        return False


def _rewrite(data: bytes) -> bytes:
    saved = io.BytesIO()
    with PDFIUM, closing(pdfium.PdfDocument(data)) as document:
        try:
            document.save(saved, flags=pdfium.raw.FPDF_REMOVE_SECURITY)
        except pdfium.PdfiumError as error:
            raise Refusal(_DAMAGED) from error
    # PDFium gives each copy a random id, and duplicates are found by their bytes.
    body, trailer, rest = saved.getvalue().rpartition(b"trailer")
    return body + trailer + re.sub(rb"/ID\s*\[.*>\s*\]", b"", rest, flags=re.DOTALL)
