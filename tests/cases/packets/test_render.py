import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pymupdf_fonts
import pytest
from PIL import ImageChops
from pypdf import PdfReader

from cases.lib.pdf.shaping import shape
from cases.packets.acroform import fill
from cases.packets.render import combine, render_packet
from cases.packets.spec import ChecklistItem, Enclosure, PacketSpec
from cases.papers.files import prepare
from tests import samples


def spec(*files, name="Ana Rivera", **changes):
    prepared = [prepare(data, "file") for data in files]
    enclosures = tuple(
        Enclosure(f"Proof {n}", p.data, p.media_type) for n, p in enumerate(prepared)
    )
    income = (("Monthly income", "$1,935.00"),)
    plain = PacketSpec("SNAP renewal", "00417", (("Name", name),), "Pantry", (), income, enclosures)
    return replace(plain, **changes)


def texts(packet_spec):
    return samples.page_texts(render_packet(packet_spec).data)


def area(image, channel):
    """The box around everything that is purely red (0), green (1) or blue (2)."""
    bands = list(image.split())
    wanted = bands.pop(channel)
    purity = ImageChops.subtract(wanted, ImageChops.lighter(*bands))
    return purity.point(lambda level: 255 * (level > 200)).getbbox()


def test_every_page_has_the_case_number_and_its_own_number():
    pages = texts(spec(samples.pdf(pages=2), samples.photo()))
    assert len(pages) == 4
    for number, text in enumerate(pages, 1):
        assert "Case number 00417" in text
        assert f"Page {number} of 4" in text
    assert "$1,935.00" in pages[0]


@pytest.mark.parametrize("remarks", [0, 60])
def test_the_checklist_and_bookmarks_lead_to_each_proof(remarks):
    checklist = (ChecklistItem("Stubs", (1,)), ChecklistItem("Bill"))
    files = samples.pdf(), samples.pdf("Wages", pages=2)
    packet = render_packet(spec(*files, checklist=checklist, remarks=("A remark",) * remarks))
    pages = samples.page_texts(packet.data)
    first = next(number for number, text in enumerate(pages, 1) if "Wages 1" in text)
    assert first == (5 if remarks else 3)
    assert f"Stubs Pages {first}–{first + 1}" in pages[0]
    assert "Bill Outstanding" in pages[0]
    reader = PdfReader(io.BytesIO(packet.data), strict=True)
    marks = {mark.title: reader.get_destination_page_number(mark) + 1 for mark in reader.outline}
    assert (marks["Cover"], marks["Proof 1"], packet.pages) == (1, first, len(pages))


@pytest.mark.parametrize(
    "name",
    ["Nguyễn Văn An", "Олена Коваль", "محمد", "علاء", "प्रिया शर्मा", "Peña <b>O’Neil</b> & (Co) \\"],
)
def test_a_name_is_printed_as_typed(name):
    packet = render_packet(spec(name=name))
    assert name in samples.page_texts(packet.data)[0]
    assert packet.warnings == ()


def test_arabic_is_joined_and_runs_right_to_left_around_its_numbers():
    assert "".join(cluster.text for cluster in shape("Apt محمد 12", False)) == "Apt 12 دمحم"
    first_meem, second_meem = (one for one in shape("محمد", False) if one.text == "م")
    assert first_meem.drawing != second_meem.drawing


def test_a_font_on_this_computer_supplies_what_the_bundled_one_lacks(tmp_path, monkeypatch):
    (tmp_path / "fonts").mkdir()
    (tmp_path / "fonts/music.ttf").write_bytes(pymupdf_fonts.myfont("music"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    packet = render_packet(spec(name="\U0001d200"))
    assert packet.warnings == ()
    assert "\U0001d200" in samples.page_texts(packet.data)[0]


def test_a_character_that_no_font_has_is_a_warning():
    (warning,) = render_packet(spec(name="Ana \U000dfff0")).warnings
    assert "no font for \U000dfff0" in warning


def test_a_photo_that_was_upright_only_by_its_tag_is_upright():
    page = samples.page_image(render_packet(spec(samples.sideways_photo())).data, 1)
    red, blue = area(page, 0), area(page, 2)
    assert blue[:2] == pytest.approx(red[:2], abs=2)
    assert red[3] - red[1] > red[2] - red[0]


@pytest.mark.parametrize(
    ("degrees", "sides"), [(0, (0, 1)), (90, (1, 2)), (180, (2, 3)), (270, (0, 3))]
)
def test_a_page_is_turned_and_cropped_as_a_viewer_shows_it_and_clear_of_the_stamps(degrees, sides):
    page = samples.page_image(render_packet(spec(samples.turned_pdf(degrees))).data, 1)
    red, green, blue = (area(page, channel) for channel in range(3))
    assert green is None
    assert tuple(side for side in range(4) if abs(red[side] - blue[side]) < 3) == sides
    assert 34 < red[1] < red[3] < page.height - 40


def test_two_filled_copies_of_one_form_keep_their_own_values():
    copies = [fill(samples.fillable_form(), {"Text1": name}) for name in ("Ana", "Олена")]
    packet = render_packet(spec(*copies))
    _, first, second = samples.page_texts(packet.data)
    assert ("Ana" in first, "Олена" in first) == (True, False)
    assert ("Ana" in second, "Олена" in second) == (False, True)
    assert not PdfReader(io.BytesIO(packet.data)).get_fields()


def test_a_value_that_its_program_left_for_the_viewer_to_draw_is_printed():
    def type_in(writer):
        writer.update_page_form_field_values(None, {"Text1": "Олена"}, auto_regenerate=True)

    assert "Олена" in texts(spec(samples.edited(samples.fillable_form(), type_in)))[1]


@pytest.mark.parametrize("make", [samples.heavy_photo, samples.scanned_pdf])
def test_photos_and_scans_shrink_to_meet_a_size_limit(make):
    heavy = spec(make())
    assert len(render_packet(heavy).data) > 700_000
    packet = render_packet(replace(heavy, max_bytes=700_000))
    assert (len(packet.data) <= 700_000, packet.warnings) == (True, ())


def test_a_limit_that_would_make_a_photo_unreadable_is_a_warning():
    packet = render_packet(spec(samples.heavy_photo(), max_bytes=10_240))
    assert "limit of 10 KB" in packet.warnings[0]
    assert PdfReader(io.BytesIO(packet.data)).pages[1].images[0].image.width > 1000


def test_many_threads_draw_the_same_bytes_as_one():
    specs = [spec(samples.pdf(), name=f"Олена محمد {number}") for number in range(24)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(render_packet, specs))
    assert together == [render_packet(one) for one in specs]


def test_combined_packets_each_have_a_bookmark():
    names = ("Ana", "Олена")
    data = combine([(name, render_packet(spec(samples.pdf(), name=name)).data) for name in names])
    reader = PdfReader(io.BytesIO(data))
    marks = [mark for mark in reader.outline if not isinstance(mark, list)]
    pages = {mark.title: reader.get_destination_page_number(mark) for mark in marks}
    assert pages == {"Ana": 0, "Олена": 2}
    assert "Олена" in samples.page_texts(data)[2]
