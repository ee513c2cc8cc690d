"""A caseworker's own tasks, one-off and repeating."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import count

from django.db.models import Q, QuerySet
from django.utils import timezone

from cases.ledger.actors import Actor
from cases.lib.refusal import Refusal
from cases.models import Caseworker, Role, Task
from cases.rules import days
from cases.rules.days import spell


class PastDeadline(Refusal):
    """Ask the person, and call again with `anyway`."""


@dataclass(frozen=True)
class Turn:
    task: Task
    on: date
    current: bool  # false for a later repeat, which cannot be ticked off yet


def of(actor: Actor, worker: Caseworker | None, today: date) -> QuerySet[Task]:
    tasks = Task.objects.visible_to(actor).select_related("household")
    if worker is None:
        return tasks
    covered = Q(caseworker__covered_by=worker, caseworker__away_until__gte=today)
    return tasks.filter(Q(caseworker=worker) | covered)


def _falls_on(task: Task, turn: int) -> date:
    if task.repeats == Task.Repeats.MONTHLY:
        return days.in_month(task.first_on, turn, task.first_on.day)
    weeks = 2 if task.repeats == Task.Repeats.BIWEEKLY else 1
    return task.first_on + timedelta(weeks=weeks * turn)


def _repeats_after(task: Task, day: date) -> Iterator[tuple[int, date]]:
    for turn in count(task.turn + 1) if task.repeats else ():
        if (on := _falls_on(task, turn)) > day:
            yield turn, on


def turns(tasks: QuerySet[Task], first: date, last: date, today: date) -> list[Turn]:
    """Every time that these tasks fall between two days. One left undone moves to today."""
    found = []
    for task in tasks.filter(Q(done_on=None, planned_on__lte=last) | Q(done_on__gte=first)):
        found.append(Turn(task, task.done_on or max(task.planned_on, today), True))
        for _, on in _repeats_after(task, max(task.planned_on, today)):
            if on > last:
                break
            found.append(Turn(task, on, False))
    return sorted((x for x in found if first <= x.on <= last), key=lambda turn: turn.on)


def save(task: Task, *, actor: Actor, anyway: bool = False) -> None:
    """Adds a task, or changes one. Moving a repeating task moves only this turn of it."""
    actor.require(Role.CASEWORKER, at=task.site_id)
    if any(x and x.site_id != task.site_id for x in (task.caseworker, task.household)):
        raise Refusal("That caseworker and that household are not at the same pantry.")
    old = Task.objects.filter(pk=task.pk).first()
    moved = old is None or (old.planned_on, old.deadline) != (task.planned_on, task.deadline)
    if moved and task.deadline and task.planned_on > task.deadline and not anyway:
        raise PastDeadline(
            f"{spell(task.planned_on)} is after this task's deadline, {spell(task.deadline)}."
        )
    if old is None or old.repeats != task.repeats:
        task.first_on, task.turn, task.done_on = task.planned_on, 0, None
    task.save()


def tick(task: Task, turn: int, *, actor: Actor, now: datetime) -> None:
    """`turn` is the one that the person saw, so a double click does not tick off the next too."""
    actor.require(Role.CASEWORKER, at=task.site_id)
    today = timezone.localdate(now)
    seen = Task.objects.filter(pk=task.pk, turn=turn, done_on=None)
    if not task.repeats:
        seen.update(done_on=today)
        return
    following, on = next(_repeats_after(task, max(task.planned_on, today)))
    deadline, day = task.deadline, task.deadline_day
    if deadline and task.repeats == Task.Repeats.MONTHLY:
        if deadline != days.in_month(deadline, 0, day):
            day = 31 if deadline == days.month_end(deadline) else deadline.day
        deadline = days.in_month(deadline, following - task.turn, day)
    elif deadline:
        deadline += on - _falls_on(task, task.turn)
    seen.update(turn=following, planned_on=on, deadline=deadline, deadline_day=day)


def untick(task: Task, *, actor: Actor) -> None:
    actor.require(Role.CASEWORKER, at=task.site_id)
    Task.objects.filter(pk=task.pk).update(done_on=None)


def remove(task: Task, *, actor: Actor) -> None:
    actor.require(Role.CASEWORKER, at=task.site_id)
    task.delete()
