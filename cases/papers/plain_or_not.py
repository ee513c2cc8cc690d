"""Whether a signed form is Caseboard's own statement, when nobody has said."""

from contextlib import closing
from datetime import datetime, timedelta
from itertools import islice

import pypdfium2 as pdfium

from cases.ledger.actors import Actor
from cases.ledger.audit import looks
from cases.lib import storage
from cases.lib.pdf.pdfium_lock import PDFIUM
from cases.models import AuditEntry, Document, Enrollment, Household

LATELY = timedelta(days=60)
_PAGES_READ = 10
_OUR_WORDS = "thisisnottheagencysform"


def record_look(row: Enrollment, text: str, *, plain: bool, actor: Actor, now: datetime) -> None:
    """For any paper handed out to sign. A plain form may come back as a photo with no text."""
    noted = {"plain_form": row.program} if plain else {}
    looks.record(row, text, actor=actor, now=now, **noted)


def presumed(household: Household, document: Document, program: str, now: datetime) -> bool | None:
    """Never False: that takes a person's word."""
    return _printed_lately(household, program, now) or says_so(_text(document)) or None


def says_so(text: str) -> bool:
    return _OUR_WORDS in "".join(filter(str.isalpha, text.lower()))


def _printed_lately(household: Household, program: str, now: datetime) -> bool:
    opened = AuditEntry.objects.filter(
        chain__household=household, action="viewed", at__gte=now - LATELY
    )
    printed = {x.get("plain_form") for x in opened.values_list("payload", flat=True) if x} - {None}
    return program in printed if program else bool(printed)


def _text(document: Document) -> str:
    if document.media_type != "application/pdf":
        return ""
    data = storage.read(document.file, document.sha256, "this paper")
    with PDFIUM, closing(pdfium.PdfDocument(data)) as pdf:
        return " ".join(page.get_textpage().get_text_range() for page in islice(pdf, _PAGES_READ))
