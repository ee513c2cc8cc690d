import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from django.core.management import call_command
from PIL import Image

from cases.lib.page_layout import Page
from cases.lib.refusal import Refusal
from cases.packets.letters import Letter, Table, render_letter
from cases.packets.signed import signed_copy
from cases.papers import limits
from cases.papers.reading import files, reader
from cases.papers.reading.own_process import read_apart, see_apart
from cases.papers.reading.reader import read, read_papers, see
from tests.cases.papers.reading.papers import NOTICE, lines, needs_ocr, pdf, picture_of
from tests.cases.papers.reading.photos import saved

LETTER = NOTICE.format("Return the renewal form by March 15, 2027.")
BILL = "Alder Power\nElectric Bill\nBill date: 03/01/2027\nAmount due $88.10\nDue date: 03/06/2027"
POST = pdf(lines(LETTER), [], lines(BILL), [])


@pytest.fixture
def no_ocr(monkeypatch):
    monkeypatch.setattr(reader, "ocr_installed", lambda: False)


@pytest.fixture
def command(tmp_path, capsys):
    def run(data, *flags):
        (tmp_path / "post").write_bytes(data)
        call_command("read_document", tmp_path / "post", *flags)
        return capsys.readouterr()

    return run


def test_each_paper_is_read_by_itself(command):
    printed = command(POST, "--json")
    top = json.loads(printed.out)
    letter, bill = top.pop("papers")
    assert letter == top | {"pages": [1]}
    assert (letter["due_date"], bill["due_date"], bill["pages"]) == (
        "2027-03-15",
        "2027-03-06",
        [3],
    )
    assert bill["places"]["amount"][0]["page"] == 3
    assert "Reading paper 2 of 2" in printed.err


def test_the_plain_output_lists_each_paper(command):
    assert "\n\nPaper 2 of 2\nPages           3\nKind            utility_bill" in command(POST).out
    assert command(LETTER.encode()).out.startswith("Kind            notice")


def test_a_file_of_blanks_has_no_papers(command, no_ocr):
    found = json.loads(command(pdf([], []), "--json").out)
    assert (found["kind"], found["turns"], found["papers"]) == (None, [0, 0], [])


def test_one_paper_reads_as_it_does_alone():
    data = pdf(lines(LETTER), [(60, 70, "and keep a copy of it for yourself. " * 2)])
    assert read_papers(data, "a.pdf") == [([1, 2], read(data, "a.pdf"))]


def test_no_paper_in_a_long_scan_is_unread():
    numbers = [str(4410000 + n) for n in range(limits.MAX_PAGES + 1)]
    data = pdf(*(lines(LETTER.replace("4410927", number)) for number in numbers))
    assert [found.case_numbers for _, found in read_papers(data, "a")] == [[n] for n in numbers]


def test_a_scan_has_a_limit_of_its_own():
    with pytest.raises(Refusal, match=r"^post\.pdf: .* more than 200 pages"):
        read_papers(pdf(*[[]] * (limits.MAX_SCAN_PAGES + 1)), "post.pdf")


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        (f"{LETTER}\f\f{BILL}\f", [[1], [3]]),
        (f"{LETTER}\fand keep a copy.\nPage 2 of 2", [[1, 2]]),
        (LETTER + "\n" * 59 + BILL, [[1, 2]]),
    ],
)
def test_text_is_cut_only_at_a_form_feed(text, pages):
    assert [numbers for numbers, _ in read_papers(text.encode(), "a.txt")] == pages


def test_a_signed_statement_is_one_paper(no_ocr):
    person = (("Name", "Lia Vega"), ("Date of birth", "May 2, 2019"), ("Employer", "Juniper LLC"))
    tables = (Table("People in the household", person),) * 16
    facts = (("Name", "Rosa Vega"), ("Case number", "4410927"))
    form = render_letter(Letter("Request to renew SNAP", facts, ("It is true.",), tables=tables))
    data = signed_copy(form, "Rosa Vega", "I agree.", datetime(2027, 1, 5, tzinfo=UTC))
    assert [numbers for numbers, _ in read_papers(data, "a.pdf")] == [[1, 2, 3, 4]]


def test_a_fax_has_dots_that_are_not_square():
    page = Image.new("1", (1734, 1078), 1)
    fax = saved(page, "TIFF", dpi=(204, 98), save_all=True, append_images=[page])
    assert files.picture(fax, 2).size == (1700, 2200)


def test_a_page_survives_json():
    page = replace(see(POST), turns=3, by_ocr=True)
    again = Page.from_json(json.loads(json.dumps(page.to_json())))
    assert reader.interpret([again]) == reader.interpret([page])


def test_pages_are_seen_apart_up_to_one_that_is_refused():
    letter, back = see_apart([pdf(lines(LETTER)), pdf([]), b"%PDF-1.4", POST])
    assert (letter.cells[0].text, letter.blank, back.blank) == (LETTER.split("\n")[0], False, True)
    with pytest.raises(Refusal, match="damaged"):
        see_apart([b"%PDF-1.4", POST])


def test_known_pages_are_not_seen_again_and_count_against_no_limit():
    count = limits.MAX_READ_PAGES + 1
    known = {n: Page(9, by_ocr=True) for n in range(1, count)}
    known[count] = replace(see(POST), by_ocr=True)
    reading = read_apart(pdf(*[[]] * count), known=known)
    assert (reading.values["due_date"].places[0].page, reading.warnings) == (count, [])


@needs_ocr
def test_a_page_that_a_person_turned_is_taken_as_it_stands():
    upside_down = saved(picture_of(pdf(lines(BILL), size=14)).crop((0, 100, 1200, 200)).rotate(180))
    assert read(upside_down, "a.png", as_turned=[1]).turns == [0]
