"""Upload, check the columns, preview, confirm."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from caseboard.pages import sites
from caseboard.pages.access import actor, needs, visible
from caseboard.pages.imports.forms import LABELS, UploadForm, table_forms
from caseboard.pages.imports.progress import published
from caseboard.pages.imports.uploads import says_if_removed
from cases.imports import absent, drafts, duplicates, past_dates, undo
from cases.imports.limits import MOST_BYTES
from cases.imports.report import Change, Conflict, shown
from cases.lib.phones import national
from cases.lib.refusal import Refusal
from cases.models import ImportRun, Role
from cases.office.folder import standing
from cases.rules.names import RELATIONSHIPS, UTILITIES
from nightdesk.models import Night

LISTED = 100
MOST_ABSENT = 500
_CHOICES = {"relationship": RELATIONSHIPS, "utilities": UTILITIES}


def _go(request: HttpRequest, name: str, pk: int) -> HttpResponse:
    url = reverse(name, args=[pk])
    return HttpResponseClientRedirect(url) if request.headers.get("HX-Request") else redirect(url)


@needs(Role.CASEWORKER)
def start(request: HttpRequest) -> HttpResponse:
    who, now = actor(request), timezone.now()
    form = UploadForm(*(request.POST, request.FILES) if request.method == "POST" else ())
    sites.add_field(form, request, "If the file has a site column, each row goes where it says.")
    if form.is_valid():
        file, site = form.cleaned_data["file"], sites.chosen_or_own(request)
        try:
            run = drafts.upload(file.read(MOST_BYTES + 1), file.name, actor=who, now=now, site=site)
        except Refusal as refusal:
            form.add_error("file", str(refusal))
        else:
            return redirect("import_columns", run.pk)
    runs = ImportRun.objects.visible_to(who).defer("data").order_by("-pk")[:8]
    context = {"form": form, "runs": runs, "stale": past_dates.to_check(who).count()}
    return render(request, "imports/start.html", context | {"watching": standing.is_on()})


@needs(Role.CASEWORKER)
@says_if_removed
def columns(request: HttpRequest, pk: int) -> HttpResponse:
    run = visible(request, ImportRun, pk)
    if run.state != ImportRun.State.DRAFT:
        return _go(request, "import_result", pk)
    data = request.POST if request.method == "POST" else None
    forms = table_forms(drafts.tables(run), data)
    problem = ""
    if all([form.is_valid() for form in forms]):  # noqa: C419 (each form shows its own errors)
        choices = [form.choice() for form in forms]
        if not all(choice["skipped"] for choice in choices):
            drafts.choose(run, choices, actor=actor(request))
            return _go(request, "import_preview", pk)
        problem = "Every row is left out, so there is nothing to import."
    return render(request, "imports/columns.html", {"run": run, "forms": forms, "problem": problem})


@needs(Role.CASEWORKER)
@says_if_removed
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    run = visible(request, ImportRun, pk)
    if run.state != ImportRun.State.DRAFT:
        return redirect("import_result", pk)
    if not run.choices:
        return redirect("import_columns", pk)
    with published(request, pk) as progress:
        report = drafts.preview(run, actor=actor(request), now=timezone.now(), progress=progress)
    questions = report.questions[:LISTED]
    shown_apart = {x.problem for x in report.conflicts} | {x.problem for x in questions}
    shown_apart.add(absent.warning(report.absent))
    warnings = [warning for warning in report.warnings if warning not in shown_apart]
    context = {
        "run": run,
        "report": report,
        "counts": report.counts(),
        "errors": report.errors[:LISTED],
        "warnings": warnings[:LISTED],
        "warning_count": len(warnings),
        "conflicts": [*map(_conflict, report.conflicts[:LISTED])],
        "questions": questions,
        "absent": report.absent[:MOST_ABSENT],
        "changes": [*map(_line, report.changes)],
    }
    return render(request, "imports/preview.html", context)


def _shown(column: str, value: Any) -> str:
    if column in _CHOICES and value:
        return _CHOICES[column][value]
    return national(value) if value and column == "phone" else shown(value)


def _conflict(conflict: Conflict) -> dict[str, Any]:
    both = {side: _shown(conflict.column, getattr(conflict, side)) for side in ("ours", "theirs")}
    return conflict._asdict() | both | {"label": LABELS[conflict.column]}


def _line(change: Change) -> dict[str, Any]:
    fields = [
        (LABELS[name], *(_shown(name, value) for value in values))
        for name, *values in change.fields
    ]
    return change._asdict() | {"fields": fields}


@require_POST
@needs(Role.CASEWORKER)
@says_if_removed
def confirm(request: HttpRequest, pk: int) -> HttpResponse:
    run, skip = visible(request, ImportRun, pk), "skip_bad_rows" in request.POST
    try:
        with published(request, pk) as progress:
            report = drafts.confirm(
                run,
                skip_bad_rows=skip,
                actor=actor(request),
                now=timezone.now(),
                progress=progress,
                chosen=set(request.POST.getlist("take")),
                answers={str(x) for name, x in request.POST.items() if name.startswith("who-")},
            )
        if report.written:
            return _go(request, "import_result", pk)
        messages.error(request, "Nothing was imported: some rows now have errors. Look again.")
    except Refusal as refusal:
        messages.warning(request, str(refusal))
    return _go(request, "import_preview", pk)


@needs(Role.CASEWORKER)
@says_if_removed
def result(request: HttpRequest, pk: int) -> HttpResponse:
    run, who = visible(request, ImportRun, pk), actor(request)
    if run.state == ImportRun.State.DRAFT:
        return redirect("import_columns", pk)
    of_its_site = {} if run.several_sites else {"household__site": run.site_id}
    context = {
        "run": run,
        "counts": run.counts,
        "never_worked": not Night.objects.exists(),
        "why_not": undo.why_not(run),
        "stale": past_dates.to_check(who).filter(**of_its_site).count(),
        "duplicates": len(duplicates.likely(who)),
    }
    return render(request, "imports/result.html", context)


@require_POST
@needs(Role.CASEWORKER)
def take_back(request: HttpRequest, pk: int) -> HttpResponse:
    run = visible(request, ImportRun, pk)
    try:
        undone = undo.undo_import(run, actor=actor(request), now=timezone.now())
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("import_result", pk)
    messages.success(request, f"The import of {run.name} is undone.")
    if undone.kept:
        messages.warning(request, f"These were kept as they are. {undone.what_was_kept}")
    return redirect("import_start")


@require_POST
@needs(Role.CASEWORKER)
@says_if_removed
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    drafts.discard(visible(request, ImportRun, pk), actor=actor(request))
    return redirect("import_start")
