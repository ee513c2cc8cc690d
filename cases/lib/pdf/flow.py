"""Sets headings, paragraphs and rows down letter pages, which can be counted before drawing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from cases.lib.pdf.pen import LETTER, Pen
from cases.lib.pdf.shaping import shorten, width, wrap

LEFT, RIGHT, TOP, BOTTOM = 54.0, 558.0, 738.0, 60.0
WIDTH = RIGHT - LEFT
SOFT = 0.33  # the grey of labels: dark enough to survive a fax

Drawing = Callable[[Pen, float], None]


@dataclass(frozen=True)
class Cell:
    text: str
    width: float = WIDTH
    bold: bool = False
    grey: float = 0
    right: bool = False
    rtl: bool = False


class Flow:
    def __init__(self) -> None:
        self.pages: list[list[tuple[Drawing, float]]] = [[]]
        self._y = TOP

    def keep(self, height: float) -> None:
        """Start a new page unless this much fits on the present one."""
        if self._y - height < BOTTOM and self.pages[-1]:
            self.pages.append([])
            self._y = TOP

    def gap(self, height: float) -> None:
        self._y -= height

    def block(self, height: float, drawing: Drawing) -> None:
        """Reserve room for a drawing, which is given the pen and its lower edge."""
        if height:
            self.keep(height)
        self._y -= height
        self.pages[-1].append((drawing, self._y))

    def rule(self, weight: float = 0.5, grey: float = 0.75) -> None:
        self.block(0, lambda pen, y: pen.rule(LEFT, y, RIGHT, weight, grey))

    def row(self, cells: Sequence[Cell], size: float = 10, leading: float = 1.35) -> None:
        gutter = 8 if len(cells) > 1 else 0
        columns = [wrap(cell.text, cell.width - gutter, size, cell.bold) for cell in cells]
        lines = list(zip_longest(*columns, fillvalue=""))
        self.keep(min(len(lines), 4) * size * leading)
        for line in lines:
            self.block(size * leading, _line(cells, line, size))

    def title(self, text: str, rtl: bool = False) -> None:
        self.row([Cell(text, bold=True, rtl=rtl)], size=20, leading=1.2)
        self.gap(6)

    def heading(self, text: str) -> None:
        self.gap(16)
        self.keep(70)
        self.block(0, lambda pen, y: bookmark(pen, text, y))
        self.row([Cell(text, bold=True)], size=12)
        self.gap(2)
        self.rule(1, 0)

    def paragraph(self, text: str, size: float = 10, grey: float = 0) -> None:
        self.row([Cell(text, grey=grey)], size)

    def ruled_row(self, *cells: Cell) -> None:
        self.gap(3)
        self.row(cells)
        self.gap(3)
        self.rule()

    def facts(self, facts: Sequence[tuple[str, str]]) -> None:
        for label, value in facts:
            self.ruled_row(Cell(label, 140, grey=SOFT), Cell(value, WIDTH - 140))

    def draw(self, pen: Pen, finish_page: Callable[[int], None]) -> None:
        for number, page in enumerate(self.pages, 1):
            for drawing, y in page:
                drawing(pen, y)
            finish_page(number)
            pen.canvas.showPage()


def _line(cells: Sequence[Cell], texts: Sequence[str], size: float) -> Drawing:
    def draw(pen: Pen, y: float) -> None:
        left = LEFT
        for cell, text in zip(cells, texts, strict=True):
            right = cell.right or cell.rtl
            x, up = left + cell.width if right else left, y + size / 3
            pen.text(x, up, text, size, bold=cell.bold, grey=cell.grey, right=right, rtl=cell.rtl)
            left += cell.width

    return draw


def bookmark(pen: Pen, title: str, top: float, key: str = "") -> None:
    key = key or f"{pen.canvas.getPageNumber()}-{top}"
    pen.canvas.bookmarkHorizontalAbsolute(key, top)
    pen.canvas.addOutlineEntry(shorten(title, 900, 10) or "Document", key)


def footer(pen: Pen, text: str, page: int, pages: int, page_width: float = LETTER[0]) -> None:
    footer_with(pen, text, f"Page {page} of {pages}", page_width)


def footer_with(pen: Pen, text: str, count: str, page_width: float = LETTER[0]) -> None:
    right = page_width - LEFT
    size = 9 if width(text + count, 9) + 12 <= right - LEFT else 7.5
    pen.rule(LEFT, 37, right)
    pen.text(LEFT, 25, shorten(text, right - LEFT - width(count, size) - 12, size), size)
    pen.text(right, 25, count, size, right=True)
