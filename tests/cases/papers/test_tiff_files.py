import io
import struct

import pytest
from PIL import ExifTags, Image, ImageDraw
from PIL.TiffImagePlugin import AppendingTiffWriter
from pypdf import PdfReader

from cases.lib.refusal import Refusal
from cases.papers.files import prepare
from tests import samples

Tag = ExifTags.Base


def tiff(*frames):
    """Each frame is an image and how it is saved."""
    saved = io.BytesIO()
    with AppendingTiffWriter(saved) as writer:
        for image, options in frames:
            image.copy().save(writer, "TIFF", **options)
            writer.newFrame()
    return saved.getvalue()


def fax(rows=98, **options):
    image = Image.new("1", (1728, 11 * rows), 1)
    ImageDraw.Draw(image).text((100, 100), "Send your pay stubs", font_size=60)
    return image, {"compression": "group4", "dpi": (204, rows)} | options


def pages(data, **limits):
    prepared = prepare(data, "fax.tif", **limits)
    assert (prepared.media_type, prepared.extension) == ("application/pdf", ".pdf")
    assert prepare(prepared.data, "fax.pdf", **limits) == prepared
    return PdfReader(io.BytesIO(prepared.data)).pages


def inches(page):
    return round(page.mediabox.width / 72, 1), round(page.mediabox.height / 72, 1)


@pytest.mark.parametrize(
    "frame",
    [
        fax(),
        fax(196, compression="group3"),
        fax(tiffinfo={Tag.FillOrder: 2}),
        fax(compression="raw"),
        (fax()[0], {"resolution_unit": 3, "x_resolution": 80.3, "y_resolution": 38.5}),
    ],
)
def test_a_fax_is_a_small_letter_page_with_every_dot(frame):
    (page,) = pages(tiff(frame))
    assert inches(page) == (8.5, 11)
    assert len(prepare(tiff(frame), "fax").data) < 3000
    assert prepare(tiff(frame), "fax") == prepare(tiff(frame), "fax")
    shown = samples.page_image(prepare(tiff(frame), "fax").data, 0)
    assert (shown.getpixel((5, 5)), shown.convert("L").getextrema()[0]) == ((255, 255, 255), 0)
    assert page.images[0].image.convert("1").tobytes() == frame[0].tobytes()


def test_each_frame_has_its_own_colours_and_size_and_a_preview_is_no_page():
    marked = samples.marked_image()
    data = tiff(
        fax(),
        (marked.resize((30, 40)), {"tiffinfo": {Tag.NewSubfileType: 1}}),
        (marked, {"compression": "jpeg", "dpi": (100, 100)}),
        (marked.convert("P"), {"compression": "tiff_lzw"}),
        (marked.convert("CMYK"), {"dpi": (10, 10)}),
        (marked.convert("RGBA"), {"dpi": (0, 0)}),
        (Image.new("I;16", (300, 400), 32896), {"dpi": (50, 50)}),
    )
    assert [inches(x) for x in pages(data)] == [(8.5, 11), (3, 4), *[(8.2, 11)] * 3, (6, 8)]
    pdf = prepare(data, "post.tif").data
    for index, colour in enumerate([(255, 255, 255), *[(0, 0, 255)] * 4, (128, 128, 128)]):
        assert samples.page_image(pdf, index, 0.2).getpixel((3, 3)) == pytest.approx(colour, abs=70)


@pytest.mark.parametrize("mode", ["1", "L"])
@pytest.mark.parametrize(("orientation", "angle"), [(3, 180), (6, 90), (8, 270)])
def test_a_page_is_turned_as_its_tag_says(mode, orientation, angle):
    upright = Image.new(mode, (200, 150), "white")
    upright.paste("black", (0, 0, 50, 50))
    dpi = (100, 50) if angle == 180 else (50, 100)
    options = {"dpi": dpi, "compression": "tiff_lzw", "tiffinfo": {Tag.Orientation: orientation}}
    data = tiff(*[(upright.rotate(angle, expand=True), options)] * 2)
    assert [inches(page) for page in pages(data)] == [(2, 3)] * 2
    for index in (0, 1):
        assert samples.page_image(prepare(data, "fax").data, index).getpixel((9, 9)) == (0, 0, 0)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("compression", ["group4", "raw"])
def test_a_file_cut_short_anywhere_is_refused_and_never_loses_a_page(compression):
    data = tiff(*[(Image.new("1", (16, 16), 1), {"compression": compression})] * 3)
    whole = prepare(data, "fax.tif")
    for length in range(4, len(data), 3):
        try:
            assert prepare(data[:length], "fax.tif") == whole  # only padding was lost
        except Refusal as refusal:
            assert "damaged TIFF" in str(refusal)


def claiming(side, mode="1", frames=1):
    data = tiff(*[(Image.new(mode, (77, 77)), {"compression": "tiff_lzw"})] * frames)
    for tag in (Tag.ImageWidth, Tag.ImageLength):
        data = data.replace(
            struct.pack("<HHLH", tag, 3, 1, 77), struct.pack("<HHLH", tag, 3, 1, side)
        )
    return data


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (claiming(77, frames=3), "more than 2 pages"),
        (claiming(60_000), "more than 80 megapixels"),
        (claiming(7000, "RGB"), "colour TIFF of more than 36 megapixels"),
        (claiming(8000, frames=2), "too much detail"),
        (claiming(900), "damaged TIFF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_too_much_is_refused(data, reason):
    with pytest.raises(Refusal, match=f"^fax.tif .*{reason}"):
        prepare(data, "fax.tif", most_pages=2)


def test_pages_shrink_to_fit_the_limit():
    data = tiff((Image.effect_noise((400, 400), 30), {"compression": "jpeg", "quality": 50}))
    assert len(prepare(data, "post.tif").data) > len(data) + 5000
    assert len(pages(data, most_bytes=len(data) + 5000)) == 1
