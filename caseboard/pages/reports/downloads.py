"""The funder's workbook, the rows behind it, and each case's status."""

import codecs
from collections.abc import Iterator
from itertools import chain

from django.http import HttpRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET

from caseboard.pages import sites
from caseboard.pages.access import actor, needs
from caseboard.pages.reports.forms import ScopeForm
from cases.ledger import catching_up
from cases.lib.refusal import Refusal
from cases.models import Role
from cases.office.reports import exports

MOST_BEHIND = 5_000  # cases that a download will check itself, while the person waits
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@require_GET
@needs(Role.CASEWORKER)
def activity(request: HttpRequest, kind: str) -> HttpResponseBase:
    form = ScopeForm(request.GET.dict(), actor(request))
    if not form.is_valid():
        return render(request, "reports/reports.html", {"form": form}, status=400)
    scope = form.scope()
    pieces = exports.activity_file(
        kind,
        scope.first,
        scope.last,
        actor=scope.actor,
        now=timezone.now(),
        site=form.cleaned_data.get("site"),
        program=scope.program,
    )
    return _saved_as(f"activity-{scope.first}-to-{scope.last}.{kind}", pieces)


@require_GET
@needs(Role.CASEWORKER)
def status(request: HttpRequest) -> HttpResponseBase:
    now = timezone.now()
    catching_up.notice_new_rules(now)
    if catching_up.behind(now).count() > MOST_BEHIND:
        raise Refusal("The board is still catching up with today. Try again in a few minutes.")
    pieces = exports.status_file("csv", actor=actor(request), now=now, site=sites.chosen(request))
    return _saved_as(f"status-{timezone.localdate(now)}.csv", pieces)


def _saved_as(name: str, pieces: Iterator[bytes]) -> StreamingHttpResponse:
    is_csv = name.endswith(".csv")
    return StreamingHttpResponse(
        chain([codecs.BOM_UTF8], pieces) if is_csv else pieces,  # or Excel garbles accents
        content_type="text/csv; charset=utf-8" if is_csv else _XLSX,
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
