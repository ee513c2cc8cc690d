import io
import random
import sys

import pytest
from PIL import Image
from pypdf import PdfReader
from pypdf.generic import BooleanObject, NameObject

from cases.lib.pdf.photos import within
from cases.lib.refusal import Refusal
from cases.packets.render import render_packet
from cases.packets.spec import Enclosure, PacketSpec
from cases.papers.files import prepare
from cases.papers.limits import MAX_BYTES, MAX_PAGES
from cases.papers.photo_files import STORED_PIXELS
from cases.papers.reading.files import picture
from cases.papers.reading.reader import read
from tests import samples


def stored_image(data, name="photo.jpg"):
    prepared = prepare(data, name)
    assert (prepared.media_type, prepared.extension, prepared.pages) == ("image/jpeg", ".jpg", 1)
    return Image.open(io.BytesIO(prepared.data))


def enclosed(prepared):
    enclosure = Enclosure("Proof", prepared.data, prepared.media_type)
    return render_packet(PacketSpec("Packet", "1", (), "", (), (), (enclosure,)))


def dynamic_form():
    flag = {NameObject("/NeedsRendering"): BooleanObject(True)}
    return samples.edited(samples.pdf(), lambda writer: writer.root_object.update(flag))


def test_an_ordinary_pdf_is_stored_as_it_came_whatever_its_name():
    data = samples.pdf(pages=3)
    prepared = prepare(data, "scan.jpg")
    assert (prepared.data, prepared.extension, prepared.pages) == (data, ".pdf", 3)


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-128", "AES-256"])
def test_a_pdf_with_only_an_owner_password_reaches_the_packet(algorithm):
    packet = enclosed(prepare(samples.owner_password_pdf(algorithm), "stub.pdf"))
    assert "Sample page 1" in samples.page_texts(packet.data)[1]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (samples.locked_pdf, "needs a password"),
        (samples.truncated_pdf, "damaged"),
        (samples.pageless_pdf, "no pages"),
        (dynamic_form, "only in Adobe Reader"),
        (lambda: b"", "is empty"),
        (lambda: b"Just words", "is not a PDF"),
        (lambda: samples.pdf(pages=MAX_PAGES + 1), "more than 100 pages"),
        (lambda: samples.pdf() + bytes(MAX_BYTES), "larger than 25 MB"),
        (lambda: samples.photo()[:-900], "damaged photo"),
        (lambda: samples.encoded(Image.new("1", (9200, 9200)), "PNG"), "80 megapixels"),
    ],
)
def test_a_refusal_names_the_file_and_the_reason(make, reason):
    with pytest.raises(Refusal, match=f"^march.pdf .*{reason}"):
        prepare(make(), "march.pdf")


def test_a_scan_may_be_allowed_more_than_a_paper():
    data = samples.pdf(pages=MAX_PAGES + 1) + b" " * 2**20
    assert prepare(data, "post.pdf", most_pages=200).pages == 101
    with pytest.raises(Refusal, match="larger than 1 MB"):
        prepare(data, "post.pdf", most_bytes=2**20, most_pages=200)


def test_a_photo_is_turned_upright_and_loses_its_location():
    image = stored_image(samples.sideways_photo())
    assert image.size == (300, 400)
    assert image.getpixel((20, 20)) == pytest.approx((0, 0, 255), abs=8)
    assert not image.getexif()


def test_a_heic_photo_named_jpg_is_read_by_its_content():
    pytest.importorskip("pillow_heif", reason="needs the heic extra")
    assert stored_image(samples.heic_photo()).getpixel((20, 20))[2] > 240


def test_without_the_extra_a_heic_photo_says_what_to_do(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(Refusal, match=r"IMG\.jpg is an iPhone .* Most Compatible"):
        prepare(b"\0\0\0\x18ftypheic" + bytes(40), "IMG.jpg")


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "shown"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", (255, 255, 255)),
        ("LA", (0, 0), "PNG", (255, 255, 255)),
        ("I;16", 32896, "PNG", (128, 128, 128)),
        ("1", 1, "PNG", (255, 255, 255)),
        ("P", (255, 0, 0), "PNG", (255, 0, 0)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
    ],
)
def test_every_colour_mode_looks_as_it_would_on_paper(mode, colour, kind, shown):
    image = stored_image(samples.encoded(Image.new(mode, (40, 40), colour), kind))
    assert image.convert("RGB").getpixel((9, 9)) == pytest.approx(shown, abs=4)


def test_a_huge_photo_is_stored_at_print_size():
    image = stored_image(samples.encoded(Image.new("L", (5100, 6600)), "JPEG"))
    assert image.size == (2550, 3300)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_set_as_the_same_pdf_however_it_was_saved(encoding):
    text = "Aviso de renovación\nSeñora Peña: envíe <b> & más\n"
    prepared = prepare(text.replace("\n", "\r\n").encode(encoding), "AVISO.TXT")
    assert prepared == prepare(text.encode(), "aviso.txt")
    assert samples.page_texts(prepared.data)[0].strip() == text.strip()


@pytest.mark.parametrize("text", ["One\fTwo", "One\r\n\f\r\nTwo\n\f", "One\f\fTwo", "\fOne"])
def test_a_form_feed_starts_a_page_as_it_does_for_the_reader(text):
    stored = samples.page_texts(prepare(text.encode(), "post.txt").data)
    seen = read(text.encode(), "post.txt").pages
    assert [page.strip() for page in stored] == [page.text for page in seen]
    assert len(stored) > 1


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b" \n", "is empty"), (b"PK\3\4\0\0abc", "not plain text"), (b"a\n" * 6000, "100 pages")],
    ids=["blank", "binary", "long"],
)
def test_a_txt_file_must_hold_a_document(data, reason):
    with pytest.raises(Refusal, match=reason):
        prepare(data, "notes.txt")


def test_a_mangled_file_is_refused_or_else_always_makes_the_same_packet():
    chance = random.Random(1)
    originals = [samples.pdf(pages=2), samples.fillable_form(), samples.sideways_photo()]
    accepted = 0
    for original in originals * 40:
        data = bytearray(original)
        for _ in range(3):
            data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            prepared = prepare(bytes(data), "file")
        except Refusal:
            continue
        accepted += 1
        assert prepare(bytes(data), "file") == prepared
        assert len(PdfReader(io.BytesIO(enclosed(prepared).data)).pages) == 1 + prepared.pages
    assert 30 < accepted < 120


def test_a_huge_colour_png_is_refused_by_storing_and_reading_before_it_is_decoded():
    header = samples.encoded(Image.new("RGBA", (8900, 8900)), "PNG", compress_level=1)[:2000]
    for take in (prepare, read):
        with pytest.raises(Refusal, match=r"colour PNG of more than 36 megapixels\. Save it as"):
            take(header, "scan.png")


def test_the_largest_phone_photo_is_both_stored_and_read():
    photo = samples.encoded(Image.new("L", (9248, 6936), "white"), "JPEG")
    assert stored_image(photo).size == (3349, 2512) and picture(photo).size == (2200, 1650)


def test_shrinking_in_strips_leaves_no_seam():
    noise = Image.frombytes("L", (4000, 3000), random.Random(1).randbytes(12_000_000))
    whole = noise.resize(within(noise.size, STORED_PIXELS), Image.Resampling.LANCZOS)
    stored = prepare(samples.encoded(noise, "PNG", compress_level=0), "scan.png").data
    assert stored == samples.encoded(whole, "JPEG", quality=85)
