"""Keeps each enrollment's stored lane and rank equal to what the rules say of its facts.

Every service ends by calling `reassess`. Time alone is handled by `catching_up`.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from cases.ledger import casefile, entries, faces, watchdog, words_on_record
from cases.ledger.casefile import Case
from cases.ledger.columns import save_all
from cases.ledger.questions import carry_over, open_decision
from cases.lib.batches import batched
from cases.models import Decision, Enrollment, Household, Lane, Site
from cases.rules import fold

STORED = (
    *("lane", "recheck_on", "fingerprint", "tier", "act_by", "next_kind", "drops_on"),
    *("follow_up", "coming_up", "unchecked", "lead_id", "work_due", "came_overdue", "shelved"),
    *("on_hold", "call_about", "to_confirm", "face"),
)


def lock(*household_ids: int) -> None:
    """Serialises writes to these households. SQLite's transactions already exclude each other."""
    _lock(pk__in=household_ids)


def lock_site(site: Site) -> None:
    _lock(site=site)


def _lock(**which: object) -> None:
    if transaction.get_connection().features.has_select_for_update:
        rows = Household.objects.select_for_update(no_key=True).filter(**which)
        list(rows.order_by("pk").values_list("pk"))


def household_cases(household_id: int, now: datetime) -> list[Case]:
    rows = Enrollment.objects.filter(household=household_id).order_by("pk")
    return casefile.load(rows, timezone.localdate(now))


def reassess(household_ids: Iterable[int], now: datetime, *, rework: bool = False) -> None:
    """With `rework`, cases that now need the desk get it at once instead of in the night."""
    for batch in batched(household_ids, 200):
        with transaction.atomic(savepoint=False):
            lock(*batch)
            screen_again(Household.objects.filter(pk__in=batch))
            rows = Enrollment.objects.filter(household__in=batch).order_by("pk")
            store(casefile.load(rows, timezone.localdate(now)), now, rework=rework)


def screen_again(households: QuerySet[Household]) -> None:
    """Only marks them: advice must not slow an import, a night or a click."""
    households.exclude(screened_until=None).update(screened_until=None)


def store(cases: list[Case], now: datetime, *, rework: bool = False) -> None:
    """For all the cases of some locked households, freshly loaded."""
    records = {case.enrollment.pk: case.record for case in cases}
    for entry in entries.adopt(((case.enrollment, case.record) for case in cases), now):
        records[entry.subject].entries.append(entry)  # or the stored version would be out of date
    carry_over(cases)
    before = [[getattr(case.enrollment, name) for name in STORED] for case in cases]
    leads = _leads(cases)
    for case in sorted(cases, key=lambda x: x.enrollment.pk in leads):  # a lead before its members
        _place(case, leads.get(case.enrollment.pk), now, rework)
    changed = [
        case.enrollment
        for case, old in zip(cases, before, strict=True)
        if old != [getattr(case.enrollment, name) for name in STORED]
    ]
    save_all(Enrollment, changed, STORED)
    _review_alarms([case.enrollment.pk for case in cases if case.enrollment.alarm], now)
    if due := [case.enrollment.pk for case in cases if case.enrollment.work_due]:
        transaction.on_commit(lambda: import_string(settings.CASEBOARD_WAKE)(due), robust=True)


def _review_alarms(ids: list[int], now: datetime) -> None:
    """The watchdog's line is cleared with its cause."""
    rows = Enrollment.objects.filter(pk__in=ids)
    found = watchdog.findings(rows, timezone.localdate(now)) if ids else {}
    for pk in ids:
        rows.filter(pk=pk).update(alarm=found.get(pk, ""))


def _leads(cases: list[Case]) -> dict[int, Enrollment]:
    """Members who face one question, about one letter or change, share the first one's card."""
    groups: dict[object, list[Case]] = defaultdict(list)
    for case in cases:
        # A doubt is one case's own entry, so no other case can answer it.
        alone = case.facts.closed or case.facts.doubts or not case.may_share
        if not alone and case.verdict.question:
            groups[case.enrollment.household_id, _what_it_faces(case)].append(case)
    found: dict[int, Enrollment] = {}
    for group in groups.values():
        # A packet holds only its lead's request, so a member with another one has their own.
        lead = next((case for case in group if _request(case)), group[0])
        sharing = (x for x in group if x is not lead and _request(x) in (None, _request(lead)))
        found |= {case.enrollment.pk: lead.enrollment for case in sharing}
    return found


def _what_it_faces(case: Case) -> tuple[object, ...]:
    verdict, row = case.verdict, case.enrollment
    asked = (verdict.question, verdict.gaps, verdict.wait)
    if verdict.matter:
        return (*asked, row.program, verdict.matter.deadlines, verdict.request)
    return (*asked, frozenset(x.letter for x in case.notices), verdict.next, row.ends)


def _request(case: Case) -> object:
    question = case.verdict.question
    return case.verdict.request if question and question.kind == "file_packet" else None


def _place(case: Case, lead: Enrollment | None, now: datetime, rework: bool) -> None:
    row, verdict, live = case.enrollment, case.verdict, case.live
    closed = row.closed_on is not None and not verdict.at_risk
    row.lead = lead
    row.fingerprint, row.tier = verdict.fingerprint, verdict.tier
    row.recheck_on = None if closed else verdict.recheck_on
    row.act_by = verdict.next.act_by if verdict.next else None
    row.next_kind = verdict.next.kind if verdict.next else ""
    # A missed report stops benefits long before the period's end, and ranks by that day.
    stopped = verdict.obligation and verdict.obligation.benefits_stop
    row.drops_on = (row.next_kind == "last_chance" and stopped) or row.ends or date.max
    row.follow_up = verdict.wait.until if verdict.wait else None
    row.coming_up = verdict.coming_up and not closed
    row.unchecked = not closed and verdict.wait is not None and verdict.wait.on == "check"
    row.on_hold = verdict.wait is not None and verdict.wait.on == "hold"
    row.call_about = "" if row.on_hold else _call_about(case)
    row.came_overdue = _came_overdue(case)
    row.to_confirm = words_on_record.to_confirm(case.facts, verdict, case.today)
    row.shelved = bool(case.record.open(fold.SHELVED))
    row.face = faces.of(case)

    if live and live.state == Decision.State.ANSWERED:
        row.lane, row.follow_up, row.work_due = Lane.WAITING, case.today + timedelta(1), True
        return
    if live and (closed or lead or live.fingerprint != verdict.fingerprint):
        live.state = Decision.State.SUPERSEDED
        live.save(update_fields=["state"])
        live = None
    if closed:
        row.lane = Lane.CLOSED
    elif lead:
        row.lane, row.follow_up = lead.lane, lead.follow_up
    elif not verdict.at_risk:
        row.lane = Lane.QUIET
    elif verdict.wait:
        row.lane = Lane.WAITING
    elif live or verdict.needs_no_desk:
        live = live or open_decision(case, now=now)
        row.lane = Lane.READY if live.kind == "file_packet" else Lane.NEEDS_YOU
    else:
        row.lane = Lane.NOT_WORKED
    row.work_due = row.lane == Lane.NOT_WORKED and not lead and (rework or row.work_due)


def _call_about(case: Case) -> str:
    """A call is due even while another question is the card's."""
    calls = [x for x in case.facts.open_nudges if x.kind == "call_household"]
    theirs = [x.text for x in calls if x.from_household]
    return theirs[-1] if theirs else "Time is nearly up" * bool(calls)


def _came_overdue(case: Case) -> bool:
    """It had ended before we knew it, and nobody has said anything about that."""
    facts = case.facts
    untouched = not (facts.closed or facts.doubts or case.last_answer)
    return untouched and facts.ends is not None and facts.ends < facts.known_since


def is_current(case: Case) -> bool:
    """Whether the stored verdict is the one that the rules give today."""
    row = case.enrollment
    due = row.recheck_on is not None and row.recheck_on <= case.today
    return row.fingerprint == case.verdict.fingerprint and not due


def take_up(case: Case, lane: Lane) -> bool:
    """Moves a current case on from Not worked yet, unless it has changed since it was loaded.

    Every write ends in `reassess`, so under the household's lock the stored row can say that
    without the facts being loaded again. The caller opens the decision.
    """
    row = case.enrollment
    as_read = {name: getattr(row, name) for name in ("pk", "cycle", "fingerprint", "recheck_on")}
    unchanged = Enrollment.objects.filter(lane=Lane.NOT_WORKED, lead=None, **as_read)
    if not unchanged.update(lane=lane, work_due=False):
        return False
    if case.may_share:
        Enrollment.objects.filter(lead=row).update(lane=lane)
    return True
