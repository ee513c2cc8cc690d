"""A plain letter in any script, with room to sign and a QR code if wanted."""

from dataclasses import dataclass
from datetime import date

from cases.lib.pdf.flow import LEFT, RIGHT, SOFT, WIDTH, Cell, Drawing, Flow, footer_with
from cases.lib.pdf.pen import Pen
from cases.lib.pdf.shaping import has_rtl, width
from cases.packets.translating import language_of, page_number
from cases.rules.days import long_date

__all__ = ["Letter", "long_date", "render_letter"]  # `long_date` was released from here

_QR_SIDE, _LABELS = 130, 220


@dataclass(frozen=True)
class Table:
    title: str
    rows: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Ink:
    """What an electronic signature writes on the lines."""

    name: str
    on: date


@dataclass(frozen=True)
class Letter:
    title: str
    facts: tuple[tuple[str, str], ...]
    paragraphs: tuple[str, ...]
    sign_line: bool = False
    qr: str = ""
    # For a letter in another language.
    sign_labels: tuple[str, str] = ("Signature", "Date")
    tables: tuple[Table, ...] = ()  # between the facts and the paragraphs
    ink: Ink | None = None
    language: str = ""  # of the labels that the layout adds, beside English
    rtl: bool = False
    in_english: str = ""  # under a translation that no speaker has read


def render_letter(letter: Letter) -> bytes:
    flow = Flow()
    flow.title(letter.title, letter.rtl)
    flow.gap(6)
    flow.rule(1, 0)
    flow.facts(letter.facts)
    for table in letter.tables:
        flow.heading(table.title)
        for label, value in table.rows:
            flow.ruled_row(Cell(label, _LABELS, grey=SOFT), Cell(value, WIDTH - _LABELS))
    flow.gap(8)
    for number, paragraph in enumerate(letter.paragraphs, 1):
        flow.gap(9)
        if letter.sign_line and number == len(letter.paragraphs):
            flow.keep(130)  # a signature alone on a page signs nothing
        rtl = letter.rtl and has_rtl(paragraph)
        flow.row([Cell(paragraph, rtl=rtl)], 11, 1.55 if letter.in_english else 1.35)
    if letter.sign_line:
        flow.block(66, _sign_line(letter.sign_labels, letter.ink))
    if letter.qr:
        flow.block(_QR_SIDE + 16, _qr_code(letter.qr))
    if letter.in_english:
        flow.gap(10)
        flow.rule()
        flow.gap(5)
        flow.paragraph(letter.in_english, 9)
    pen = Pen(letter.title)

    def finish_page(page: int) -> None:
        if len(flow.pages) > 1:
            count = page_number(language_of(letter.language), page, len(flow.pages))
            title = "" if letter.rtl else letter.title.replace("\n", " / ")
            footer_with(pen, title, count)

    flow.draw(pen, finish_page)
    return pen.finish()


def _sign_line(captions: tuple[str, str], ink: Ink | None) -> Drawing:
    written = (f"/s/ {ink.name}", f"{ink.on:%m/%d/%Y}") if ink else ("", "")
    lines = ((LEFT, RIGHT - 180), (RIGHT - 150, RIGHT))

    def draw(pen: Pen, y: float) -> None:
        for (left, right), caption, text in zip(lines, captions, written, strict=True):
            size = min(13, 13 * (right - left) / (width(text, 13) or 1))
            pen.text(left, y + 17, text, size)
            pen.rule(left, y + 12, right, grey=0)
            pen.text(left, y, caption, 9, grey=SOFT)

    return draw


def _qr_code(text: str) -> Drawing:
    # Imported here because the package loads every kind of barcode.
    from reportlab.graphics.barcode.qr import QrCode

    def draw(pen: Pen, y: float) -> None:
        pen.canvas.setFillGray(0)
        QrCode(text, width=_QR_SIDE, height=_QR_SIDE, qrLevel="M").drawOn(pen.canvas, LEFT - 12, y)

    return draw
