"""What an XLSX or ODS file's XML says that its reader does not: how big it is, and what is hidden.

It is searched and not parsed, since a parser is slow over a million empty rows.
"""

import html
import io
import re
import zipfile
from collections import defaultdict
from pathlib import PurePosixPath
from xml.etree import ElementTree

from cases.imports.limits import MOST_BYTES, TOP_ROWS, check_rows
from cases.lib.refusal import Refusal

MOST_CELLS = 50_000_000
MOST_BLANK_BYTES = 1024 * 1024 * 1024
_CHUNK = 1024 * 1024
_WORKSHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
# Formatting a whole column leaves these down to the last row. The reader skips them at no cost.
# The groups are atomic, and not possessive, which Python before 3.11.5 matches wrongly.
_BLANK_CELL = rb"<(?:x:)?c\b[^>/]{0,200}+(?:/>|></(?:x:)?c>)"
_BLANK_ROW = rb"<(?:x:)?row\b[^>/]{0,400}+(?:/>|>(?>(?:%b)*)</(?:x:)?row>)" % _BLANK_CELL
_BLANKS = re.compile(rb"(?>(?:%b|%b)+)" % (_BLANK_ROW, _BLANK_CELL))
_HIDDEN_ROW = re.compile(rb'<(?:x:)?row\b(?=[^<>]* hidden="(?:1|true)")[^<>]* r="(\d+)"')
_ODS_TAG = re.compile(rb"<table:table(-row)?(?: [^<>]*)?>")

HiddenRows = dict[str, list[range]]  # row numbers, by the sheet's name


def survey(data: bytes, name: str) -> HiddenRows:
    """Refuses a workbook that is too big to read, without reading it."""
    hidden: HiddenRows = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        sheets = [part for part in parts if _WORKSHEET.fullmatch(part.filename)]
        room = MOST_BYTES - sum(part.file_size for part in {*parts} - {*sheets})
        _check_room(room, name)
        if sum(part.file_size for part in sheets) > MOST_BLANK_BYTES:
            raise Refusal(
                f"{name} unpacks to more than 1 GB, far past 100 MB. Empty cells count if they "
                "are formatted. Copy the table alone to a new workbook, or save it as CSV."
            )
        for part in sheets:
            xml = _without_blanks(archive, part, room, name)
            room -= len(xml)
            _check_extent(xml, name)
            if rows := [range(int(row), int(row) + 1) for row in _HIDDEN_ROW.findall(xml)]:
                hidden[_titles(archive).get(PurePosixPath(part.filename).name, "")] = rows
        if "content.xml" in archive.namelist():
            xml = archive.read("content.xml")
            _check_repeats(xml, name)
            hidden = _hidden_in_ods(xml)
    return hidden


def _check_room(room: int, name: str) -> None:
    if room < 0:
        raise Refusal(
            f"{name} holds more than 100 MB of data. Split it into smaller files. If its table "
            "is short, delete the rows below it, which may be full of formulas."
        )


def _without_blanks(archive: zipfile.ZipFile, part: zipfile.ZipInfo, room: int, name: str) -> bytes:
    kept = bytearray()
    with archive.open(part) as xml:
        while chunk := xml.read(_CHUNK):
            kept += _BLANKS.sub(b"", chunk)
            _check_room(room - len(kept), name)
    # A blank cell may have been cut in two between chunks.
    return _BLANKS.sub(b"", kept) if part.file_size > _CHUNK else bytes(kept)


def _titles(archive: zipfile.ZipFile) -> dict[str, str]:
    """Each sheet's name, by its file's."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    files = {link.get("Id"): PurePosixPath(link.get("Target", "")).name for link in links}
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    return {
        files[link]: sheet.get("name", "")
        for sheet in book.iterfind("{*}sheets/{*}sheet")
        for attribute, link in sheet.items()
        if attribute.endswith("}id") and link in files
    }


def _hidden_in_ods(xml: bytes) -> HiddenRows:
    hidden: HiddenRows = defaultdict(list)
    title, row = "", 1
    for tag in _ODS_TAG.finditer(xml):
        if not tag[1]:
            named = re.search(rb'table:name="([^"]*)"', tag[0])
            title, row = html.unescape(named[1].decode()) if named else "", 1
            continue
        repeated = re.search(rb'number-rows-repeated="(\d+)"', tag[0])
        rows = range(row, row + (int(repeated[1]) if repeated else 1))
        if re.search(rb'visibility="(collapse|filter)"', tag[0]):
            hidden[title].append(rows)
        row = rows.stop
    return hidden


def _check_repeats(xml: bytes, name: str) -> None:
    """OpenDocument stores a column that was filled to the bottom as one row and a count."""
    rows = (row for row in xml.split(b"</table:table-row>") if b"office:value-type" in row)
    repeats = (re.search(rb'number-rows-repeated="(\d+)"[^>/]*>', row) for row in rows)
    check_rows(sum(int(found[1]) if found else 1 for found in repeats), name, TOP_ROWS)


def _check_extent(xml: bytes, name: str) -> None:
    """A sheet is read as one rectangle, which a stray cell in a far corner makes enormous."""
    filled = rb' r="(%b)(\d+)"[^>/]*>'
    wide = {found[1] for found in re.finditer(filled % rb"[A-Z]{2,3}", xml)}
    if wide:
        letters = max(wide, key=lambda column: (len(column), column))
        width = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
        height = max(int(found[2]) for found in re.finditer(filled % rb"[A-Z]+", xml))
        if width * height > MOST_CELLS:
            raise Refusal(
                f"{name} has cells as far out as column {letters.decode()} and row {height:,}. "
                "Delete what lies outside the table and import again."
            )
