import io
import json
import subprocess
import sys

import pytest
from PIL import Image, ImageFilter
from pypdf import PdfWriter

from cases.lib.refusal import Refusal
from cases.papers import limits
from cases.papers.reading import reader
from cases.papers.reading.reader import Reading, page_image, photo_problem, read
from cases.released.reader_wrappers import locate
from tests.cases.papers.reading.papers import NOTICE, lines, needs_ocr, pay_stub, pdf, picture_of
from tests.cases.papers.reading.photos import phone_photo, saved

TEXT = NOTICE.format("Return the renewal form by March 15, 2027. You get $1,204.00 a month.")
PDF = pdf(lines(TEXT), size=11)


def marked(data, reading, key):
    """The part of the shown page that a value's box covers."""
    place = reading.values[key].places[0]
    image = Image.open(io.BytesIO(page_image(data, place.page, reading.turns[place.page - 1])))
    return image.crop([edge * side for edge, side in zip(place.box, image.size * 2, strict=True)])


def test_a_reading_survives_json():
    reading = read(PDF, "notice.pdf")
    assert Reading.from_json(json.loads(json.dumps(reading.to_json()))) == reading


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(encoding):
    text = NOTICE.format("Fecha límite: 15 de marzo de 2027").replace("\n", "\r\n")
    assert read(text.encode(encoding), "a.txt").values["due_date"].value == "2027-03-15"


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_box_marks_its_value_on_a_turned_pdf(rotation):
    writer, file = PdfWriter(clone_from=io.BytesIO(PDF)), io.BytesIO()
    writer.pages[0].rotate(rotation)
    writer.write(file)
    reading = read(file.getvalue(), "notice.pdf")
    assert reading.turns == [-rotation // 90 % 4]
    assert reading.values["due_date"].places[0].text == "March 15, 2027."
    assert marked(file.getvalue(), reading, "due_date").convert("L").getextrema()[0] < 80


def test_it_locates_only_what_the_page_prints():
    reading = read(PDF, "notice.pdf")
    assert locate(reading, "due_date", "2027-03-15") == reading.values["due_date"]
    assert locate(reading, "amount", "1204").value == "1204.00"
    absent = [("due_date", "2027-03-16"), ("amount", "204"), ("gross", "sNaN"), ("dated", "soon")]
    assert [locate(reading, key, value) for key, value in absent] == [None] * 4


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (PDF[:200], "damaged"),
        (pdf(lines(TEXT), encrypt="secret"), "password"),
        (pdf(*[[]] * (limits.MAX_PAGES + 1)), "pages"),
        (saved(picture_of(PDF))[:2000], "damaged"),
        (saved(Image.new("1", (9000, 9000))), "pixels"),
        (b"PK\x03\x04" + bytes(range(256)), "not a PDF"),
        (bytes(limits.MAX_BYTES + 1), "MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(data, cause):
    with pytest.raises(Refusal, match=f"^mail.bin: .*{cause}"):
        read(data, "mail.bin")


def test_without_ocr_a_photo_says_so_and_a_pdf_still_reads(monkeypatch):
    monkeypatch.setattr(reader, "ocr_installed", lambda: False)
    photo, typed = read(saved(picture_of(PDF)), "a.png"), read(PDF, "a.pdf")
    assert (photo.kind, photo.ocr_missing, photo.turns) == (None, True, [0])
    assert (typed.kind, typed.ocr_missing) == ("notice", False)


def test_importing_the_reader_loads_neither_django_nor_ocr():
    code = "import sys, cases.reading.reader; print({'django', 'rapidocr'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda page: page.filter(ImageFilter.GaussianBlur(5)), "blurry"),
        (lambda page: page.point(lambda level: level // 8), "dark"),
        (lambda page: page.resize((300, 400)), "small"),
        (lambda page: Image.new("RGB", page.size, "ivory"), "blank"),
    ],
)
def test_a_bad_photo_is_caught(spoil, problem):
    assert problem in photo_problem(saved(spoil(picture_of(PDF)), "JPEG"))


def test_an_ordinary_photo_or_a_pdf_is_no_problem():
    assert [photo_problem(phone_photo(picture_of(PDF), 1)), photo_problem(PDF)] == [None, None]


@needs_ocr
@pytest.mark.parametrize("turns", [2, 3])
def test_it_reads_a_turned_phone_photo_and_marks_the_value(turns):
    photo = phone_photo(picture_of(PDF), turns, turns)
    reading = read(photo, "photo.jpg")
    assert (reading.plain(), reading.turns) == (read(PDF, "a.pdf").plain(), [turns])
    assert marked(photo, reading, "due_date").convert("L").getextrema()[0] < 110


@needs_ocr
def test_it_reads_a_heic_photo_of_a_stub_whatever_its_name():
    pytest.importorskip("pillow_heif", reason="needs the heic extra")
    data, expected = pay_stub(3)
    heic = saved(picture_of(data), "HEIF", enc_params={"preset": "ultrafast"})
    assert read(heic, "stub.jpg").plain() == expected


@needs_ocr
def test_drawn_ticks_are_read_from_the_picture_of_a_pdf():
    page = lines(NOTICE.format("Send the checked items by March 15, 2027:"))
    for row, item in enumerate(["☐Pay stubs", "☒Lease", "☐Photo ID", "☒Utility bill"]):
        page += [(70, 200 + 20 * row, item[0]), (90, 200 + 20 * row, item[1:])]
    reading = read(pdf(page, size=11), "checklist.pdf")
    assert (reading.values["proofs"].value, reading.warnings) == (
        ["shelter_cost", "utility_bill"],
        [],
    )


@needs_ocr
def test_a_scan_past_the_page_limit_says_where_it_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MAX_OCR_PAGES", 1)
    page = picture_of(PDF)
    reading = read(saved(page, "PDF", save_all=True, append_images=[page]), "scan.pdf")
    assert reading.values["due_date"].value == "2027-03-15"
    assert "stopped at page 2" in reading.warnings[0].message


def test_a_letter_of_nothing_but_text_is_not_looked_at_again_for_a_date_it_lacks(monkeypatch):
    from cases.papers.reading import reader

    looks = []
    monkeypatch.setattr(reader, "ocr_installed", lambda: True)
    monkeypatch.setattr(reader, "_by_ocr", lambda picture, page, turned: looks.append(page) or page)
    typed = lines(NOTICE.format("It is time to renew your SNAP benefits. Return the form soon."))
    assert reader.read(pdf(typed), "a.pdf").kind == "notice" and not looks
    reader.read(pdf([*typed, (60, 400, "☒")]), "a.pdf")
    assert len(looks) == 1
