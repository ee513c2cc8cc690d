"""Papers to print: a household's prefilled forms, and the morning's packets."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from caseboard.pages.access import actor, needs, visible
from caseboard.pages.board.filters import Filters
from cases.ledger import casefile, catching_up
from cases.models import Enrollment, Role
from cases.packets import morning
from cases.packets.agency_forms import prefill


def download(data: bytes, name: str, *, attachment: bool = False) -> HttpResponse:
    ending = name.rpartition(".")[2]
    kind = f"application/{ending if ending in ('zip', 'json') else 'pdf'}"
    disposition = content_disposition_header(attachment, name) or ""
    return HttpResponse(data, content_type=kind, headers={"Content-Disposition": disposition})


def paper_to_sign(request: HttpRequest, pk: int, paper: str) -> HttpResponse:
    row, now = visible(request, Enrollment, pk), timezone.now()
    if paper not in prefill.PAPERS:
        raise Http404
    case = casefile.load_one(row.pk, timezone.localdate(now))
    data = prefill.hand_out(case, paper, actor=actor(request), now=now)
    return download(data, f"{row.program}-{paper}.pdf")


@needs(Role.CASEWORKER)
def all_packets(request: HttpRequest) -> HttpResponse:
    """Takes the board's own filters."""
    now, zipped = timezone.now(), request.GET.get("as") == "zip"
    catching_up.catch_up_briefly(now)
    rows, today = Filters(request).enrollments(), timezone.localdate(now)
    data = morning.bundle(rows, zipped=zipped, actor=actor(request), now=now)
    return download(data, f"packets-{today}.{'zip' if zipped else 'pdf'}", attachment=True)
