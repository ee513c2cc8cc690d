"""A second opinion on every case that is out of sight.

It is short and stupid on purpose. It reads raw rows, and shares no logic with the fold or with
`assess`, so that one mistake cannot blind both.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import chain
from typing import Any

from django.db.models import Model, QuerySet
from django.utils import timezone

from cases.ledger import (
    watchdog_households,
    watchdog_matters,
    watchdog_proposals,
    watchdog_statements,
    watchdog_words,
)
from cases.ledger.watchdog_matters import FILED, MATTER_LETTERS, MATTERS
from cases.lib.batches import batched
from cases.models import Decision, Enrollment, Entry, Lane, Notice, Nudge

OVERTURNED = ("hearing_won", "rescue", "reapply")
DEALS_WITH = {
    "denial": OVERTURNED,
    "interview": ("interview_done", "reapply"),
    "missed_interview": ("interview_done", "reapply"),
    "shutoff": ("shutoff_settled",),
}
NEAR, WEEK, MONTH = 12, timedelta(7), timedelta(30)


@dataclass
class Unsettled:
    letters: list[Notice]
    nudges: list[Nudge]
    answers: list[Decision]
    doubts: list[Entry]
    accepted: set[int]  # reports that await no outcome
    matter_letters: list[Notice]
    matter_answers: list[Decision]
    matters_ended: set[int]  # filings, so a sheet's renewal may end them too
    words: list[Entry]


def findings(rows: QuerySet[Enrollment], today: date) -> dict[int, str]:
    """One line for each case that looks wrong."""
    found = {}
    for listed in batched(rows.values_list("pk", flat=True)):
        batch = Enrollment.objects.filter(pk__in=listed).select_related("household__site")
        hidden = [row for row in batch if _is_out_of_sight(row, today)]
        ids = [row.pk for row in hidden]
        tables = [_of(table, ids) for table in (Entry, Notice, Nudge)]
        tables.append(_of(Decision, ids, state=Decision.State.APPLIED))
        homes = watchdog_households.load(hidden)
        plain = watchdog_statements.among(list(chain(*tables[-1].values())))
        proposed = watchdog_proposals.waiting(hidden)
        for row in hidden:
            left = _unsettled(plain, *(x[row.pk] for x in tables))
            look = _skipped_returns if _period_waits(row, left) else _hidden
            own = (left.matter_letters, left.matter_answers)
            words = [] if _may_wait_on_a_matter(row, left, today) else left.words
            lines = chain(
                watchdog_matters.look(row, *own, left.matters_ended, today),
                watchdog_households.look(row, homes, tables[0][row.pk], *own, today),
                watchdog_statements.look(row, left.answers, plain),
                watchdog_proposals.look(row, proposed.get(row.pk), left.answers),
                watchdog_words.look(row, words, left.answers),
                look(row, left, today),
            )
            if line := next(lines, ""):
                found[row.pk] = line
    return found


def _is_out_of_sight(row: Enrollment, today: date) -> bool:
    """Not in the query, where naming a lane makes SQLite walk every Quiet case."""
    due = row.work_due or (row.recheck_on is not None and row.recheck_on <= today)
    return row.lane in (Lane.QUIET, Lane.CLOSED, Lane.WAITING) and not due


def _period_waits(row: Enrollment, left: Unsettled) -> bool:
    """A matter's wait excuses nothing else: with no step of its own, the period must be quiet."""
    if row.lane != Lane.WAITING:
        return False
    if row.follow_up is None or row.applying_since or not left.matter_answers:
        return True
    return bool(left.answers or left.words) or any(
        x.interview_on or x.kind == "interview" for x in left.letters
    )


def _of(table: type[Model], ids: list[int], **only: object) -> defaultdict[int, list[Any]]:
    grouped = defaultdict(list)
    for row in table._base_manager.filter(enrollment__in=ids, **only).order_by("pk"):
        grouped[row.enrollment_id].append(row)  # type: ignore[attr-defined]
    return grouped


def _unsettled(
    plain: set[int],
    entries: list[Entry],
    letters: list[Notice],
    nudges: list[Nudge],
    answers: list[Decision],
) -> Unsettled:
    """An entry is believed only about what its kind and its source have a right to settle."""
    undone, gone, by_outcome, by_sheet = (set[tuple[str, int]]() for _ in range(4))
    for entry in (x for x in reversed(entries) if ("entries", x.pk) not in undone):
        named = {(table, pk) for table, keys in entry.names.items() for pk in keys}
        undone |= named if entry.kind == "retracted" else set()
        if entry.kind in ("retracted", "shelved"):
            gone |= named
        else:
            (by_sheet if entry.source == "sheet" else by_outcome).update(named)
    settled, sent = gone | by_outcome, [a for a in answers if ("answers", a.pk) not in undone]
    own = [a for a in sent if a.obligation.startswith(MATTERS)]
    answers, sent = [a for a in answers if a not in own], [a for a in sent if a not in own]
    read = {pk for a in sent if a.choice == "noted" for pk in a.covers.get("nudges", ())}
    calls = (x for x in entries if x.data.get("called") and ("entries", x.pk) not in undone)
    called = {pk for entry in calls for pk in entry.names["nudges"]}
    read |= {x.pk for x in nudges if x.kind == "call_household" and x.pk in called}
    return Unsettled(
        [
            x
            for x in letters
            if x.kind not in ("approval", *MATTER_LETTERS)
            and ("letters", x.pk) not in (settled if x.confirmed and x.kind != "shutoff" else gone)
            and not _dealt_with(x, [a for a in sent if a.pk not in plain])
        ],
        [
            x
            for x in nudges
            if x.pk not in read
            and ("nudges", x.pk) not in (gone if _is_theirs(x) else settled | by_sheet)
        ],
        [
            a
            for a in answers
            if ("answers", a.pk) not in settled
            and (("answers", a.pk) not in by_sheet or a.choice in ("denied", *OVERTURNED[:2]))
            and not (a.choice == "denied" and _followed_by(a, sent, *OVERTURNED))
        ],
        [x for x in entries if x.kind == "doubted" and ("entries", x.pk) not in settled | by_sheet],
        {pk for table, pk in settled if table == "reports"} | plain,
        [x for x in letters if x.kind in MATTER_LETTERS and ("letters", x.pk) not in gone],
        own,
        {pk for table, pk in settled | by_sheet if table == "reports"},
        [x for x in entries if x.kind == "said" and ("entries", x.pk) not in settled | by_sheet],
    )


def _is_theirs(nudge: Nudge) -> bool:
    return nudge.from_household or nudge.kind == "household_replied"


def _day(answer: Decision) -> date:
    return timezone.localdate(answer.answered_at)


def _followed_by(answer: Decision, answers: list[Decision], *choices: str) -> bool:
    return any(a.pk > answer.pk and a.choice in choices for a in answers)


def _dealt_with(letter: Notice, answers: list[Decision]) -> bool:
    choices = DEALS_WITH.get(letter.kind, (*FILED, "reapply")) if letter.confirmed else ()
    return any(
        a.choice in choices and (letter.pk in a.covers["letters"] or _day(a) >= letter.dated)
        for a in answers
    )


def _hidden(row: Enrollment, left: Unsettled, today: date) -> Iterator[str]:
    for letter in left.letters:
        yield f"Nothing has settled its letter of {letter.dated:%m/%d/%Y}"
    if left.nudges or left.doubts:
        yield "A message or a question about it has not been read"
    for answer in left.answers:
        if answer.choice == "denied":
            yield "Nothing has settled its denial"
        if answer.choice in FILED and _awaits_outcome(row, answer, left, today):
            yield "No outcome is on record for its filing"
    if row.applying_since and not row.closed_on:
        yield "Nothing is following its application"
    if (row.lane == Lane.QUIET or not row.closed_on) and _is_near(row, today):
        yield "Its end date is near, past or unknown"
    if row.follow_up and row.follow_up <= today:
        yield "It should have come back by now"


def _is_near(row: Enrollment, today: date) -> bool:
    return row.ends is None or row.ends <= today + timedelta(row.household.site.window_days or NEAR)


def _may_wait_on_a_matter(row: Enrollment, left: Unsettled, today: date) -> bool:
    """Until its end is near, the day on which it comes back may say nothing of the renewal."""
    return bool(left.matter_answers) and not _is_near(row, today)


def _awaits_outcome(row: Enrollment, filing: Decision, left: Unsettled, today: date) -> bool:
    if filing.obligation.startswith("form"):
        return True
    known = _followed_by(filing, left.answers, "restored", "accepted", "hearing_won", "denied")
    ours = filing.choice != "filed_themselves" and "on" not in filing.values
    report = filing.obligation.startswith("interim") and filing.pk not in left.accepted
    return report and ours and not known and today < _day(filing) + MONTH


def _skipped_returns(row: Enrollment, left: Unsettled, today: date) -> Iterator[str]:
    if row.follow_up is None or row.follow_up <= today:
        yield "It should have come back by now"
        return
    said = [timezone.localdate(x.at) for x in left.words if x.data["word"] in watchdog_words.DONE]
    since = max([*map(_day, left.answers), *(x.dated for x in left.letters), *said], default=today)
    for letter in left.letters:
        asks = letter.confirmed and letter.kind in ("proofs", "shutoff")
        if asks and letter.due and since + WEEK <= letter.due < row.follow_up:
            yield f"It waits past a letter's due date, {letter.due:%m/%d/%Y}"
    chosen = [a.choice for a in left.answers]
    filed = any(a.choice in FILED and a.obligation.startswith("form") for a in left.answers)
    interview = [x for x in chosen if x.startswith("interview_")][-1:] == ["interview_scheduled"]
    only_filed = filed and not (left.letters or interview or "denied" in chosen)
    applying = row.applying_since or "reapply" in chosen
    not_yet = _may_wait_on_a_matter(row, left, today)
    if row.ends and not (only_filed or applying or not_yet or row.closed_on or left.doubts):
        if since + WEEK <= row.ends < row.follow_up:
            yield f"It waits past its last covered day, {row.ends:%m/%d/%Y}"
        elif since <= row.ends < row.follow_up - timedelta(1):
            yield f"It waits past the day that benefits stop, after {row.ends:%m/%d/%Y}"
