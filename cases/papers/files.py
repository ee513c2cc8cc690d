"""Turns an uploaded file into one that a packet can always hold: a PDF or an upright JPEG."""

from dataclasses import dataclass

from cases.lib.refusal import Refusal
from cases.papers import pdf_files, photo_files, text_files, tiff_files
from cases.papers.limits import MAX_BYTES, MAX_PAGES


@dataclass(frozen=True)
class Prepared:
    data: bytes
    media_type: str  # application/pdf or image/jpeg
    extension: str  # .pdf or .jpg
    pages: int


def prepare(
    data: bytes, name: str, *, most_bytes: int = MAX_BYTES, most_pages: int = MAX_PAGES
) -> Prepared:
    """Judge a file by its content, and refuse it by name. The same input gives the same bytes."""
    try:
        return _prepare(data, name, most_bytes, most_pages)
    except Refusal as reason:
        raise Refusal(f"{name or 'The file'} {reason}") from reason


def _prepare(data: bytes, name: str, most_bytes: int, most_pages: int) -> Prepared:
    if not data:
        raise Refusal("is empty. Save or scan it again.")
    if len(data) > most_bytes:
        raise Refusal(
            f"is larger than {most_bytes // 2**20} MB. Scan it at a lower resolution, or split it."
        )
    if photo_files.is_photo(data):
        return Prepared(photo_files.upright_jpeg(data), "image/jpeg", ".jpg", 1)
    is_text = name.lower().endswith(".txt")
    if tiff_files.is_tiff(data):
        pdf, pages = tiff_files.as_pdf(data, most_bytes, most_pages)
    # Some portals put a few bytes before the header, and viewers allow it.
    elif data.startswith(b"%PDF-") or (b"%PDF-" in data[:1024] and not is_text):
        pdf, pages = pdf_files.checked(data, most_pages)
    elif is_text:
        pdf, pages = text_files.as_pdf(data)
    else:
        raise Refusal(
            "is not a PDF, a TIFF, a JPEG, PNG or HEIC photo, or a .txt file. "
            "Open it and print it to PDF, or take a photo of the page."
        )
    return Prepared(pdf, "application/pdf", ".pdf", pages)
