"""Households' papers, and the packets that are drafted from them."""

import io
from collections.abc import Sequence
from datetime import date, datetime
from typing import Annotated, Any

from django.http import FileResponse, HttpRequest
from django.utils import timezone
from ninja import File, Form, Query, Router, Status, UploadedFile
from pydantic import BaseModel, Field

from caseboard.api import access
from caseboard.api.belonging import Belongs, Item, in_order, whose
from caseboard.api.errors import Failure
from caseboard.api.fields import Day, HouseholdId, Money, Name, SiteName, one_of, shown
from caseboard.api.gate import ROOT
from caseboard.api.households.shapes import Belonging
from caseboard.api.paging import Listing, Page, Paging
from cases.imports.sync import repeats
from cases.ledger.actors import Actor
from cases.ledger.audit import looks
from cases.lib import storage
from cases.models import Document, Enrollment, Filing, Household, Packet
from cases.office.entry.forms import DetailsForm
from cases.office.entry.paper_fields import NOT_CHOSEN, SIGNED
from cases.packets import mixed
from cases.papers import storing
from cases.papers.limits import MAX_BYTES
from cases.papers.mailroom.receiving import Rejected, receive
from cases.rules import authority
from cases.rules.names import DOCUMENT_KINDS, FREQUENCIES, PROGRAMS

router = Router(tags=["documents"])
EVERY = "every"
A_FILE = {
    "responses": {
        200: {"description": "The file", "content": {"application/pdf": {}, "image/jpeg": {}}}
    }
}


class Upload(BaseModel):
    household_id: HouseholdId
    site: SiteName = ""
    kind: Annotated[Name, *one_of(DOCUMENT_KINDS, or_blank=True)] = Field(
        "",
        description="With none, or as a notice, release or designation, it waits for a person to "
        "check it.",
    )
    dated: Day = None
    program: Annotated[Name, *one_of([*PROGRAMS, EVERY], or_blank=True)] = Field(
        "", description="Needed for a signed paper."
    )
    gross: Money = None
    frequency: Annotated[Name, *one_of(FREQUENCIES, or_blank=True)] = ""
    earner: Name = ""
    hours: Name = Field("", description="Worked in a stub's pay period, or else in the month.")


class Paper(Belonging):
    name: str
    kind: str
    dated: date | None
    program: str
    gross: str | None
    frequency: str
    earner: str
    hours: str | None
    media_type: str
    pages: int
    sha256: str
    confirmed: bool = Field(description="Until then it counts for nothing.")
    withdrawn: bool
    shared: bool = Field(description="It holds another household's pages, and is not given out.")
    added_at: datetime
    added_by: str
    url: str = Field(description="The path of its file in this API.")


_COLUMNS = [name for name in Paper.model_fields if name not in (*Belonging.model_fields, "url")]


def _papers(ids: Sequence[int]) -> list[Item]:
    belongs = Belongs()
    return [
        belongs(row, row.household)
        | {name: getattr(row, name) for name in _COLUMNS}
        | {"gross": shown(row.gross), "hours": shown(row.hours)}
        | {"url": f"{ROOT}documents/{row.pk}/file"}
        for row in in_order(Document.objects.select_related("household"), ids)
        if row.household
    ]


DOCUMENTS = Listing("documents", [(*whose(), *_COLUMNS)], _papers)


@router.get("/documents", response=Page[Paper])
def list_documents(request: HttpRequest, asked: Query[Paging]) -> Any:
    """Not those in Mail that are nobody's yet."""
    return DOCUMENTS.page(request, asked, Document.objects.exclude(household=None))


@router.post("/documents", response={200: Paper, 201: Paper})
def add_document(request: HttpRequest, given: Form[Upload], file: File[UploadedFile]) -> Any:
    """Up to 25 MB. The same paper again is answered with 200, and is not added."""
    home, who = access.household(request, given.household_id, given.site), access.actor(request)
    if unknown := sorted(request.POST.keys() - Upload.model_fields.keys()):
        raise Failure.of_fields(422, [(name[:100], "There is no such field.") for name in unknown])
    data = file.read(MAX_BYTES + 1)
    posted = repeats.digest(given.model_dump(exclude={"household_id", "site"}), data)
    if first := repeats.earlier(home, posted):
        if not (row := home.documents.filter(pk=first["document"]).first()):
            raise Failure(409, "That paper was added before, and is no longer this household's.")
        return Status(200, _papers([row.pk])[0])
    row, new = _add(home, data, file.name or "", given, who)
    repeats.keep(home, posted, actor=who, now=timezone.now(), document=row.pk)
    return Status(201 if new else 200, _papers([row.pk])[0])


def _add(
    home: Household, data: bytes, name: str, given: Upload, who: Actor
) -> tuple[Document, bool]:
    by: dict[str, Any] = {"actor": who, "now": timezone.now()}
    if given.kind not in ("", "notice", *authority.KINDS):
        return storing.add_document(home, data, name, _details(given), **by)
    # A letter that was only stored would leave its deadline unfollowed. A designation that
    # counted at once would let the office sign for a household on a token's word.
    by |= {"kind": given.kind, "keep_poor": bool(given.kind), "source": "by the web API"}
    try:
        return receive(data, name, site=home.site, household=home, **by), True
    except Rejected as rejected:
        raise Failure(409 if rejected.code == "duplicate" else 422, str(rejected)) from None


def _details(given: Upload) -> storing.Details:
    unsaid = NOT_CHOSEN if given.kind in SIGNED else ""
    program = "" if given.program == EVERY else given.program or unsaid
    form = DetailsForm(given.model_dump() | {"program": program})
    if not form.is_valid():
        raise Failure.of_fields(422, [(name, str(x[0])) for name, x in form.errors.items()])
    return form.details()


@router.get("/documents/{int:id}/file", openapi_extra=A_FILE)
def download_document(request: HttpRequest, id: int) -> Any:
    row = access.visible(request, Document.objects.exclude(household=None), id)
    if row.shared:
        raise Failure(409, "This file holds another household's pages. Split it in Caseboard.")
    return _download(request, row, row.household)


@router.get("/packets/{int:id}/file", openapi_extra=A_FILE)
def download_packet(request: HttpRequest, id: int) -> Any:
    row = access.visible(request, Packet.objects.all(), id)
    # What was filed is a record of what the agency has.
    if not Filing.objects.filter(packet=row).exists():
        mixed.refuse(row, timezone.now())
    return _download(request, row, row.enrollment)


def _download(
    request: HttpRequest, row: Document | Packet, about: Household | Enrollment | None
) -> FileResponse:
    data, who = storage.read(row.file, row.sha256, f"“{row}”"), access.actor(request)
    looks.record(about, f"Downloaded {row}", actor=who, now=timezone.now(), sha256=row.sha256)
    name = f"{row._meta.model_name}-{row.pk}.{str(row.file.name).rpartition('.')[2]}"
    return FileResponse(io.BytesIO(data), as_attachment=True, filename=name)
