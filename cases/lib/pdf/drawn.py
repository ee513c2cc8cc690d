"""Copies what a page draws, and nothing else that its file lists beside it.

Many programs give every page one list of all the file's images, so a resource is copied only if
the drawing that has the list calls for it by name.
"""

import io
import re
from typing import Any

from pypdf import PdfReader
from pypdf.generic import (
    ByteStringObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    StreamObject,
    TextStringObject,
)

from cases.lib.pdf.fields import entry
from cases.lib.pdf.objects import Objects, array, dictionary, stream

Resources = dict[str, Any]

_NAME = rb"/[^\s\0/\[\]<>(){}%]*(?![^\s\0/\[\]<>(){}%])"
_GAP = rb"(?:[\s\0]|%[^\r\n]*[\r\n])+"
_CALL = re.compile(rb"(%b)%b(?:[-+.\d]+%b)?(Do|Tf|gs|sh|scn|SCN|BDC|DP)" % (_NAME, _GAP, _GAP))
_KINDS = {
    b"Do": "/XObject",
    b"Tf": "/Font",
    b"gs": "/ExtGState",
    b"sh": "/Shading",
    b"scn": "/Pattern",
    b"SCN": "/Pattern",
    b"BDC": "/Properties",
    b"DP": "/Properties",
}
_DEFAULT_COLOURS = (b"/DefaultGray", b"/DefaultRGB", b"/DefaultCMYK")
# What images, forms, patterns, shadings, functions, profiles, fonts and character maps need.
_STREAM_KEYS = re.findall(
    r"\S+",
    """/Type /Subtype /Filter /DecodeParms /OC /Width /Height /ColorSpace /BitsPerComponent /Intent
    /ImageMask /Mask /Decode /Interpolate /SMask /SMaskInData /Matte /FormType /BBox /Matrix /Group
    /PatternType /PaintType /TilingType /XStep /YStep /ShadingType /Background /AntiAlias /Function
    /BitsPerCoordinate /BitsPerFlag /VerticesPerRow /FunctionType /Domain /Range /Size /Order
    /BitsPerSample /Encode /N /Alternate /Length1 /Length2 /Length3 /CMapName /CIDSystemInfo /WMode
    /UseCMap /HalftoneType /Xsquare /Ysquare /Width2 /Height2 /TransferFunction""",
)
_NOT_DRAWN = ("/Page", "/Pages", "/Catalog", "/Annot", "/StructElem", "/Metadata", "/Filespec")


class Drawn:
    """One page being copied. `layers` gathers the optional layers met, and whether each shows."""

    def __init__(self, reader: PdfReader, into: Objects, layers: dict[bytes, bool]) -> None:
        self._reader, self._into, self._layers = reader, into, layers
        self._copied: dict[tuple[int, ...], bytes] = {}

    def called_for(self, drawing: bytes, listed: Resources) -> dict[bytes, dict[bytes, bytes]]:
        """Copies of the resources that these instructions use, by kind and name."""
        calls = {(_KINDS[operator], name) for name, operator in _CALL.findall(drawing)}
        if "/ColorSpace" in listed:  # an image in the instructions can name one too
            names = {*re.findall(_NAME, drawing), *_DEFAULT_COLOURS}
            calls |= {("/ColorSpace", name) for name in names if len(name) < 128}
        used: dict[bytes, dict[bytes, bytes]] = {}
        for kind, name in sorted(calls):
            key = NameObject.read_from_stream(io.BytesIO(name + b" "), self._reader)
            if key in listed.get(kind, ()):
                copy = self.copy(listed[kind].raw_get(key), listed)
                used.setdefault(kind.encode(), {})[name] = copy
        return used

    def resources(self, drawing: bytes, listed: Resources) -> bytes:
        used = self.called_for(drawing, listed)
        return dictionary({kind: dictionary(named) for kind, named in used.items()})

    def entries(self, holder: Any, keys: Any, around: Resources) -> dict[bytes, bytes]:
        return {
            _plain(NameObject(key)): self.copy(holder.raw_get(key), around)
            for key in sorted(keys)
            if key in holder
        }

    def copy(self, item: Any, around: Resources) -> bytes:
        if isinstance(item, IndirectObject):
            return self._reference(item, around)
        if item is None or entry(item, "/Type") in _NOT_DRAWN or _is_in_a_tree(item):
            return b"null"
        if isinstance(item, StreamObject):
            return self._into.share(self._stream(item, around))
        if entry(item, "/Subtype") == "/Type3":
            return self._drawn_font(item, around)
        if isinstance(item, dict):
            return dictionary(self.entries(item, item, around))
        if isinstance(item, list):
            return array(self.copy(each, around) for each in item)
        return _plain(item)

    def _reference(self, link: IndirectObject, around: Resources) -> bytes:
        key, item = (link.idnum, *sorted(map(id, around.values()))), link.get_object()
        if key not in self._copied:
            self._copied[key] = b"null"  # for a thing that holds itself
            copy = self.copy(item, around)
            if entry(item, "/Type") == "/OCG":
                shows = self._shows(link)
                # Two layers may have one name.
                copy = self._into.share(copy + (b"" if shows else b" % hidden"))
                self._layers[copy] = shows
            elif copy.startswith((b"<<", b"[")):
                copy = self._into.share(copy)
            self._copied[key] = copy
        return self._copied[key]

    def _shows(self, layer: IndirectObject) -> bool:
        view = entry(entry(self._reader.root_object, "/OCProperties"), "/D")
        if layer in entry(view, "/OFF", []):
            return False
        return entry(view, "/BaseState") != "/OFF" or layer in entry(view, "/ON", [])

    def _stream(self, item: StreamObject, around: Resources) -> bytes:
        is_drawing = entry(item, "/Subtype") == "/Form" or (
            "/BBox" in item and "/ShadingType" not in item and "/Width" not in item
        )
        head = self.entries(item, _STREAM_KEYS, around)
        if is_drawing:
            head[b"/Resources"] = self.resources(item.get_data(), in_force(item, around))
        return stream(head, item._data)

    def _drawn_font(self, font: DictionaryObject, around: Resources) -> bytes:
        glyphs = (glyph.get_object() for glyph in entry(font, "/CharProcs", {}).values())
        used = self.resources(instructions(list(glyphs)), in_force(font, around))
        rest = self.entries(font, set(font) - {"/Resources"}, around)
        return dictionary(rest | {b"/Resources": used})


def in_force(holder: Any, around: Resources) -> Resources:
    """A drawing that lists no resources of some kind uses those around it."""
    own = entry(holder, "/Resources")
    kinds = own if isinstance(own, dict) else {}
    return around | {kind: kinds[kind] for kind in kinds if isinstance(kinds[kind], dict)}


def instructions(contents: Any) -> bytes:
    """One stream, or several that run on from each other."""
    parts = [x.get_object() for x in contents] if isinstance(contents, list) else [contents]
    return b"\n".join(part.get_data() for part in parts if isinstance(part, StreamObject))


def _is_in_a_tree(item: Any) -> bool:
    """Pages, fields and bookmarks lead to all the others, and need not say what they are."""
    return isinstance(item, dict) and ("/Parent" in item or "/Kids" in item)


def _plain(item: Any) -> bytes:
    if isinstance(item, TextStringObject | ByteStringObject):
        return b"<%b>" % item.original_bytes.hex().encode()
    written = io.BytesIO()
    item.write_to_stream(written)
    return written.getvalue()
