"""A text file laid out as a typewriter would, so that it has pages and positions too."""

import io
import re
import textwrap
import unicodedata

import pymupdf_fonts
from PIL import Image, ImageDraw, ImageFont

from cases.lib.page_layout import Page, Word
from cases.lib.refusal import Refusal
from cases.lib.text import decode
from cases.papers.limits import MAX_TEXT_BYTES
from cases.papers.reading.files import check_page_count, check_page_number

_LINES, _COLUMNS, _WIDEST, _MARGIN = 66, 80, 140, 4
_LETTER, _LINE = 0.6, 1.3  # In font sizes.


def _sheets(data: bytes) -> list[list[str]]:
    return [sheet for part in _parts(data) for sheet in part]


def _parts(data: bytes) -> list[list[list[str]]]:
    """The sheets between one form feed and the next."""
    if len(data) > MAX_TEXT_BYTES:
        raise Refusal(
            f"This is not a PDF or a photo, and text can be at most {MAX_TEXT_BYTES // 1000} kB. "
            "Save or print it as a PDF."
        )
    decoded = decode(data)
    if decoded is None or "\0" in decoded:
        raise Refusal("This is not a PDF, a photo or plain text. Save or print it as a PDF.")
    text = re.sub("[\u200b\ufeff\xad]", "", unicodedata.normalize("NFC", decoded))
    parts = [_filled(part) for part in text.rstrip().split("\f")]
    check_page_count(sum(map(len, parts)))
    return parts


def _filled(text: str) -> list[list[str]]:
    lines = [
        part
        for line in text.strip("\r\n").expandtabs().replace("\xa0", " ").splitlines()
        for part in ([line] if len(line) <= _WIDEST else textwrap.wrap(line, 100))
    ]
    return [lines[start : start + _LINES] for start in range(0, len(lines), _LINES)] or [[]]


def _size(lines: list[str]) -> tuple[float, float]:
    columns = max([_COLUMNS, *map(len, lines)])
    return (columns + 2 * _MARGIN) * _LETTER, (_LINES + 2 * _MARGIN) * _LINE


def _words(lines: list[str]) -> list[Word]:
    width, height = _size(lines)
    words = []
    for row, line in enumerate(lines, _MARGIN):
        for match in re.finditer(r"\S+", line):
            left, right = ((column + _MARGIN) * _LETTER for column in match.span())
            top, bottom = row * _LINE, row * _LINE + 1.2
            shown = (left / width, top / height, right / width, bottom / height)
            words.append(Word(match[0], (left, top, right, bottom), shown))
    return words


def text_pages(data: bytes) -> list[Page]:
    return [
        Page(
            number, words := _words(lines), shape=_size(lines)[1] / _size(lines)[0], blank=not words
        )
        for number, lines in enumerate(_sheets(data), 1)
    ]


def overflow_pages(data: bytes) -> set[int]:
    """Those that begin only because the page before was full, and not at a form feed."""
    places = [place for part in _parts(data) for place in range(len(part))]
    return {number for number, place in enumerate(places, 1) if place}


def text_picture(data: bytes, number: int, side: int) -> Image.Image:
    sheets = _sheets(data)
    check_page_number(number, len(sheets))
    width, height = _size(sheets[number - 1])
    size = side / max(width, height)
    image = Image.new("RGB", (round(width * size), round(height * size)), "white")
    font = ImageFont.truetype(io.BytesIO(pymupdf_fonts.myfont("fimo")), size)
    pen = ImageDraw.Draw(image)
    for word in _words(sheets[number - 1]):
        pen.text((word.level[0] * size, word.level[1] * size), word.text, "black", font)
    return image
