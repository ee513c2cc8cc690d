"""Keeps each enrollment's stored lane and rank equal to what the rules say of its facts.

Every service ends by calling `reassess`. Time alone is handled by `catch_up`, which costs only
what the rows due for a recheck cost.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from cases.ledger import casefile
from cases.ledger.casefile import Case
from cases.ledger.questions import open_decision
from cases.lib.batches import batched
from cases.models import Decision, Enrollment, Household, Lane, Site
from cases.rules import pack

STORED = (
    *("lane", "recheck_on", "fingerprint", "tier", "act_by", "next_kind", "drops_on"),
    *("follow_up", "coming_up", "unchecked", "lead_id", "work_due"),
)


def lock(*household_ids: int) -> None:
    """Serialises writes to these households. SQLite's transactions already exclude each other."""
    _lock(pk__in=household_ids)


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
            rows = Enrollment.objects.filter(household__in=batch).order_by("pk")
            store(casefile.load(rows, timezone.localdate(now)), now, rework=rework)


def store(cases: list[Case], now: datetime, *, rework: bool = False) -> None:
    """For all the cases of some locked households, freshly loaded."""
    before = [[getattr(case.enrollment, name) for name in STORED] for case in cases]
    leads = _leads(cases)
    for case in cases:
        _place(case, leads.get(case.enrollment.pk), now, rework)
    changed = [
        case.enrollment
        for case, old in zip(cases, before, strict=True)
        if old != [getattr(case.enrollment, name) for name in STORED]
    ]
    # An upsert is many times quicker than bulk_update's CASE expressions.
    Enrollment.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["id"], update_fields=STORED
    )
    if due := [case.enrollment.pk for case in cases if case.enrollment.work_due]:
        transaction.on_commit(lambda: import_string(settings.CASEBOARD_WAKE)(due), robust=True)


def _leads(cases: list[Case]) -> dict[int, Enrollment]:
    """Members on one letter who face the same question share the first one's card."""
    groups: dict[object, list[Enrollment]] = defaultdict(list)
    for case in cases:
        if not case.notices or case.enrollment.closed_on or not case.verdict.question:
            continue
        verdict = case.verdict
        letters = frozenset(notice.letter for notice in case.notices)
        same = (verdict.question, verdict.gaps, verdict.wait, verdict.next, case.enrollment.ends)
        groups[letters, same].append(case.enrollment)
    return {row.pk: lead for lead, *rest in groups.values() for row in rest}


def _place(case: Case, lead: Enrollment | None, now: datetime, rework: bool) -> None:
    row, verdict, live = case.enrollment, case.verdict, case.live
    closed = row.closed_on is not None
    row.lead = lead
    row.fingerprint, row.tier = verdict.fingerprint, verdict.tier
    row.recheck_on = None if closed else verdict.recheck_on
    row.act_by = verdict.next.act_by if verdict.next else None
    row.next_kind = verdict.next.kind if verdict.next else ""
    row.drops_on = row.ends or date.max
    row.follow_up = verdict.wait.until if verdict.wait else None
    row.coming_up = verdict.coming_up and not closed
    row.unchecked = not closed and verdict.wait is not None and verdict.wait.on == "check"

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
    if case.notices:
        Enrollment.objects.filter(lead=row).update(lane=lane)
    return True


def catch_up(now: datetime) -> None:
    """Brings the board up to today, whether or not a night has run."""
    edition = f"{pack.edition()} {settings.CASEBOARD_STATE}"
    for site in Site.objects.exclude(rules_edition=edition):
        with transaction.atomic():
            # The site's row first, as every lock on a whole site is taken.
            stale = Site.objects.filter(pk=site.pk).exclude(rules_edition=edition)
            if stale.update(rules_edition=edition):
                recheck_site(site, now)
    due = Enrollment.objects.filter(recheck_on__lte=timezone.localdate(now))
    reassess(sorted(set(due.values_list("household", flat=True))), now)


@transaction.atomic
def recheck_site(site: Site, now: datetime) -> None:
    """After the rules or the office's settings change. The next `catch_up` does the work."""
    _lock(site=site)
    open_cases = Enrollment.objects.filter(household__site=site, closed_on=None)
    open_cases.update(recheck_on=timezone.localdate(now))
