"""Files to take away: the caseload, its people, a blank template, and rows to fix."""

import codecs
import io
from collections.abc import Callable

from django.http import FileResponse, HttpRequest
from django.utils import timezone
from django.utils.text import slugify

from caseboard.pages import sites
from caseboard.pages.access import actor, needs, visible
from caseboard.pages.imports.uploads import says_if_removed
from cases.imports import drafts, exporting
from cases.imports.people import exporting as people
from cases.models import ImportRun, Role

_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def _kind(request: HttpRequest) -> str:
    return "xlsx" if request.GET.get("as") == "xlsx" else "csv"


def _download(data: bytes, stem: str, kind: str) -> FileResponse:
    # Without the mark, Excel garbles every accent in a CSV.
    file = io.BytesIO(codecs.BOM_UTF8 + data if kind == "csv" else data)
    return FileResponse(
        file, as_attachment=True, filename=f"{stem}.{kind}", content_type=_TYPES[kind]
    )


def _export(request: HttpRequest, write: Callable[..., bytes], what: str) -> FileResponse:
    site = sites.chosen(request)
    data = write(_kind(request), actor=actor(request), now=timezone.now(), site=site)
    stem = (what, slugify(site.name)[:60] if site else "", str(timezone.localdate()))
    return _download(data, "-".join(filter(None, stem)), _kind(request))


@needs(Role.CASEWORKER)
def export(request: HttpRequest) -> FileResponse:
    return _export(request, exporting.export_file, "caseload")


@needs(Role.CASEWORKER)
def export_people(request: HttpRequest) -> FileResponse:
    return _export(request, people.export_file, "people")


def template(request: HttpRequest) -> FileResponse:
    return _download(exporting.template_file(_kind(request)), "caseload-template", _kind(request))


@needs(Role.CASEWORKER)
@says_if_removed
def bad_rows(request: HttpRequest, pk: int) -> FileResponse:
    run = visible(request, ImportRun, pk)
    data = drafts.bad_rows(run, actor=actor(request), now=timezone.now())
    return _download(data, "rows-to-fix", "xlsx")
