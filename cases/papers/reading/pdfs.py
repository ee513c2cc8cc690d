"""A PDF's text layer as words, and its pages as pictures."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import pypdfium2 as pdfium
from PIL import Image

from cases.lib.page_layout import Box, Page, Word, around
from cases.lib.pdf.pdfium_lock import PDFIUM
from cases.lib.refusal import Refusal
from cases.papers.limits import MAX_PAGE_CHARACTERS, MAX_READ_PAGES, WORKING_SIDE
from cases.papers.reading.files import check_page_count, check_page_number

Letter = tuple[str, Box]

# Word processors draw boxes and bullets with Wingdings, whose codes come out as private ones.
_SYMBOLS = {0xF0FE: "☑", 0xF0FD: "☒", 0xF078: "☒", 0xF0FC: "✓", 0xF0B7: "•", 0xF0A7: "•"}
_SYMBOLS |= {0xF0A8: "☐", 0xF06F: "☐", 0xF071: "☐", 0xF072: "☐", 0x02: "-", 0xFFFE: "-"}


@contextmanager
def _opened(data: bytes) -> Iterator[Any]:
    with PDFIUM:
        try:
            with closing(pdfium.PdfDocument(data)) as document:
                check_page_count(len(document))
                yield document
        except pdfium.PdfiumError as error:
            if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
                raise Refusal(
                    "This PDF needs a password. Open it, print it to a new PDF, and add that."
                ) from None
            raise Refusal("This PDF is damaged. Download or scan it again.") from None


def pdf_picture(data: bytes, number: int, side: int = WORKING_SIDE) -> Image.Image:
    with _opened(data) as document:
        check_page_number(number, len(document))
        document.init_forms()
        page = document[number - 1]
        with closing(page.render(scale=side / max(page.get_size()))) as bitmap:
            image: Image.Image = bitmap.to_pil().convert("RGB")
            return image


def is_only_text(data: bytes, number: int) -> bool:
    """With no picture, drawing or form field, a look at the page can add nothing to its text."""
    with _opened(data) as document:
        page = document[number - 1]
        kinds = {part.type for part in page.get_objects()}
        return kinds == {pdfium.raw.FPDF_PAGEOBJ_TEXT} and not pdfium.raw.FPDFPage_GetAnnotCount(
            page
        )


def pdf_pages(data: bytes, most: int = MAX_READ_PAGES) -> list[Page]:
    """Every page, with the words of the first `most`."""
    with _opened(data) as document:
        return [
            _page(page, number) if number <= most else Page(number)
            for number, page in enumerate(document, 1)
        ]


def _page(page: Any, number: int) -> Page:
    by_angle = _letters(page.get_textpage())
    if not by_angle:
        return Page(number)
    # Text at any other angle than the body's is a watermark or a margin note.
    angle = Counter({a: len(letters) for a, letters in by_angle.items()}).most_common(1)[0][0]
    turns = round(angle / 90) % 4
    left, bottom, right, top = page.get_bbox()
    width, height = right - left, top - bottom
    if width <= 0 or height <= 0:
        return Page(number)
    letters = [
        (letter, (x0 - left, top - y1, x1 - left, top - y0))
        for letter, (x0, y0, x1, y1) in by_angle[angle]
    ]
    for _ in range(turns):
        letters = [(c, (height - y1, x0, height - y0, x1)) for c, (x0, y0, x1, y1) in letters]
        width, height = height, width
    words = [
        Word(text, box, (box[0] / width, box[1] / height, box[2] / width, box[3] / height))
        for text, box in dict.fromkeys(_words(letters))
        if box[3] - box[1] > 1 and box[2] > 0 and box[0] < width and box[3] > 0 and box[1] < height
    ]
    return Page(number, words, (turns - page.get_rotation() // 90) % 4, shape=height / width)


def _letters(text: Any) -> dict[int, list[Letter]]:
    by_angle: dict[int, list[Letter]] = {}
    matrix = pdfium.raw.FS_MATRIX()
    angle = 0
    for index in range(min(text.count_chars(), MAX_PAGE_CHARACTERS)):
        code = pdfium.raw.FPDFText_GetUnicode(text, index)
        letter = _SYMBOLS.get(code) or chr(min(code, 0x10FFFF))
        if letter.isspace() or not letter.isprintable():
            guessed = pdfium.raw.FPDFText_IsGenerated(text, index) == 1
            by_angle.get(angle, []).append(("" if guessed else " ", (0, 0, 0, 0)))
            continue
        pdfium.raw.FPDFText_GetMatrix(text, index, matrix)
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) * 15 % 360
        by_angle.setdefault(angle, []).append((letter, text.get_charbox(index, loose=True)))
    return by_angle


def _words(letters: list[Letter]) -> Iterator[tuple[str, Box]]:
    """An empty letter is a break that PDFium guessed. On some pages it guesses one everywhere."""
    word: list[Letter] = []
    guessed = False
    for letter, box in [*letters, (" ", (0.0, 0.0, 0.0, 0.0))]:
        if not letter:
            guessed = True
            continue
        if word and (letter == " " or _apart(word[-1][1], box, 0.1 if guessed else 0.3)):
            text = unicodedata.normalize("NFC", "".join(c for c, _ in word))
            yield text, around(b for _, b in word)
            word = []
        if letter != " ":
            word.append((letter, box))
        guessed = False


def _apart(last: Box, box: Box, space: float) -> bool:
    height = last[3] - last[1]
    return not -height < box[0] - last[2] < space * height or abs(box[3] - last[3]) > height / 2
