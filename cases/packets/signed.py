"""A form as it is kept once it has been signed electronically."""

import hashlib
import io
from datetime import datetime
from functools import partial

from django.utils import dateformat
from django.utils.translation import gettext as _
from pypdf import PdfWriter

from cases.lib import bilingual
from cases.lib.pdf.embed import Source
from cases.lib.pdf.pen import Pen
from cases.lib.pdf.shaping import shorten
from cases.packets.letters import Letter, render_letter

_STRIP = 28  # added under each page, so that the stamp covers nothing


def signed_copy(
    pdf: bytes,
    name: str,
    intent: str,
    signed_at: datetime,
    *,
    inked: bytes | None = None,
    language: str = "",
    witness: str = "",
) -> bytes:
    """The pages, flattened and stamped, then a record of who agreed to what, and when.

    `inked` is the same form with the name and date on its lines.
    """
    both = partial(bilingual.both, language)
    values = {"name": name, "time": f"{signed_at:%H:%M:%S %Z}".strip()}

    def say(text: str) -> str:
        return text % (values | {"date": dateformat.format(signed_at, _("F j, Y"))})

    stamp = both(lambda: say(_("Signed electronically by %(name)s on %(date)s.")), "\n")
    writer = PdfWriter(clone_from=io.BytesIO(_stamped(inked or pdf, stamp)))
    digest = hashlib.sha256(pdf).hexdigest()
    facts = (
        (both(lambda: _("Signed by")), name),
        (both(lambda: _("Signed on")), both(lambda: say(_("%(date)s at %(time)s")), "\n")),
        (both(lambda: _("In front of")), witness),
        (both(lambda: _("Pages signed")), str(len(writer.pages))),
        (both(lambda: _("SHA-256 before signing")), f"{digest[:32]}\n{digest[32:]}"),
    )
    record = Letter(
        both(lambda: _("Record of an electronic signature"), "\n"),
        tuple(fact for fact in facts if fact[1]),
        (both(lambda: _("The signer agreed to this statement:"), "\n"), intent, f"/s/ {name}"),
    )
    writer.append(io.BytesIO(render_letter(record)))
    # The very bytes that were shown, so that anyone can check the hash.
    writer.add_attachment("before-signing.pdf", pdf)
    signed = io.BytesIO()
    writer.write(signed)
    return signed.getvalue()


def _stamped(pdf: bytes, stamp: str) -> bytes:
    pen = Pen("Signed form")
    source = Source(pen, pdf)
    for index in range(len(source.pages)):
        across, down = source.size(index)
        pen.canvas.setPageSize((across, down + _STRIP))
        for number, line in enumerate(stamp.splitlines()):
            pen.text(54, 17 - 11 * number, shorten(line, across - 120, 9), 9, bold=True)
        pen.canvas.addLiteral(f"q 1 0 0 1 0 {_STRIP} cm")
        source.draw(index)
        pen.canvas.addLiteral("Q")
        pen.canvas.showPage()
    every, hidden = source.layers()
    if every:
        pen.set_layers(every, hidden)
    return pen.finish()
