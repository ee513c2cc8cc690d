"""What asking, the ladder and sending share: which chases are live, and their one message."""

import uuid
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta

from django.db.models import Q, QuerySet

from cases.ledger.casefile import Case
from cases.messages import composing, owed, routes
from cases.messages.outbox.queue import enqueue
from cases.messages.voice import Voice, voice_for
from cases.models import Chase, Decision, Message
from cases.models.messages import LADDER
from cases.rules.facts import MATTERS

UNDO = timedelta(minutes=10)
_OWN_ROUND = ("interim", "pipp", "shutoff", *MATTERS)


def live() -> QuerySet[Chase]:
    # A range, which every database answers from the index.
    return Chase.objects.filter(check_on__gte=date.min)


def round_of(case: Case) -> str:
    duty = case.verdict.obligation
    return case.verdict.obligation_key if duty and duty.kind in _OWN_ROUND else "renewal"


def begin(case: Case, decision: Decision | None = None, interview_on: date | None = None) -> Chase:
    row = case.enrollment
    return Chase.objects.create(
        enrollment=row,
        cycle=row.cycle,
        round="renewal" if interview_on else round_of(case),
        decision=decision,
        interview_on=interview_on,
        started_on=case.today,
        stepped_on=case.today,
        check_on=case.today + timedelta(1),
        fingerprint=case.verdict.fingerprint,
    )


def wanted(chase: Chase, case: Case) -> bool:
    if chase.cycle != case.enrollment.cycle:
        return False
    if chase.interview_on:
        return owed.interview_on(case) == chase.interview_on
    return bool(owed.needs(case))


def cancel(messages: QuerySet[Message], why: str) -> int:
    waiting = messages.filter(state=Message.State.QUEUED)
    return waiting.update(state=Message.State.CANCELLED, due_at=None, note=why)


def queue_for(chases: Sequence[Chase], cases: Sequence[Case], purpose: str, now: datetime) -> None:
    """One message for these chases of a locked household, or a place on the call list."""
    household = cases[0].enrollment.household
    voice = voice_for(household)
    way = routes.route(household, voice, chases)
    rows = Chase.objects.filter(pk__in=[chase.pk for chase in chases])
    if purpose in LADDER:
        cancel(household.messages.filter(purpose__in=LADDER), "A later message took its place")
    if not way.channel:
        list_for_call(rows, way.why_not, no_route=True)
        return
    rows.filter(no_route=True).update(no_route=False, call="")
    message = enqueue(
        way.channel,
        way.to,
        composing.subject(household, voice) if way.channel == "email" else "",
        words(chases, cases, voice, purpose, way.channel, now),
        key=f"{purpose}:{uuid.uuid4()}",
        site=household.site,
        now=now,
        not_before=now + UNDO,
        household=household,
        purpose=purpose,
    )
    message.chases.set(chases)


def words(
    chases: Sequence[Chase],
    cases: Sequence[Case],
    voice: Voice,
    purpose: str,
    channel: str,
    now: datetime,
) -> str:
    chased = [c for c in cases if c.enrollment.pk in {chase.enrollment_id for chase in chases}]
    household = chased[0].enrollment.household
    if day := chases[0].interview_on:
        programs = list(dict.fromkeys(case.facts.program_name for case in chased))
        return composing.interview(household, voice, day, programs, channel)
    return composing.request(household, owed.owed_on(chased, voice), purpose, channel, now)


def list_for_call(chases: QuerySet[Chase], why: str, *, no_route: bool = False) -> None:
    """Those already told are not called again until the ladder's last step."""
    untold = chases.filter(Q(news="") | ~Q(call=""), reached=False).exclude(check_on=None)
    untold.update(call=why[:300], no_route=no_route)


def mark_left(clicks: Iterable[int | None], left: bool = True) -> None:
    ids = [pk for pk in clicks if pk]
    Decision.objects.filter(Q(pk__in=ids) | Q(parent__in=ids)).update(left_office=left)
