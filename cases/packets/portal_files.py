"""A packet's documents as separate files, each within the agency's limit, for its portal."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.text import slugify

from cases.ledger.actors import Actor
from cases.ledger.audit import looks
from cases.ledger.casefile import Case
from cases.lib import storage
from cases.lib.pdf import fitting
from cases.lib.refusal import Refusal
from cases.models import Document, Packet


@dataclass(frozen=True)
class File:
    name: str
    data: bytes

    @property
    def kilobytes(self) -> int:
        return -(-len(self.data) // 1000)


@dataclass(frozen=True)
class Upload:
    document: Document
    files: tuple[File, ...] = ()  # several, if it had to be split
    problem: str = ""  # why there are none


def limit(case: Case) -> int | None:
    """In bytes."""
    return case.agency.max_packet_kb * 1000 if case.agency and case.agency.max_packet_kb else None


def uploads(case: Case, packet: Packet | None, only: int | None = None) -> list[Upload]:
    """With no packet, the proofs as they stand. A file that holds two papers is there once."""
    proved = [paper.id for proof in case.verdict.proofs for paper in proof.papers]
    held, distinct = {x.pk: x for x in case.documents}, dict[str, Document]()
    for document in (held[pk] for pk in (packet.documents if packet else proved) if pk in held):
        distinct.setdefault(document.sha256, document)
    numbered = enumerate(distinct.values(), 1)
    return [_upload(case, x, number) for number, x in numbered if only in (None, x.pk)]


def _upload(case: Case, document: Document, number: int) -> Upload:
    if document.shared:
        return Upload(document, problem="It holds another household's pages. Split it first.")
    try:
        data = storage.read(document.file, document.sha256, f"“{document}”")
    except Refusal as refusal:
        return Upload(document, problem=str(refusal))
    fit, extension = (fitting.pdf, "pdf") if data[:2] != b"\xff\xd8" else (fitting.photo, "jpg")
    if not (parts := fit(data, limit(case) or len(data))):
        problem = "It cannot be made small enough and stay readable. Scan it again, or mail it."
        return Upload(document, problem=problem)
    whose = document.earner or case.enrollment.household.name
    what = "signed statement" if document.plain else document.get_kind_display()
    name = f"{number:02} {what} {slugify(whose)[:30]} {document.dated or ''}"
    files = (
        File(f"{slugify(name + f' part {n} of {len(parts)}' * (len(parts) > 1))}.{extension}", part)
        for n, part in enumerate(parts, 1)
    )
    return Upload(document, tuple(files))


def hand_out(case: Case, found: Upload, part: int, *, actor: Actor, now: datetime) -> File:
    text, digest = f"Downloaded {found.document}, for the portal", found.document.sha256
    looks.record(case.enrollment, text, actor=actor, now=now, sha256=digest)
    return found.files[part - 1]


def zipped(case: Case, found: Sequence[Upload], *, actor: Actor, now: datetime) -> File:
    """It says what it lacks, so that a missing proof is not taken for a whole set."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as out:
        for file in (file for x in found for file in x.files):
            out.writestr(file.name, file.data)
        if left := [f"{x.document}: {x.problem}\n" for x in found if x.problem]:
            out.writestr("00-left-out.txt", "".join(left))
    row, digests = case.enrollment, [x.document.sha256 for x in found if x.files]
    looks.record(row, "Downloaded the files for the portal", actor=actor, now=now, files=digests)
    return File(f"{slugify(f'{row.household.name} {row.program} proofs')}.zip", archive.getvalue())
