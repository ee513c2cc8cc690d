"""Whether anything is printed on a scanned page."""

import re

from PIL import Image, ImageChops, ImageFilter

from cases.lib.page_layout import Page, Word

_SAYS_BLANK = re.compile(r"(?:this page )?(?:is )?(?:intentionally )?left blank\.?")


def own_words(page: Page) -> list[Word]:
    return [w for cell in page.cells if not _SAYS_BLANK.fullmatch(cell.folded) for w in cell.words]


def is_blank(picture: Image.Image, page: Page) -> bool:
    if own_words(page):
        return False
    gray = picture.convert("L").reduce(2)
    edge = max(gray.size) // 20
    gray = gray.crop(
        (edge, edge, max(edge + 1, gray.width - edge), max(edge + 1, gray.height - edge))
    )
    ink = ImageChops.subtract(gray.filter(ImageFilter.BoxBlur(8)), gray)
    return sum(ink.histogram()[50:]) < 150
