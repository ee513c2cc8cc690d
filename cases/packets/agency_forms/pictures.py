"""A page of an agency's form as a picture, with its boxes numbered for the person mapping them."""

import io
from collections.abc import Mapping
from contextlib import closing

import pypdfium2 as pdfium
from PIL import ImageDraw, ImageFont

from cases.lib.pdf.pdfium_lock import PDFIUM
from cases.models import AgencyForm
from cases.packets.agency_forms import library
from cases.packets.form_facts import Field

_LONG_SIDE = 1400
_BLUE = (20, 80, 170)


def numbered_page(form: AgencyForm, number: int, boxes: Mapping[int, Field]) -> bytes:
    """A PNG of the page, counted from 1."""
    blank = library.blank(form)
    with PDFIUM, closing(pdfium.PdfDocument(blank)) as document:
        page = document[number - 1]
        with closing(page.render(scale=_LONG_SIDE / max(page.get_size()))) as bitmap:
            image = bitmap.to_pil().convert("RGB")
            place = bitmap.get_posconv(page).to_bitmap
            corners = {n: (place(*b.rect[:2]), place(*b.rect[2:])) for n, b in boxes.items()}
    draw, font = ImageDraw.Draw(image, "RGBA"), ImageFont.load_default(18)
    for label, pair in corners.items():
        (left, right), (top, bottom) = (sorted(axis) for axis in zip(*pair, strict=True))
        draw.rectangle((left, top, right, bottom), fill=(*_BLUE, 24), outline=_BLUE)
        draw.rectangle((left, top, left + font.getlength(str(label)) + 2, top + 19), fill=_BLUE)
        draw.text((left + 1, top - 2), str(label), "white", font)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()
