"""The way in: read a file, show a page, and find a value on it."""

import io
import time
from collections.abc import Callable
from datetime import date
from decimal import Decimal, InvalidOperation
from importlib.util import find_spec

from PIL import Image

from cases.lib.page_layout import Page, Run, Word
from cases.lib.readings import Found, PageText, Reading, rounded
from cases.lib.refusal import Refusal
from cases.papers import limits
from cases.papers.reading import files
from cases.papers.reading.agency_letters import case_numbers, read_notice
from cases.papers.reading.bills import read_benefit_letter, read_bill, read_cost
from cases.papers.reading.kinds import kind_of
from cases.papers.reading.mentions import amounts, dates
from cases.papers.reading.pdfs import pdf_pages, pdf_picture
from cases.papers.reading.plain_text import text_pages, text_picture
from cases.papers.reading.quality import photo_problem
from cases.papers.reading.scams import scam_reason
from cases.papers.reading.stubs import read_stub

__all__ = ["Reading", "locate", "ocr_installed", "page_image", "photo_problem", "read"]

AMOUNT_KEYS = ("gross", "amount")
DATE_KEYS = (
    *("notice_date", "due_date", "coverage_ends", "interview_date"),
    *("dated", "bill_date", "pay_date", "period_start", "period_end"),
)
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
_FEW_WORDS = 12  # A scanner's stamp or a fax header is not a text layer.


def ocr_installed() -> bool:
    return all(find_spec(package) for package in ("rapidocr", "onnxruntime"))


def read(data: bytes, name: str, today: date | None = None, said_kind: str = "") -> Reading:
    """What the file seems to say.

    `name` is for messages, and `today` turns on warnings of past dates. `said_kind` is a person's
    word on what it is, which is taken when the page leaves that in doubt.
    """
    try:
        reading = _read(data, said_kind)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None
    for key in ("due_date", "interview_date", "coverage_ends"):
        found = reading.values.get(key)
        if today and found and reading.kind == "notice" and str(found.value) < today.isoformat():
            reading.warn("past", f"{found.value} has already passed.", key)
    return reading


def _read(data: bytes, said_kind: str) -> Reading:
    stop = time.monotonic() + limits.MAX_SECONDS
    match files.file_type(data):
        case "text":
            return interpret(text_pages(data), said_kind)
        case "pdf":
            pages = pdf_pages(data)
        case "picture":
            files.picture(data, side=64)  # Refuses a damaged picture, with or without OCR.
            pages = [Page(number + 1) for number in range(files.picture_count(data))]
    within, beyond = pages[: limits.MAX_READ_PAGES], pages[limits.MAX_READ_PAGES :]
    scans = [page.number for page in within if len(page.words) < _FEW_WORDS]
    pages, unread = _with_ocr(data, pages, scans, stop)
    unread = (unread if ocr_installed() else []) + [page.number for page in beyond]
    reading = interpret(pages, said_kind)
    incomplete = not reading.kind or any(
        key not in reading.values for key in _EXPECTED.get(reading.kind, ())
    )
    typed = [page.number for page in pages[:2] if page.number not in scans]
    if not ocr_installed():
        reading.ocr_missing = bool(scans) or incomplete
    elif incomplete and typed:
        reading = _merged(reading, interpret(_with_ocr(data, pages, typed, stop)[0], said_kind))
    if unread:
        reading.warn(
            "pages_unread",
            f"Reading stopped at page {unread[0]}: the file is long. Check the rest by eye.",
        )
    return reading


def _with_ocr(
    data: bytes, pages: list[Page], numbers: list[int], stop: float
) -> tuple[list[Page], list[int]]:
    """The pages with these ones read by OCR, and those of them that the limits left out."""
    if not numbers or not ocr_installed():
        return pages, numbers
    from cases.papers.reading import ocr

    pages = list(pages)
    for done, number in enumerate(numbers):
        if done >= limits.MAX_OCR_PAGES or time.monotonic() > stop:
            return pages, numbers[done:]
        page = ocr.read_picture(_picture(data, number, limits.WORKING_SIDE), number)
        if len(page.words) >= min(len(pages[number - 1].words), _FEW_WORDS):
            pages[number - 1] = page
    return pages, []


def _merged(typed: Reading, seen: Reading) -> Reading:
    """OCR fills what the text layer lacks, and never overrules it."""
    if not typed.kind:
        return seen if seen.kind else typed
    if seen.kind == typed.kind and seen.turns == typed.turns:
        doubted = {w.key for w in typed.warnings if w.code != "ticks_unclear"}
        added = seen.values.keys() - typed.values.keys() - doubted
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
        text = "\n".join(sentence.text for sentence in page.sentences)
        boxes = [rounded(word.shown) for sentence in page.sentences for word in sentence.words]
        reading.pages.append(PageText(page.turns, page.by_ocr, text, boxes, page.shape))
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


def locate(reading: Reading, key: str, value: str | date | Decimal) -> Found | None:
    """Where the page prints a date or an amount that was proposed from elsewhere, if it does."""
    if key not in DATE_KEYS + AMOUNT_KEYS:
        return None
    try:
        wanted = Decimal(str(value)) if key in AMOUNT_KEYS else date.fromisoformat(str(value))
    except (InvalidOperation, ValueError):
        return None
    if isinstance(wanted, Decimal) and not wanted.is_finite():
        return None
    for number, page in enumerate(reading.pages, 1):
        boxes = iter(page.boxes)
        for line in page.text.splitlines():
            words = [Word(text, box, box) for text, box in zip(line.split(), boxes, strict=False)]
            run = Run(words, number)
            for mention in dates(run) + amounts(run):
                if mention.has_year and wanted in (mention.day, mention.amount):
                    return mention.found()
    # A date whose year was inferred is on the page too, though not in full.
    own = reading.values.get(key)
    return own if own and own.value == str(wanted) else None
