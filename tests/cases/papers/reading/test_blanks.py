import math

import pytest
from PIL import Image, ImageDraw, ImageFilter

from cases.lib.page_layout import Page
from cases.papers.reading import reader
from cases.papers.reading.blanks import is_blank
from tests.cases.papers.reading import copier
from tests.cases.papers.reading.papers import NOTICE, lines, needs_ocr, pdf, picture_of
from tests.cases.papers.reading.photos import saved

FRONT = picture_of(pdf(lines(NOTICE * 4), size=12))
NOTHING = "This page intentionally left blank"


def signed(page):
    loops = [(700 + 3 * n + 14 * math.cos(n / 2), 1300 + 20 * math.sin(n / 2)) for n in range(70)]
    ImageDraw.Draw(page).line(loops, 150, 2)
    return page


@pytest.mark.parametrize("seed", range(5))
def test_a_back_is_blank_whatever_the_copier_left_on_it(seed):
    assert is_blank(copier.copied(copier.back(seed, FRONT), seed, seed % 4), Page(1))


def test_a_fax_header_leaves_a_page_blank():
    assert is_blank(copier.written(copier.back(1), copier.FAX_HEADER, (60, 25)), Page(1))


@pytest.mark.parametrize(
    "mark",
    [
        signed,
        lambda page: copier.written(page, "Paid", (600, 800)),
        lambda page: copier.written(page, "Total $4.10", (80, 90), size=14),
        lambda page: FRONT.filter(ImageFilter.GaussianBlur(3)),
        lambda page: page.point(lambda level: level // 4),
    ],
    ids=["pencilled signature", "one word", "receipt in a corner", "out of focus", "dark"],
)
def test_a_page_with_little_on_it_is_not_blank(mark):
    assert not is_blank(copier.copied(mark(copier.back(2)), 2), Page(1))


@pytest.mark.parametrize(
    ("text", "blank"),
    [(NOTHING, True), ("Esta página se dejó en blanco.", True), ("Leave no line blank", False)],
)
def test_a_page_may_say_that_it_is_blank(text, blank, monkeypatch):
    monkeypatch.setattr(reader, "ocr_installed", lambda: False)
    assert reader.see(pdf([(30, 20, copier.FAX_HEADER), (200, 400, text)])).blank is blank


@needs_ocr
def test_so_may_its_picture():
    page = copier.written(Image.new("L", (1275, 260), 255), NOTHING, (450, 120))
    assert reader.see(saved(page)).blank
