"""Whether anything is printed on a scanned page. A doubtful page is not blank."""

import re
from collections.abc import Iterator

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageStat

from cases.lib.page_layout import Page, Run, Word
from cases.papers.reading.files import turned

_SAYS_NOTHING = re.compile(
    r"\W*(?:(?:this|page|side|is|was|has|been|intentionally|purposely|deliberately|left) ?)+"
    r"blank(?: (?:intentionally|on purpose))?\W*|\W*blank page\W*"
    r"|\W*(?:esta )?pagina (?:[a-z]+ ){0,5}en blanco(?: [a-z]+){0,2}\W*"
    r"|scanned (?:with|by) \w+"
)
_FAX_COUNTER = re.compile(r"\bp\.? ?0\d\d?\b")
_TIME = re.compile(r"\d:\d\d")

_SIDE = 1100  # Pixels, which makes four of them a millimetre of a letter page.
_FAINT, _DARK = 28, 70  # Grey levels under the paper's. Show-through is fainter than both.
# In millimetres. Shadows and fax headers keep to the rim, holes and staples to the margin.
_RIM, _MARGIN, _STAPLE, _HOLE, _SPECK = 12, 22, 15, 8, 4

Spot = tuple[int, int]


def own_rows(page: Page) -> list[list[Run]]:
    """Its rows, without what a fax or a scanner added, or a line that says it is blank."""
    return [row for row in page.rows if not _is_added(row)]


def own_words(page: Page) -> list[Word]:
    return [word for row in own_rows(page) for cell in row for word in cell.words]


def _is_added(row: list[Run]) -> bool:
    text, top = " ".join(cell.folded for cell in row), row[0].words[0].shown[1]
    if (top < 0.05 and _TIME.search(text)) or (not 0.08 < top < 0.94 and _FAX_COUNTER.search(text)):
        return True
    return bool(_SAYS_NOTHING.fullmatch(text))


def is_blank(picture: Image.Image, page: Page) -> bool:
    """By the picture, which needs no OCR. Any words that `page` has must not be its own."""
    if own_words(page):
        return False
    scale = _SIDE / max(picture.size)
    size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    gray = turned(picture.convert("L").resize(size, Image.Resampling.BOX), page.turns)
    paper = ImageStat.Stat(gray).median[0]
    if paper < 2 * _DARK or min(size) < 8 * _MARGIN:
        return False
    ink = _ink(gray)
    for word in page.words:
        left, top, right, bottom = (a * b for a, b in zip(word.shown, gray.size * 2, strict=True))
        ImageDraw.Draw(ink).rectangle((left - 10, top - 6, right + 10, bottom + 6), 0)
    # A picture that is out of focus has no strokes, only dark patches.
    inside = gray.reduce(12)
    inside = inside.crop((8, 8, inside.width - 8, inside.height - 8))
    if sum(inside.histogram()[: paper - _DARK]) > 8:
        return False
    grid = ink.reduce(4)
    return not any(_is_writing(blot, grid.size) for blot in _blots(grid))


def _ink(gray: Image.Image) -> Image.Image:
    """What is darker than its row and than its column, as a fold, a streak or an edge is not."""
    across, down = (gray.filter(ImageFilter.BoxBlur(reach)) for reach in ((8, 0), (0, 8)))
    darker = ImageChops.subtract(ImageChops.darker(across, down), gray)
    return darker.point(lambda level: 255 * (level > _FAINT))


def _blots(grid: Image.Image) -> Iterator[list[Spot]]:
    """Groups of inked millimetres that touch, or nearly do."""
    levels = grid.tobytes()
    inked = {
        (x, y)
        for y in range(_RIM, grid.height - _RIM)
        for x in range(_RIM, grid.width - _RIM)
        if levels[y * grid.width + x] > 24
    }
    while inked:
        blot = [inked.pop()]
        for x, y in blot:
            near = {(x + a, y + b) for a in range(-2, 3) for b in range(-2, 3)} & inked
            inked -= near
            blot += near
        yield blot


def _is_writing(blot: list[Spot], size: tuple[int, int]) -> bool:
    xs, ys = zip(*blot, strict=True)
    short, long = sorted((max(xs) - min(xs) + 1, max(ys) - min(ys) + 1))
    x, y = sum(xs) / len(blot), sum(ys) / len(blot)
    compact = long <= _HOLE or (long <= _STAPLE and long < 2.5 * short)
    if compact and min(x, y, size[0] - x, size[1] - y) < _MARGIN:
        return False
    return long > _SPECK and short > 1 and len(blot) > 2 * _SPECK
