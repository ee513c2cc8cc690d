from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from caseboard.filters import day
from caseboard.pages import sites
from caseboard.pages.access import actor, needs, visible
from caseboard.pages.planning.forms import TaskForm
from caseboard.pages.planning.views import asked_day, whose
from cases.models import Caseworker, Household, Role, Task
from cases.office.entry.fields import name_their_sites
from cases.office.planning import tasks


def _back(request: HttpRequest) -> HttpResponse:
    """To the week that the person was looking at."""
    week = asked_day(request, "week") or ""
    return redirect(f"{reverse('plan')}?{whose(request)['whose']}&week={week}")


@needs(Role.CASEWORKER)
def add(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    household = visible(request, Household, pk) if pk else None
    worker = household.caseworker if household else whose(request)["worker"]
    owner = household or (None if request.POST.get("site") else worker)
    site = owner.site if owner else sites.chosen_or_own(request)
    today = timezone.localdate()
    planned_on = max(asked_day(request, "week") or today, today)
    task = Task(site=site, household=household, caseworker=worker, planned_on=planned_on)
    return _form(request, task)


@needs(Role.CASEWORKER)
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    return _form(request, visible(request, Task, pk))


def _form(request: HttpRequest, task: Task) -> HttpResponse:
    among = {} if task.pk or task.household else sites.offered(request)
    staff = Caseworker.objects.filter(site__in=among or [task.site_id]).select_related("site")
    form = TaskForm(staff, request.POST or None, instance=task)
    if among:
        sites.add_field(form, request, initial=task.site)
        name_their_sites(form.fields["caseworker"])
    context = {"form": form, "task": task, **whose(request)}
    if form.is_valid():
        try:
            tasks.save(task, actor=actor(request), anyway="anyway" in request.POST)
        except tasks.PastDeadline as late:
            return render(request, "planning/task.html", context | {"late": late})
        messages.success(request, f"Planned for {day(task.planned_on)}: {task}")
        return _back(request)
    return render(request, "planning/task.html", context)


@require_POST
@needs(Role.CASEWORKER)
def tick(request: HttpRequest, pk: int, turn: int) -> HttpResponse:
    task = visible(request, Task, pk)
    tasks.tick(task, turn, actor=actor(request), now=timezone.now())
    task.refresh_from_db()
    again = f". Next: {day(task.planned_on)}" if task.repeats else ""
    messages.success(request, f"Done: {task}{again}")
    return _back(request)


@require_POST
@needs(Role.CASEWORKER)
def untick(request: HttpRequest, pk: int) -> HttpResponse:
    tasks.untick(visible(request, Task, pk), actor=actor(request))
    return _back(request)


@require_POST
@needs(Role.CASEWORKER)
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    task = visible(request, Task, pk)
    tasks.remove(task, actor=actor(request))
    messages.success(request, f"Removed: {task}")
    return _back(request)
