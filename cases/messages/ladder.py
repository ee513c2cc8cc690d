"""Chasing: reminders, the card that says to call, and interview reminders.

Only live chases and near deadlines are read, so the cost follows the cases being chased.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from cases.ledger import catching_up, standing
from cases.ledger.casefile import Case
from cases.messages import asking, chases, check_ins, contacts, owed, steps, switch
from cases.models import Chase, Decision, EarlyStart, Enrollment, Message, Notice
from cases.models.households import AT_RISK
from cases.models.messages import REMINDERS

logger = logging.getLogger(__name__)


def climb(now: datetime) -> None:
    """Safe to call at any time, any number of times, from any number of workers."""
    catching_up.catch_up(now)
    today = timezone.localdate(now)
    changed = ~Q(fingerprint=F("enrollment__fingerprint"))
    due = chases.live().filter(Q(check_on__lte=today) | changed)
    _each(due.values_list("enrollment__household", flat=True), _climb, now)
    _each(_with_interviews(today), _remind_of_interviews, now)
    for early in EarlyStart.objects.exclude(checked_on=today):
        asked = Chase.objects.filter(
            enrollment=OuterRef("pk"), cycle=OuterRef("cycle"), round="renewal"
        )
        rows = Enrollment.objects.filter(~Exists(asked), coming_up=True, household__site=early.pk)
        _each(rows.values_list("household", flat=True), _ask_early, now)
        EarlyStart.objects.filter(pk=early.pk).update(checked_on=today)


def check_in(now: datetime) -> None:
    """Once a night is enough: what it queues waits for their daytime."""
    sites = [permission.site_id for permission in switch.in_force()]
    _each(check_ins.households_due(timezone.localdate(now), sites), check_ins.ask, now)


def climb_one(household_id: int, now: datetime) -> None:
    """Without waiting for the next round, so that a card shows what a change has set going."""
    _each([household_id], _climb, now)


def _each(ids: Iterable[int], work: Callable[[list[Case], datetime], None], now: datetime) -> None:
    for household in sorted(set(ids)):
        try:
            with transaction.atomic():
                standing.lock(household)
                if cases := standing.household_cases(household, now):
                    work(cases, now)
        except Exception:
            logger.exception("Household %s could not be chased. The others go on.", household)


def _climb(cases: list[Case], now: datetime) -> None:
    by_id = {case.enrollment.pk: case for case in cases}
    household, today = cases[0].enrollment.household, cases[0].today
    going, climbed, over = [], [], []
    for chase in chases.live().filter(enrollment__in=by_id):
        case = by_id[chase.enrollment_id]
        chase.check_on, chase.fingerprint = today + timedelta(1), case.enrollment.fingerprint
        if not chases.wanted(chase, case):
            if not case.verdict.period.said_done:  # their word only pauses it
                chase.check_on = None
            over.append(chase)
        elif not chase.interview_on:
            going.append(chase)
            if step := steps.next_due(chase, case):
                chase.step, chase.stepped_on = step, today
                climbed.append(chase)
        chase.save()
    if over and not going:
        contacts.lower_call_cards(household, now)

    if calls := [chase for chase in climbed if chase.step == steps.CALL]:
        chases.cancel(household.messages.filter(purpose__in=REMINDERS), "It was time to call")
        asking.say_call(calls[0], by_id[calls[0].enrollment_id], now)
    elif climbed or any(chase.no_route and chase.call for chase in going):
        _remind(going, climbed, cases, now)


def _remind(going: list[Chase], climbed: list[Chase], cases: list[Case], now: datetime) -> None:
    purpose = Message.Purpose.ASK
    if climbed and any(chase.reached or (chase.news and not chase.call) for chase in going):
        last = max(chase.step for chase in climbed) == steps.LAST
        purpose = Message.Purpose.LAST if last else Message.Purpose.REMIND
    chases.queue_for(going, cases, purpose, now)
    if climbed:
        # The message covers every program, so the others' next step waits its turn too.
        Chase.objects.filter(pk__in=[x.pk for x in going]).update(stepped_on=cases[0].today)


def _soon(today: date) -> list[date]:
    """Through the next weekday, since an office's laptop may be off at the weekend."""
    ahead = {4: 3, 5: 2}.get(today.weekday(), 1)
    return [today + timedelta(days) for days in range(ahead + 1)]


def _with_interviews(today: date) -> Iterable[int]:
    days = _soon(today)
    this = {"enrollment": OuterRef("pk")}
    lettered = Q(interview_on__in=days) | Q(kind="interview", due__in=days)
    typed = Q(values__interview_on__in=[day.isoformat() for day in days])
    rows = Enrollment.objects.filter(
        Exists(Notice.objects.filter(lettered, confirmed=True, **this))
        | Exists(Decision.objects.filter(typed, state=Decision.State.APPLIED, **this)),
        ~Exists(chases.live().filter(interview_on__in=days, **this)),
        lane__in=AT_RISK,
        act_by__lte=days[-1],
    )
    return rows.values_list("household", flat=True)


def _remind_of_interviews(cases: list[Case], now: datetime) -> None:
    by_day = defaultdict(list)
    for case in cases:
        day = owed.interview_on(case)
        reminded = chases.live().filter(enrollment=case.enrollment, interview_on=day)
        if day in _soon(case.today) and not reminded.exists():
            by_day[day].append(chases.begin(case, interview_on=day))
    for group in by_day.values():
        chases.queue_for(group, cases, Message.Purpose.INTERVIEW, now)


def _ask_early(cases: list[Case], now: datetime) -> None:
    unasked = [
        case.enrollment.pk
        for case in cases
        if case.verdict.coming_up
        and not case.enrollment.chases.filter(cycle=case.enrollment.cycle, round="renewal").exists()
    ]
    automatic = switch.in_force(cases[0].enrollment.household.site_id)
    if not (automatic and check_ins.is_for_a_person(cases)):
        asking.ask(cases, unasked, now)
