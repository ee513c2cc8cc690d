"""A reportlab canvas that writes any script and takes ready-made PDF objects.

This is the only module that reaches into reportlab's document. Its own TrueType fonts are not
used: they are shared between threads, cannot load the usual Chinese fonts, and turn shaped
Arabic and Devanagari into private characters that no one can search for or copy.
"""

import zlib
from itertools import groupby

from reportlab.pdfbase.pdfdoc import PDFObject
from reportlab.pdfgen.canvas import Canvas

from cases.lib.pdf.shaping import HELVETICA, Cluster, shape, tidy, western, width

LETTER = (612.0, 792.0)
_CODES = 200  # clusters per font; a simple font has room for 255
_FIRST_CODE = 33  # readers take lower codes for spaces and line ends


class Slot(PDFObject):  # type: ignore[misc]
    """A numbered object whose body may be set later, as objects that refer to each other need."""

    def __init__(self, body: bytes) -> None:
        self.body = body
        self.name = ""
        self.reference = b""

    def format(self, document: object) -> bytes:
        return self.body


def stream(entries: bytes, data: bytes) -> bytes:
    return b"<<%b /Length %d>>\nstream\n%b\nendstream" % (entries, len(data), data)


def deflated(entries: bytes, data: bytes) -> bytes:
    return stream(entries + b" /Filter/FlateDecode", zlib.compress(data))


class Pen:
    """One PDF being drawn. The same drawing gives the same bytes."""

    def __init__(self, title: str, size: tuple[float, float] = LETTER) -> None:
        self.canvas = Canvas(None, size, invariant=True, pageCompression=0, pdfVersion=(1, 7))
        self.canvas.setTitle(tidy(title))
        self.canvas.setCreator("Caseboard")
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self._document = self.canvas._doc
        self._clusters: dict[Cluster, int] = {}
        self._slots = 0

    @property
    def missing(self) -> str:
        """The characters that no font has, each drawn as an empty box."""
        return "".join(cluster.text for cluster in self._clusters if cluster.missing)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 10,
        *,
        bold: bool = False,
        grey: float = 0,
        right: bool = False,
        rtl: bool = False,
    ) -> None:
        if not (text := tidy(text)):
            return
        if right:
            x -= width(text, size, bold)
        if (encoded := western(text)) is not None:
            runs = [(self._document.getInternalFontName(HELVETICA[bold]), encoded)]
        else:
            known = self._clusters
            numbers = [known.setdefault(cluster, len(known)) for cluster in shape(text, bold, rtl)]
            runs = [
                (f"/Shaped{font}", bytes(_FIRST_CODE + number % _CODES for number in run))
                for font, run in groupby(numbers, key=lambda number: number // _CODES)
            ]
        shown = " ".join(f"{font} {size:.2f} Tf <{codes.hex()}> Tj" for font, codes in runs)
        self.canvas.addLiteral(f"BT {grey} g {x:.2f} {y:.2f} Td {shown} ET")

    def rule(
        self, left: float, y: float, right: float, weight: float = 0.5, grey: float = 0.7
    ) -> None:
        self.canvas.addLiteral(f"{weight} w {grey} G {left:.2f} {y:.2f} m {right:.2f} {y:.2f} l S")

    def add(self, body: bytes = b"null") -> Slot:
        self._slots += 1
        slot = Slot(body)
        slot.name = f"E{self._slots}"
        name = self._document.getXObjectName(slot.name)
        slot.reference = self._document.Reference(slot, name).format(self._document)
        return slot

    def place(self, slot: Slot, matrix: tuple[float, ...] = (1, 0, 0, 1, 0, 0)) -> None:
        """Draw a form or an image that `add` returned."""
        self.canvas.addLiteral(f"q 0 g 0 G 1 w {' '.join(f'{n:.5f}' for n in matrix)} cm")
        self.canvas.doForm(slot.name)
        self.canvas.addLiteral("Q")

    def set_layers(self, every: list[bytes], hidden: list[bytes]) -> None:
        catalog = self._document.Catalog
        catalog.__NoDefault__ = [*catalog.__NoDefault__, "OCProperties"]
        body = b"<</OCGs[%b]/D<</OFF[%b]>>>>" % (b" ".join(every), b" ".join(hidden))
        catalog.OCProperties = Slot(body)

    def finish(self) -> bytes:
        clusters = list(self._clusters)
        for start in range(0, len(clusters), _CODES):
            font = self._type3_font(clusters[start : start + _CODES])
            self._document.idToObject["BasicFonts"].dict[f"Shaped{start // _CODES}"] = (
                font.reference
            )
        data: bytes = self.canvas.getpdfdata()
        return data

    def _type3_font(self, clusters: list[Cluster]) -> Slot:
        """A font with one glyph per cluster, so each copies out as the characters typed."""
        box = "-1000 -700 2500 1400"
        names, procedures, meanings = b"", b"", ""
        for code, cluster in enumerate(clusters, _FIRST_CODE):
            reach = f"-400 -600 {cluster.advance + 1200} 1300"
            glyph = self.add(
                deflated(b"", f"{cluster.advance} 0 {reach} d1\n{cluster.drawing}".encode())
            )
            names += b"/c%d" % code
            procedures += b"/c%d %b" % (code, glyph.reference)
            meaning = cluster.text.encode("utf-16-be").hex()
            meanings += f"1 beginbfchar\n<{code:02x}> <{meaning}>\nendbfchar\n"
        to_unicode = (
            "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n"
            "/CMapName /Shaped def\n/CMapType 2 def\n"
            f"1 begincodespacerange\n<00> <ff>\nendcodespacerange\n{meanings}"
            "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend"
        )
        head = (
            f"/Type/Font/Subtype/Type3/FontBBox[{box}]/FontMatrix[.001 0 0 .001 0 0]/Resources<<>>"
            f"/FirstChar {_FIRST_CODE}/LastChar {_FIRST_CODE + len(clusters) - 1}"
            f"/Widths[{' '.join(str(cluster.advance) for cluster in clusters)}]"
        )
        meant = self.add(deflated(b"", to_unicode.encode())).reference
        return self.add(
            b"<<%b/Encoding<</Differences[%d%b]>>/CharProcs<<%b>>/ToUnicode %b>>"
            % (head.encode(), _FIRST_CODE, names, procedures, meant)
        )
