from decimal import Decimal

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from caseboard.pages.access import actor, needs
from caseboard.pages.reports import charts
from caseboard.pages.reports.forms import ScopeForm
from cases.imports.spreadsheets import as_csv
from cases.lib.refusal import Refusal
from cases.models import Role
from cases.office.reports import applications, outcomes, reading, workload
from cases.office.reports.tables import Cell
from cases.rules.money import dollars
from cases.rules.names import PROGRAMS

REPORTS = {
    "kept": outcomes.kept,
    "filed": outcomes.filed,
    "lost": outcomes.lost,
    "applications": applications.applications,
    "asked": workload.asked,
}


@require_safe
@needs(Role.CASEWORKER)
def reports(request: HttpRequest) -> HttpResponse:
    form = ScopeForm(request.GET.dict(), actor(request))
    if not form.is_valid():
        return render(request, "reports/reports.html", {"form": form}, status=400)
    scope = reading.once(form.scope())
    sections = [
        {
            "name": name,
            "table": (table := build(scope)),
            "chart": charts.draw(table) if table.rows else None,
            "rows": [[_shown(cell) for cell in row] for row in table.rows],
        }
        for name, build in REPORTS.items()
    ]
    program = PROGRAMS.get(scope.program)
    context = {"form": form, "scope": scope, "program": program, "sections": sections}
    return render(request, "reports/reports.html", context)


def _shown(cell: Cell) -> str:
    if isinstance(cell, Decimal):
        return dollars(cell)
    return f"{cell:,}" if isinstance(cell, int) else str(cell)


@require_safe
@needs(Role.CASEWORKER)
def report_csv(request: HttpRequest, name: str) -> HttpResponse:
    if name not in REPORTS:
        raise Http404
    form = ScopeForm(request.GET.dict(), actor(request))
    if not form.is_valid():
        raise Refusal(" ".join(str(error) for errors in form.errors.values() for error in errors))
    scope = form.scope()
    saved_as = content_disposition_header(True, f"{name}-{scope.first}-to-{scope.last}.csv")
    return HttpResponse(
        as_csv(REPORTS[name](scope).as_text()),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": saved_as},
    )
