"""Sets a text file as a PDF, line for line. Refusals follow the file's name."""

import math
import re

from cases.lib.pdf.flow import WIDTH, Flow
from cases.lib.pdf.pen import Pen
from cases.lib.pdf.shaping import wrap
from cases.lib.refusal import Refusal
from cases.lib.text import decode
from cases.papers.limits import MAX_PAGES
from cases.papers.pdf_files import too_long

_SIZE = 9.5
_MAX_BYTES = MAX_PAGES * 12_000  # more than that many full pages hold, at two bytes a letter


def as_pdf(data: bytes) -> tuple[bytes, int]:
    if len(data) > _MAX_BYTES:
        raise Refusal(too_long(MAX_PAGES))
    decoded = decode(data)
    text = (decoded or "").rstrip("\x00\x1a")
    if decoded is None or re.search("[\x00-\x08]", text):
        raise Refusal("is not plain text. Open it and print it to PDF.")
    if not (text := text.strip("\ufeff").rstrip()):
        raise Refusal("is empty. Save it again.")
    flow = Flow()
    first, *rest = text.split("\f")
    for part in [first.rstrip("\r\n"), *(part.strip("\r\n") for part in rest)]:
        flow.keep(math.inf)  # a form feed starts a page
        for line in wrap(part, WIDTH, _SIZE):
            flow.paragraph(line, _SIZE)
            if len(flow.pages) > MAX_PAGES:
                raise Refusal(too_long(MAX_PAGES))
    pen = Pen("")
    flow.draw(pen, lambda page: None)
    return pen.finish(), len(flow.pages)
