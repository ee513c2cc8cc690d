"""Turns a clean page into what a phone makes of it: tilted, turned, shaded, soft and noisy."""

import io
import random

from PIL import Image, ImageChops, ImageFilter


def phone_photo(page, seed, turns=None):
    """JPEG bytes of the page on a table, given this many quarter turns anticlockwise."""
    dice = random.Random(seed)
    page = page.convert("RGB")
    margin = max(page.size) // 14
    table = tuple(dice.randint(70, 150) for _ in range(3))
    photo = Image.new("RGB", (page.width + 2 * margin, page.height + 2 * margin), table)
    photo.paste(page, (margin, margin))
    corners = (0, 0, 0, photo.height, photo.width, photo.height, photo.width, 0)
    askew = [corner + dice.uniform(-0.4, 0.4) * margin for corner in corners]
    smooth = Image.Resampling.BICUBIC
    photo = photo.transform(photo.size, Image.Transform.QUAD, askew, smooth, fillcolor=table)
    photo = photo.rotate(dice.choice((-1, 1)) * dice.uniform(2, 7), smooth, True, fillcolor=table)
    light = Image.frombytes("L", (2, 2), bytes(dice.randint(165, 250) for _ in range(4)))
    photo = ImageChops.multiply(photo, light.resize(photo.size, smooth).convert("RGB"))
    photo.thumbnail((2400, 2400))
    grain = Image.frombytes("L", photo.size, dice.randbytes(photo.width * photo.height))
    photo = Image.blend(photo.filter(ImageFilter.GaussianBlur(0.8)), grain.convert("RGB"), 0.05)
    photo = photo.rotate(90 * (dice.randint(1, 3) if turns is None else turns), expand=True)
    return saved(photo, "JPEG", quality=70)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
