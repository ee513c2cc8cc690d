"""Signs that a text file was cut off. A workbook that was does not open."""

from cases.imports.sheets import read_sheets

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def stops_mid_line(data: bytes) -> bool:
    """Some programs write no line end after the last row, so this proves nothing."""
    last = data[-4:].rstrip(b"\0")  # the other half of a character, in UTF-16
    return not (data.startswith(_WORKBOOKS) or last.endswith((b"\n", b"\r")))


def last_row_is_short(data: bytes, name: str) -> bool:
    if not stops_mid_line(data):
        return False
    rows = read_sheets(data, name)[0].rows
    return len(rows) > 1 and len(rows[-1].cells) < len(rows[-2].cells)
