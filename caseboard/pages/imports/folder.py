"""What waits in the watched folder, and what became of the rest."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from caseboard.pages import sites
from caseboard.pages.access import actor, needs, visible
from cases.lib.refusal import Refusal
from cases.models import DroppedFile, Role
from cases.office.folder import disk, standing

MOST_WAITING, MOST_TAKEN = 100, 20


@require_safe
@needs(Role.CASEWORKER)
def files(request: HttpRequest) -> HttpResponse:
    who, now = actor(request), timezone.now()
    context = {
        "folder": standing.as_seen_by(who, now, MOST_WAITING) if standing.is_on() else None,
        "taken": standing.lately_taken(who, MOST_TAKEN),
        "kept_in": disk.TAKEN,
    }
    return render(request, "imports/folder.html", context)


@require_POST
@needs(Role.CASEWORKER)
def place(request: HttpRequest, pk: int) -> HttpResponse:
    file = visible(request, DroppedFile, pk)
    if not (site := sites.chosen(request)):
        raise Refusal("Choose the site whose file it is.")
    standing.place(file, site, actor=actor(request), now=timezone.now())
    messages.success(request, f"{file.name} will be taken for {site} in a moment.")
    return redirect("watched_folder")


@require_POST
@needs(Role.CASEWORKER)
def dismiss(request: HttpRequest, pk: int) -> HttpResponse:
    standing.dismiss(visible(request, DroppedFile, pk), actor=actor(request))
    return redirect("watched_folder")
