"""Documents and packets: adding, correcting and opening them."""

import io

from django.contrib import messages
from django.forms import model_to_dict
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_GET, require_POST

from caseboard.pages.access import actor, needs, visible
from caseboard.pages.cards import swap
from caseboard.pages.households.addresses import address
from cases.ledger.audit import looks
from cases.lib import storage
from cases.lib.refusal import Refusal
from cases.models import Document, Enrollment, Filing, Household, Packet, Role
from cases.office.entry.fields import first_error
from cases.office.entry.forms import CorrectionForm, UploadForm
from cases.packets import mixed
from cases.papers import storing
from cases.papers.holding_back import hold_back
from cases.papers.limits import MAX_BYTES
from cases.papers.mailroom.receiving import receive
from cases.rules.names import COST_PROOFS


def _add(request: HttpRequest, household: Household, form: UploadForm) -> str:
    upload, who, now = form.cleaned_data["file"], actor(request), timezone.now()
    data, kind = upload.read(MAX_BYTES + 1), form.cleaned_data["kind"]
    # A letter that was only stored would leave its deadline unfollowed.
    if kind in ("", "notice"):
        receive(
            data,
            upload.name,
            site=household.site,
            household=household,
            actor=who,
            now=now,
            kind=kind,
            keep_poor=bool(kind),
        )
        return "Added. It counts once you have checked what Caseboard read."
    added, new = storing.add_document(
        household, data, upload.name, form.details(), actor=who, now=now
    )
    presumed = " It is taken for a plain statement: if it is the agency's form, Correct it."
    said = f"Added: {added}." if new else f"Already on file: {added}."
    return said + presumed * bool(added.plain and form.cleaned_data["plain"] is None)


@require_POST
def upload_on_card(request: HttpRequest, pk: int) -> HttpResponse:
    row, form = visible(request, Enrollment, pk), UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        raise first_error(form)
    return swap(request, pk, said=_add(request, row.household, form))


@require_POST
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    household, form = visible(request, Household, pk), UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        raise first_error(form)
    messages.success(request, _add(request, household, form))
    if request.headers.get("HX-Request"):
        return HttpResponse(headers={"HX-Refresh": "true"})
    return redirect(address(household, "papers"))


@needs(Role.CASEWORKER)
def correct(request: HttpRequest, pk: int) -> HttpResponse:
    document = visible(request, Document, pk)
    if document.household is None or not document.confirmed:
        return redirect("check_document", pk)
    back = address(document.household, "papers")
    initial = model_to_dict(document, CorrectionForm.base_fields)
    form = CorrectionForm(request.POST or None, initial=initial, instance=document)
    if form.is_valid():
        try:
            withdrawn = form.cleaned_data["withdrawn"]
            storing.correct(
                document, form.details(), withdrawn, actor=actor(request), now=timezone.now()
            )
            held = form.cleaned_data.get("held_back", False) and document.kind in COST_PROOFS
            hold_back(document, held, actor=actor(request), now=timezone.now())
            if "kind" in form.changed_data and document.kind == "notice" and not withdrawn:
                messages.warning(request, "Now record its dates, or they will not be followed.")
                return redirect("add_letter", document.household.pk)
            return redirect(back)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"household": document.household, "form": form, "title": f"Correct: {document}"}
    return render(request, "households/form.html", context | {"back": back})


def _serve(
    request: HttpRequest, row: Document | Packet, about: Household | Enrollment | None, name: str
) -> FileResponse:
    data = storage.read(row.file, row.sha256, f"“{row}”")
    download = "download" in request.GET
    text = f"{'Downloaded' if download else 'Viewed'} {row}"
    looks.record(about, text, actor=actor(request), now=timezone.now(), sha256=row.sha256)
    extension = str(row.file.name).rpartition(".")[2]
    return FileResponse(
        io.BytesIO(data), as_attachment=download, filename=f"{slugify(name)}.{extension}"
    )


@require_GET
def document(request: HttpRequest, pk: int) -> FileResponse:
    row = visible(request, Document, pk)
    return _serve(request, row, row.household, f"{row.kind} {row.dated or row.pk}")


@require_GET
def packet(request: HttpRequest, pk: int) -> FileResponse:
    row = visible(request, Packet, pk)
    case = row.enrollment
    # What was filed is a record of what the agency has.
    if not Filing.objects.filter(packet=row).exists():
        mixed.refuse(row, timezone.now())
    name = f"{case.household.name} {case.title} {timezone.localdate(row.drafted_at)}"
    return _serve(request, row, case, name)
