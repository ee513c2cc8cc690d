"""What a spreadsheet program does to a file without telling its owner."""

import io
import tracemalloc
import zipfile

import openpyxl
import pytest

from cases.imports import limits, workbook_xml
from cases.lib.refusal import Refusal
from cases.models import Household
from tests.cases.imports.files import CASELOADS, load, read, workbook
from tests.cast import enrol

TWENTY = [["Id", "Name", "SNAP due"], *([n, "Rosa Vega", "1/31/27"] for n in range(20))]


def with_rows_below(row, count):
    """TWENTY, then `row` so many times, with its number for each #."""
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Cases=TWENTY))) as short,
        zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as long,
    ):
        for name in short.namelist():
            top, end, rest = short.read(name).partition(b"</sheetData>")
            with long.open(name, "w") as part:
                part.write(top)
                for first in range(22, 22 + count * bool(end), 1000):
                    rows = (row.replace("#", str(n)) for n in range(first, first + 1000))
                    part.write("".join(rows).encode())
                part.write(end + rest)
    return out.getvalue()


@pytest.fixture
def a_tenth_of_the_limits(monkeypatch):
    monkeypatch.setattr(workbook_xml, "MOST_BYTES", limits.MOST_BYTES // 10)
    monkeypatch.setattr(workbook_xml, "MOST_CELLS", workbook_xml.MOST_CELLS // 10)
    monkeypatch.setattr(workbook_xml, "_CHUNK", workbook_xml._CHUNK // 10)
    monkeypatch.setattr(limits, "MOST_ROWS", limits.MOST_ROWS // 10)


@pytest.mark.parametrize("end", ["/>", "></c>"])
def test_formatted_empty_rows_past_every_limit_are_passed_over(a_tenth_of_the_limits, end):
    cells = "".join(f'<c r="{column}#" s="0"{end}' for column in ("A", "B", "C", "ZZ"))
    data = with_rows_below(f'<row r="#" s="0" customFormat="1" hidden="1">{cells}</row>', 10**5)
    tracemalloc.start()
    lines, _, report = read(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(lines), report.warnings) == (20, [])
    assert peak < 5 * 2**20


@pytest.mark.parametrize(
    "row", [f'<row r="#"><c r="A#" t="str"><v>{"a" * 1000}</v></c></row>', " " * 1000]
)
def test_a_workbook_that_really_holds_too_much_is_refused_unread(
    a_tenth_of_the_limits, monkeypatch, row
):
    monkeypatch.delattr("cases.imports.sheets.CalamineWorkbook")
    with pytest.raises(Refusal, match="100 MB of data"):
        read(with_rows_below(row, 11_000))


def test_formatting_past_all_reason_is_refused_as_formatting(monkeypatch):
    monkeypatch.setattr("cases.imports.workbook_xml.MOST_BLANK_BYTES", 10_000)
    with pytest.raises(Refusal, match="Copy the table alone"):
        read(with_rows_below('<row r="#" s="0" customFormat="1"/>', 1000))


def test_a_macintosh_csv_is_named_as_the_cause_of_garbled_names():
    [warning] = read((CASELOADS / "excel-macintosh.csv").read_bytes())[2].warnings
    assert (warning.row, warning.column) == (2, "first_name")
    assert "Macintosh" in warning.message and "CSV UTF-8" in warning.message


NAMES = [
    *("José", "Muñoz", "García", "Díaz", "Hernández", "Pérez", "Ramón", "Jesús", "Ángel"),
    *("Noemí", "MUÑOZ", "JOSÉ", "MARÍA", "Müller", "François", "Lefèvre", "João", "O’Dell"),
]


@pytest.mark.parametrize("name", NAMES)
def test_no_macintosh_name_is_garbled_in_silence(name):
    lines, _, report = read(f"id,name\r1,{name}".encode("mac_roman"))
    assert lines == [name] or "Macintosh" in report.warnings[0].message


@pytest.mark.parametrize(
    ("encoding", "more"),
    [
        ("cp1252", ["Žofia Šimek", "Smith–Jones", "Ann “Nan” Lee", "St. Mary’s"]),
        *((encoding, ["Ja’nae", "陈淑芬", "Nguyễn"]) for encoding in ("utf-8", "utf-16")),
    ],
)
def test_names_that_were_read_rightly_get_no_warning(encoding, more):
    lines, _, report = read("\n".join(["name", *NAMES[:10], *more]).encode(encoding))
    assert (lines, report.warnings) == ([*NAMES[:10], *more], [])


def test_a_phones_extension_is_not_dropped_in_silence():
    _, households, report = read((CASELOADS / "phone-extensions.csv").read_bytes())
    assert [home.values["phone"] for home in households] == ["+16145550134"] * 2
    assert [(w.row, w.column) for w in report.warnings] == [(2, "phone"), (3, "phone")]
    assert "ext. 22" in report.warnings[0].message


@pytest.mark.parametrize(
    ("cell", "warned"),
    [
        ("614-555-0101 or 614-555-0102", True),
        ("614-555-0101 #4", True),
        ("cell: 614/555-0101", False),
        ("+52 55 5550 0101", False),
    ],
)
def test_only_digits_that_are_left_out_of_a_phone_get_a_warning(cell, warned):
    _, [rosa], report = read(f"name,phone\nRosa Vega,{cell}")
    assert (rosa.values["phone"][-4:], bool(report.warnings)) == ("0101", warned)


def test_a_hidden_row_is_imported_and_named():
    lines, _, report = read((CASELOADS / "hidden-row.xlsx").read_bytes())
    assert len(lines) == 2
    assert [(w.row, "Hidden" in w.message) for w in report.warnings] == [(3, True)]


def test_hidden_rows_get_one_warning_on_their_own_sheet():
    book = openpyxl.load_workbook(io.BytesIO(workbook(First=TWENTY, Second=TWENTY)))
    book["Second"].row_dimensions.group(5, 30, hidden=True)
    book.save(out := io.BytesIO())
    [warning] = read(out.getvalue())[2].warnings
    assert (warning.sheet, "5, 6, 7, 8, 9 and 12 more" in warning.message) == ("Second", True)


@pytest.mark.parametrize(
    "written", ["1,166,274", "1\u202f166\u202f274", "1,166,274.00", "1166274.00"]
)
def test_a_number_format_is_no_part_of_an_id_or_a_case_number(written):
    _, [rosa], _ = read(f'id,name,program,case #\n"{written}",Rosa Vega,snap,"{written}"')
    assert (rosa.code, rosa.enrollments[0].values["case_number"]) == ("1166274", "1166274")


def test_an_id_that_was_stored_with_commas_is_still_found(db, now):
    enrol("1,024")
    load('id,name\n"1,024",Rosa Vega')
    assert Household.objects.get().code == "1,024"
