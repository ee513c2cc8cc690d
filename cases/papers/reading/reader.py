"""The way in: read a file, and show a page."""

import io
import math
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from importlib.util import find_spec

from PIL import Image

from cases.lib.page_layout import Page
from cases.lib.readings import PageText, Reading, rounded
from cases.lib.refusal import Refusal
from cases.papers import limits
from cases.papers.reading import blanks, files
from cases.papers.reading.agency_letters import case_numbers, read_notice
from cases.papers.reading.bills import read_benefit_letter, read_bill, read_cost
from cases.papers.reading.choices import AMOUNT_KEYS, DATE_KEYS
from cases.papers.reading.cutting import propose
from cases.papers.reading.kinds import kind_of
from cases.papers.reading.pdfs import is_only_text, pdf_pages, pdf_picture
from cases.papers.reading.plain_text import overflow_pages, text_pages, text_picture
from cases.papers.reading.quality import photo_problem
from cases.papers.reading.scams import scam_reason
from cases.papers.reading.stubs import read_stub

__all__ = [
    "AMOUNT_KEYS",
    "DATE_KEYS",
    "Reading",
    "ocr_installed",
    "page_image",
    "photo_problem",
    "read",
    "read_papers",
    "see",
]

_READERS: dict[str | None, Callable[[list[Page], Reading], None]] = {
    "notice": read_notice,
    "pay_stub": read_stub,
    "utility_bill": read_bill,
    "benefit_letter": read_benefit_letter,
    "shelter_cost": read_cost,
    "medical_cost": read_cost,
    "child_care_cost": read_cost,
    "child_support_paid": read_cost,
}
# When a PDF's text lacks one of these, it may be in a picture or a form field.
_EXPECTED = {
    "notice": ("program", "notice_date", "due_date", "proofs"),
    "pay_stub": ("pay_date", "period_end", "gross"),
    "utility_bill": ("bill_date", "amount"),
    "benefit_letter": ("dated", "amount"),
}
FEW_WORDS = 12  # A scanner's stamp or a fax header is not a text layer.


def ocr_installed() -> bool:
    return all(find_spec(package) for package in ("rapidocr", "onnxruntime"))


def read(
    data: bytes,
    name: str,
    today: date | None = None,
    said_kind: str = "",
    known: dict[int, Page] | None = None,
    as_turned: Collection[int] = (),
) -> Reading:
    """What the file seems to say, as one paper.

    `name` is for messages, and `today` turns on warnings of past dates. `said_kind` is a person's
    word on what it is, which is taken when the page leaves that in doubt. `known` pages, by their
    number in this file, have been seen already. Those `as_turned` were set upright by a person.
    """
    with _named(name):
        reading = _read(data, said_kind, known or {}, as_turned)
    return _with_past_dates(reading, today)


def read_papers(
    data: bytes,
    name: str,
    today: date | None = None,
    progress: Callable[[str], None] = lambda message: None,
) -> list[tuple[list[int], Reading]]:
    """Each paper in the file, with its pages. A file of blanks gives one reading and no pages.

    Page numbers are the file's, and a reading has none of another paper's words.
    """
    with _named(name):
        pages = []
        for page in (typed := _typed_pages(data, limits.MAX_SCAN_PAGES)):
            if len(typed) > 1 and _needs_a_look(page):
                progress(f"Looking at page {page.number} of {len(typed)}")
            pages.append(_seen(data, page))
        text = files.file_type(data) == "text"
        papers = propose(pages, overflow_pages(data) if text else ())
        if not papers:
            reading = _with_past_dates(_paper(data, pages), today)
            return [([1] if reading.kind else [], reading)]
        readings = []
        for done, numbers in enumerate(papers):
            if len(papers) > 1:
                progress(f"Reading paper {done + 1} of {len(papers)}")
            own = [p if p.number in numbers else replace(p, words=[], blank=True) for p in pages]
            readings.append((numbers, _with_past_dates(_paper(data, own), today)))
        return readings


def see(data: bytes) -> Page:
    """The words of a file's first page: its text layer, else OCR's, else none."""
    return _seen(data, _typed_pages(data, 1)[0])


@contextmanager
def _named(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None


def _with_past_dates(reading: Reading, today: date | None) -> Reading:
    for key in ("due_date", "interview_date", "coverage_ends"):
        found = reading.values.get(key)
        if today and found and reading.kind == "notice" and str(found.value) < today.isoformat():
            reading.warn("past", f"{found.value} has already passed.", key)
    return reading


def _typed_pages(data: bytes, most: int) -> list[Page]:
    match files.file_type(data):
        case "text":
            return text_pages(data)
        case "pdf":
            return pdf_pages(data, most)
        case "picture":
            files.picture(data, side=64)  # Refuses a damaged picture, with or without OCR.
            return [Page(number + 1) for number in range(files.picture_count(data))]


def _needs_a_look(page: Page) -> bool:
    return not (page.blank or page.by_ocr) and len(blanks.own_words(page)) < FEW_WORDS


def _seen(data: bytes, page: Page) -> Page:
    if files.file_type(data) == "text" or not _needs_a_look(page):
        return page
    picture = _picture(data, page.number, limits.WORKING_SIDE)
    if not blanks.is_blank(picture, page) and ocr_installed():
        page = _by_ocr(picture, page)
    return replace(page, blank=blanks.is_blank(picture, page))


def _by_ocr(picture: Image.Image, typed: Page, as_turned: bool = False) -> Page:
    from cases.papers.reading import ocr

    page = ocr.read_picture(picture, typed.number, as_turned)
    return page if len(page.words) >= min(len(typed.words), FEW_WORDS) else typed


def _read(
    data: bytes, said_kind: str, known: dict[int, Page], as_turned: Collection[int]
) -> Reading:
    stop = time.monotonic() + limits.MAX_SECONDS
    files.check_size(data, limits.MAX_BYTES)
    pages = _typed_pages(data, limits.MAX_READ_PAGES + len(known))
    files.check_page_count(len(pages), limits.MAX_PAGES)
    if files.file_type(data) == "text":
        return interpret(pages, said_kind)
    fresh = [page for page in pages if page.number not in known]
    within, beyond = fresh[: limits.MAX_READ_PAGES], fresh[limits.MAX_READ_PAGES :]
    scans = [page for page in within if _needs_a_look(page)] if ocr_installed() else []
    seen = {number: replace(page, number=number) for number, page in known.items()}
    for page in scans[: limits.MAX_OCR_PAGES]:
        if time.monotonic() < stop:
            picture = _picture(data, page.number, limits.WORKING_SIDE)
            seen[page.number] = _by_ocr(picture, page, page.number in as_turned)
    pages = [seen.get(page.number, page) for page in pages]
    reading = _paper(data, pages, said_kind, as_turned, stop)
    if unread := [page.number for page in scans + beyond if page.number not in seen]:
        reading.warn(
            "pages_unread",
            f"Reading stopped at page {unread[0]}: the file is long. Check the rest by eye.",
        )
    return reading


def _paper(
    data: bytes,
    pages: list[Page],
    said_kind: str = "",
    as_turned: Collection[int] = (),
    stop: float = math.inf,
) -> Reading:
    """The reading of pages that have been seen, with a second look at what a text layer lacks."""
    reading = interpret(pages, said_kind)
    if files.file_type(data) == "text":
        return reading
    incomplete = not reading.kind or any(
        key not in reading.values for key in _EXPECTED.get(reading.kind, ())
    )
    if not ocr_installed():
        reading.ocr_missing = incomplete or any(map(_needs_a_look, pages))
        return reading
    # With nothing but blanks, the print may only be very faint.
    first = [page for page in pages if not page.blank][:2] or pages[:1]
    garbled = not reading.kind or any(x.code == "ticks_unclear" for x in reading.warnings)
    if not garbled and files.file_type(data) == "pdf":
        first = [page for page in first if not is_only_text(data, page.number)]
    again = {
        page: _by_ocr(
            _picture(data, page.number, limits.WORKING_SIDE), page, page.number in as_turned
        )
        for page in first
        if incomplete and not (page.by_ocr or _needs_a_look(page)) and time.monotonic() < stop
    }
    if not again:
        return reading
    return _merged(reading, interpret([again.get(page, page) for page in pages], said_kind))


def _merged(typed: Reading, seen: Reading) -> Reading:
    """OCR fills what the text layer lacks, and never overrules it."""
    if not typed.kind:
        return seen if seen.kind else typed
    if seen.kind == typed.kind and seen.turns == typed.turns:
        doubted = {w.key for w in typed.warnings if w.code != "ticks_unclear"}
        sure = {*typed.values, *(f"likely_{key}" for key in typed.values)}
        added = seen.values.keys() - sure - doubted
        typed.values |= {key: seen.values[key] for key in sorted(added)}
        typed.warnings = [w for w in typed.warnings if w.key not in added]
        typed.warnings += [w for w in seen.warnings if w.key in added]
    return typed


def interpret(pages: list[Page], said_kind: str = "") -> Reading:
    kind = kind_of(pages)
    if said_kind and not kind and any(page.words for page in pages):
        kind = said_kind
    reading = Reading(kind, case_numbers=case_numbers(pages), scam=scam_reason(pages, kind))
    if reader := _READERS.get(kind):
        reader([page for page in pages if page.words], reading)
    for page in pages:
        boxes = [rounded(word.shown) for sentence in page.sentences for word in sentence.words]
        reading.pages.append(PageText(page.turns, page.by_ocr, page.text, boxes, page.shape))
    return reading


def _picture(data: bytes, number: int, side: int) -> Image.Image:
    draw = {"pdf": pdf_picture, "picture": files.picture, "text": text_picture}
    return draw[files.file_type(data)](data, number, side)


def page_image(data: bytes, page: int, turns: int) -> bytes:
    """A JPEG of one page (from 1), upright: the picture that a reading's boxes refer to."""
    file = io.BytesIO()
    image = files.turned(_picture(data, page, 1600), turns)
    image.info.clear()
    image.save(file, "JPEG", quality=82)
    return file.getvalue()
