"""A second opinion on every case that is out of sight.

It is short and stupid on purpose. It reads raw rows, and shares no logic with the fold or with
`assess`, so that one mistake cannot blind both.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from typing import Any

from django.db.models import Model, QuerySet
from django.utils import timezone

from cases.lib.batches import batched
from cases.models import Decision, Enrollment, Lane, Notice, Nudge

FILED = ("filed", "send", "filed_themselves")
OVERTURNED = ("hearing_won", "rescue", "reapply")
DEALS_WITH = {
    "denial": OVERTURNED,
    "interview": ("interview_done", "reapply"),
    "missed_interview": ("interview_done", "reapply"),
    "shutoff": ("shutoff_settled",),
}
WEEK, MONTH = timedelta(7), timedelta(30)


def findings(rows: QuerySet[Enrollment], today: date) -> dict[int, str]:
    """One line for each case that looks wrong. One due for a recheck is not shown as Quiet."""
    hidden = rows.filter(lane__in=(Lane.QUIET, Lane.CLOSED, Lane.WAITING), work_due=False)
    found = {}
    for ids in batched(hidden.exclude(recheck_on__lte=today).values_list("pk", flat=True)):
        letters, nudges = _of(Notice, ids), _of(Nudge, ids)
        answers = _of(Decision, ids, state=Decision.State.APPLIED)
        for row in Enrollment.objects.filter(pk__in=ids).select_related("household__site"):
            own = _unsettled(letters[row.pk], nudges[row.pk], answers[row.pk])
            look = _skipped_returns if row.lane == Lane.WAITING else _hidden
            if line := next(look(row, *own, today), ""):
                found[row.pk] = line
    return found


def _of(table: type[Model], ids: list[int], **only: object) -> defaultdict[int, list[Any]]:
    grouped = defaultdict(list)
    for row in table._base_manager.filter(enrollment__in=ids, **only).order_by("pk"):
        grouped[row.enrollment_id].append(row)  # type: ignore[attr-defined]
    return grouped


def _unsettled(
    letters: list[Notice], nudges: list[Nudge], answers: list[Decision]
) -> tuple[list[Notice], list[Nudge], list[Decision]]:
    ended = [
        a for a in answers if a.choice in ("renewed", "already_renewed", "close", "moved_away")
    ]
    seen = ended[-1].covers["letters"] if ended else []
    read = [pk for a in answers if a.choice == "noted" for pk in a.covers["nudges"]]
    return (
        [x for x in letters if x.pk not in seen and not _dealt_with(x, answers)],
        [x for x in nudges if x.pk not in read and x.kind == "household_replied"],
        [a for a in answers if not ended or a.pk > ended[-1].pk],
    )


def _day(answer: Decision) -> date:
    return timezone.localdate(answer.answered_at)


def _dealt_with(letter: Notice, answers: Iterable[Decision]) -> bool:
    choices = DEALS_WITH.get(letter.kind, (*FILED, "reapply")) if letter.confirmed else ()
    return any(
        a.choice in choices and (letter.pk in a.covers["letters"] or _day(a) >= letter.dated)
        for a in answers
    )


def _hidden(
    row: Enrollment,
    letters: list[Notice],
    nudges: list[Nudge],
    answers: list[Decision],
    today: date,
) -> Iterator[str]:
    for letter in letters:
        yield f"Nothing has settled its letter of {letter.dated:%m/%d/%Y}"
    if nudges:
        yield "A message about it has not been read"
    for answer in answers:
        later = {a.choice for a in answers if a.pk > answer.pk}
        if answer.choice == "denied" and later.isdisjoint(OVERTURNED):
            yield "Nothing has settled its denial"
        if answer.choice in FILED and answer.obligation.startswith("form"):
            yield "No outcome is on record for its filing"
    near = timedelta(row.household.site.window_days or 12)
    if row.lane == Lane.QUIET and (row.ends is None or row.ends <= today + near):
        yield "Its end date is near, past or unknown"


def _skipped_returns(
    row: Enrollment,
    letters: list[Notice],
    nudges: list[Nudge],
    answers: list[Decision],
    today: date,
) -> Iterator[str]:
    if row.follow_up is None or row.follow_up <= today:
        yield "It should have come back by now"
        return
    since = max(map(_day, answers), default=today)
    forms = [a for a in answers if a.choice in FILED and a.obligation.startswith("form")]
    interviews = [a.choice for a in answers if a.choice.startswith("interview_")]
    denied = any(a.choice == "denied" for a in answers)
    only_filed = forms and not (letters or denied or interviews[-1:] == ["interview_scheduled"])
    starting_over = any(a.choice == "reapply" for a in answers)
    if row.ends and not (only_filed or starting_over or row.closed_on):
        if since + WEEK <= row.ends < row.follow_up:
            yield f"It waits past its last covered day, {row.ends:%m/%d/%Y}"
        elif since <= row.ends < row.follow_up - timedelta(1):
            yield f"It waits past the day that benefits stop, after {row.ends:%m/%d/%Y}"
