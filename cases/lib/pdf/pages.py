"""Takes a PDF apart into pages that hold nothing of each other, and puts pages together.

A page keeps its text, its images as they were compressed, its notes and its filled boxes.
Bookmarks, attachments, scripts, tags, metadata and the targets of links stay behind.
"""

import hashlib
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pypdf import PageObject, PdfReader
from pypdf.generic import DictionaryObject

from cases.lib.pdf import fields
from cases.lib.pdf.drawn import Drawn, Resources, in_force, instructions
from cases.lib.pdf.embed import visible_box
from cases.lib.pdf.fields import Rect, entry
from cases.lib.pdf.objects import Objects, array, dictionary
from cases.lib.refusal import Refusal

_PRINT_IT = "Print it, scan the pages, and add that."
_MOST_BYTES = 400 * 2**20  # of all the pages, since each has its own copy of what they shared
_ANNOTATION_KEYS = re.findall(
    r"\S+",
    """/Subtype /Rect /F /AP /AS /Border /BS /BE /C /IC /CA /ca /BM /OC /Contents /RC /DS /DA /Q /MK
    /Name /QuadPoints /InkList /Vertices /L /LE /LL /LLE /LLO /Cap /CP /CO /CL /IT /RD /Sy /Rotate
    /FixedPrint""",
)
_FIELD_KEYS = ("/FT", "/Ff", "/V", "/DA", "/Q", "/Opt", "/I", "/TI", "/MaxLen")


def split(pdf: bytes) -> list[bytes]:
    """A one-page PDF for each page. The same input gives the same bytes."""
    files, size = [], 0
    with _refusing("taken apart"):
        reader = PdfReader(io.BytesIO(pdf))
        _refuse_shared_sheets(reader)
        for page in reader.pages:
            copy = _Copy()
            copy.add(reader, page, 0)
            files.append(copy.finish())
            if (size := size + len(files[-1])) > _MOST_BYTES:
                raise Refusal(f"This PDF's pages are too large to take apart. {_PRINT_IT}")
    return files


def join(pages: list[bytes], turns: list[int]) -> bytes:
    """One PDF of one-page PDFs, each given further quarter turns clockwise."""
    copy = _Copy()
    for page, quarters in zip(pages, turns, strict=True):
        with _refusing("put together"):
            reader = PdfReader(io.BytesIO(page))
            (only,) = reader.pages
            copy.add(reader, only, quarters)
    return copy.finish()


@contextmanager
def _refusing(done: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # pypdf answers a malformed file with any kind of error
        raise Refusal(f"This PDF's pages cannot be {done}. {_PRINT_IT}") from error


def _refuse_shared_sheets(reader: PdfReader) -> None:
    """A sheet that was cut in two by cropping is still whole behind each half."""
    boxes: dict[bytes, set[Rect]] = {}
    for page in reader.pages:
        if drawing := instructions(entry(page, "/Contents")).strip():
            box = visible_box(page)
            others = boxes.setdefault(hashlib.sha256(drawing).digest(), set())
            if any(_are_apart(box, other) for other in others):
                raise Refusal(f"This PDF's pages are cropped from shared sheets. {_PRINT_IT}")
            others.add(box)


def _are_apart(one: Rect, other: Rect) -> bool:
    """Neither has its middle in the other."""
    return not any(
        a[0] < (b[0] + b[2]) / 2 < a[2] and a[1] < (b[1] + b[3]) / 2 < a[3]
        for a, b in ((one, other), (other, one))
    )


class _Copy:
    def __init__(self) -> None:
        self._objects = Objects()
        self._layers: dict[bytes, bool] = {}
        self._fields: list[bytes] = []
        self._field_fonts: dict[bytes, bytes] = {}
        self._viewer_draws_fields = False

    def add(self, reader: PdfReader, page: PageObject, turns: int) -> None:
        drawn = Drawn(reader, self._objects, self._layers)
        listed = in_force(page, {})
        copy = drawn.entries(page, ("/Contents", "/Group", "/UserUnit"), listed)
        copy[b"/Resources"] = drawn.resources(instructions(entry(page, "/Contents")), listed)
        copy[b"/MediaBox"] = b"[%.4f %.4f %.4f %.4f]" % visible_box(page)
        copy[b"/Rotate"] = b"%d" % ((int(entry(page, "/Rotate", 0) / 90) + turns) % 4 * 90)
        form = entry(reader.root_object, "/AcroForm")
        copy[b"/Annots"] = array(
            self._field(drawn, note, form, listed)
            if entry(note, "/Subtype") == "/Widget"
            else self._objects.add(dictionary(_note(drawn, note, listed)))
            for note in fields.annotations(page)
            if entry(note, "/Subtype") != "/Popup" and not int(entry(note, "/F", 0)) & fields.HIDDEN
        )
        self._objects.add_page(copy)

    def _field(self, drawn: Drawn, box: DictionaryObject, form: Any, listed: Resources) -> bytes:
        """A field by itself, with what it inherited. Fields of one name would share a value."""
        copy = _note(drawn, box, listed) | drawn.entries(form or {}, ("/DA", "/Q"), listed)
        keys = set(_FIELD_KEYS) - ({"/V"} if fields.inherited(box, "/FT") == "/Sig" else set())
        for key in sorted(keys):
            if holder := next((x for x in fields.lineage(box) if entry(x, key) is not None), None):
                copy |= drawn.entries(holder, [key], listed)
        copy[b"/T"] = b"(Box %d)" % (len(self._fields) + 1)
        style = fields.as_text(fields.inherited(box, "/DA", entry(form, "/DA"))).encode()
        fonts = {"/Font": entry(entry(form, "/DR"), "/Font", {})}
        self._field_fonts |= drawn.called_for(style, fonts).get(b"/Font", {})
        self._viewer_draws_fields |= getattr(entry(form, "/NeedAppearances"), "value", False)
        self._fields.append(self._objects.add(dictionary(copy)))
        return self._fields[-1]

    def finish(self) -> bytes:
        catalog = {}
        if self._fields:
            catalog[b"/AcroForm"] = b"<</Fields%b/DR<</Font%b>>/NeedAppearances %b>>" % (
                array(self._fields),
                dictionary(self._field_fonts),
                b"true" if self._viewer_draws_fields else b"false",
            )
        if self._layers:
            hidden = array(layer for layer, shows in self._layers.items() if not shows)
            catalog[b"/OCProperties"] = b"<</OCGs%b/D<</OFF%b>>>>" % (array(self._layers), hidden)
        return self._objects.finish(catalog)


def _note(drawn: Drawn, note: DictionaryObject, listed: Resources) -> dict[bytes, bytes]:
    return drawn.entries(note, _ANNOTATION_KEYS, listed) | {b"/Type": b"/Annot"}
