"""What a copier makes of a page, and of its empty back."""

import random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

SHEET = (1275, 1650)  # Letter size at 150 dots per inch.
FAX_HEADER = "01/12/2027 09:14  FAX 6145550142   COUNTY JFS   P.003/012"


def copied(page, seed, turns=0):
    """Grey, a little askew and speckled, given this many quarter turns anticlockwise."""
    dice = random.Random(seed)
    page = page.convert("L").rotate(dice.uniform(-1.5, 1.5), Image.BICUBIC, fillcolor=255)
    pen, (width, height) = ImageDraw.Draw(page), page.size
    for _ in range(dice.randint(5, 60)):
        x, y, size = dice.randrange(width), dice.randrange(height), dice.choice([1, 1, 2, 3, 5])
        pen.ellipse((x, y, x + size, y + size), dice.randint(0, 120))
    if dice.random() < 0.5:
        pen.polygon(
            [(0, 0), (dice.randint(4, 30), 0), (dice.randint(0, 12), height), (0, height)], 40
        )
    if dice.random() < 0.3:
        pen.rectangle((0, height - dice.randint(3, 25), width, height), 70)
    grain = Image.frombytes("L", page.size, dice.randbytes(width * height))
    page = Image.blend(page.filter(ImageFilter.GaussianBlur(0.5)), grain, 0.06)
    return page.rotate(90 * turns, expand=True)


def back(seed, front=None):
    """An empty sheet, with what lot gives it: holes, folds, a streak, its front showing through."""
    dice = random.Random(seed)
    page = Image.new("L", SHEET, dice.randint(225, 255))
    if front:
        faint = dice.uniform(0.03, 0.14)
        through = ImageOps.mirror(front.convert("L").resize(SHEET)).filter(ImageFilter.BoxBlur(1))
        page = ImageChops.multiply(page, through.point(lambda level: 255 - (255 - level) * faint))
    pen, (width, height) = ImageDraw.Draw(page), SHEET
    if dice.random() < 0.4:
        x, inside = width - dice.randint(55, 85), dice.choice([20, 250])
        for y in (190, 825, 1460):
            pen.ellipse((x - 21, y - 21, x + 21, y + 21), inside, outline=60, width=2)
    if dice.random() < 0.4:
        for y in (height // 3, 2 * height // 3):
            pen.line((0, y, width, y + dice.randint(-8, 8)), dice.randint(120, 210), 2)
    if dice.random() < 0.2:
        pen.line((x := dice.randrange(width), 0, x, height), 90, 2)
    if dice.random() < 0.3:
        pen.line((width - 110, 45, width - 60, 85), 50, 3)  # A staple.
    return page


def written(page, text, at, size=22):
    page = page.copy()
    ImageDraw.Draw(page).text(at, text, 20, ImageFont.load_default(size))
    return page
