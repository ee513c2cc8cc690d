"""Asking a household how it turned out, before the case comes back to a person.

These have no chase, so one that cannot go, or fails, never becomes a call.
"""

from collections.abc import Collection, Sequence
from datetime import date, datetime, time, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from cases.ledger.casefile import Case
from cases.messages import composing, routes, steps, switch, ways_to_renew
from cases.messages.outbox.queue import configured, enqueue
from cases.messages.voice import Voice, voice_for
from cases.models import Chase, Decision, Enrollment, Lane, Message
from cases.models.messages import ASKING, LEFT
from cases.rules import said
from cases.rules.kinds import AGENCY_KINDS

AHEAD = timedelta(days=3)  # how long they have to answer
INTERVIEW_BY = timedelta(days=13)  # before the end: they are asked, though no card comes back
LONG_GONE = timedelta(days=180)
EVENING = time(17)
NOT_NEEDED = "It is no longer needed"
# How often each is asked about one renewal, the most pressing first.
TIMES = {
    "have_interviewed": 1,
    "have_loaded": 1,
    "have_renewed": 1,
    "have_reported": 1,
    "have_interview_day": 1,
    "have_heard": 2,
}
_DIGITS = {
    "have_interviewed": (),
    "have_loaded": (said.HELP, said.LETTER, said.LOADED),
    "have_interview_day": (said.HELP, said.LETTER, said.INTERVIEW),
    "have_heard": (said.HELP, said.LETTER),
}
_STANDS = (Message.State.QUEUED, Message.State.SHOWN, *LEFT)


def households_due(today: date, sites: Collection[int]) -> QuerySet[Enrollment, int]:
    """`sites` ask automatically. Elsewhere, only a household that was asked is asked again."""
    asked = Chase.objects.filter(enrollment=OuterRef("pk"), cycle=OuterRef("cycle"))
    back = Decision.objects.filter(
        enrollment=OuterRef("pk"), state=Decision.State.OPEN, kind__in=AGENCY_KINDS
    )
    rows = Enrollment.objects.filter(
        Q(household__site__in=sites) | Exists(asked.filter(interview_on=None)),
        Q(Q(came_overdue=True) | Exists(back), lane__in=(Lane.NEEDS_YOU, Lane.NOT_WORKED))
        | Q(Q(follow_up__lte=today + AHEAD) | Q(unchecked=True), lane=Lane.WAITING)
        | Q(ends__range=(today, today + INTERVIEW_BY), program="snap", lane=Lane.WAITING),
        lead=None,
    )
    can_write = configured("sms") or configured("email")
    return (rows if can_write else rows.none()).values_list("household", flat=True)


def ask(cases: Sequence[Case], now: datetime) -> None:
    """At most one question, for all of a locked household's cases."""
    household = cases[0].enrollment.household
    due = [(case, x) for case in cases if (x := question(case)) and _is_time(case, x)]
    if not due or is_for_a_person(cases):
        return
    case, asks = min(due, key=lambda each: list(TIMES).index(each[1]))
    voice = voice_for(household)
    way = routes.route(household, voice, ())
    if not (way.channel and composing.can_ask(voice)):
        return
    lately = household.messages.filter(
        Q(state=Message.State.QUEUED) | Q(created_at__gt=now - steps.BREATH),
        purpose__in=ASKING,
    )
    if asks != "have_interviewed" and lately.exists():
        return
    evening = timezone.make_aware(datetime.combine(case.today, EVENING))
    enqueue(
        way.channel,
        way.to,
        composing.subject(household, voice) if way.channel == "email" else "",
        words(case, asks, voice, way.channel, now),
        key=f"{_key(case, asks)}{case.today}",
        site=household.site,
        now=now,
        not_before=max(now, evening) if _interview_day(case) == case.today else now,
        household=household,
        purpose=Message.Purpose.CHECK_IN,
    )


def is_for_a_person(household: Sequence[Case]) -> bool:
    """Nothing is asked unbidden over a flag, an unread reply or an unchecked letter."""
    gaps = {gap.kind for case in household for x in case.verdict.each for gap in x.gaps}
    return not gaps.isdisjoint(("flagged", "household_replied", "letter_unchecked"))


def question(case: Case) -> str:
    """The phrase that asks what the office is waiting to hear, if they have not said."""
    row, verdict = case.enrollment, case.verdict.period
    kind = verdict.question.kind if verdict.question else ""
    if row.lead_id or row.closed_on or verdict.said_a_letter_came:
        return ""
    if row.came_overdue or row.unchecked:
        return ways_to_renew.ways([case]).question or _about_a_lapse(case)
    if kind in ("interview_held", "interview_ahead"):
        day = _interview_day(case)
        return "have_interviewed" if day and day <= case.today else ""
    if kind == "interview_unscheduled":
        return "have_interview_day"
    if kind in ("agency_silent", "restoration_pending"):
        return "have_loaded" if ways_to_renew.could_say(said.LOADED, case) else "have_heard"
    return ""


def _about_a_lapse(case: Case) -> str:
    """It came to us past its last chance, which often means only that the sheet was behind."""
    ends = case.facts.ends
    if case.verdict.period.words or ends is None or case.today - ends > LONG_GONE:
        return ""
    return "have_loaded" if ways_to_renew.could_say(said.LOADED, case) else ""


def _interview_day(case: Case) -> date | None:
    interview = case.verdict.period.interview
    return interview.due.legal_date if interview.due and interview.state == "scheduled" else None


def _is_time(case: Case, asks: str) -> bool:
    row, wait = case.enrollment, case.verdict.period.wait
    overdue = asks == "have_interview_day" and (row.ends or date.max) <= case.today + INTERVIEW_BY
    early = wait is not None and wait.until > case.today + AHEAD and not overdue
    if wait and wait.on != "check" and (wait.on != "agency" or early):
        return False
    days = [timezone.localdate(x.created_at) for x in asked(case, asks)]
    # Once for each wait, and not on the heels of the filing or the answer that began it.
    began = (wait.looked or wait.since) if wait and wait.on == "agency" else date.min
    fresh = asks != "have_interviewed" and case.today < began + steps.BREATH
    if len(days) >= TIMES[asks] or fresh or (days and (not wait or days[-1] > began)):
        return False
    chased = row.chases.filter(cycle=row.cycle, interview_on=None)
    return bool(switch.in_force(row.household.site_id)) or chased.exists()


def _key(case: Case, asks: str) -> str:
    return f"check:{case.enrollment.pk}:{case.enrollment.cycle}:{asks}:"


def is_about(message: Message, case: Case) -> bool:
    return any(message.key.startswith(_key(case, asks)) for asks in TIMES)


def asked(case: Case, asks: str) -> QuerySet[Message]:
    """Any that was not dropped unsent, so that one that fails is not tried every night."""
    theirs = case.enrollment.household.messages.filter(key__startswith=_key(case, asks))
    return theirs.exclude(state=Message.State.CANCELLED, sent_at=None, note=NOT_NEEDED)


def answer_due(case: Case) -> date | None:
    """The day by which they should have answered the question that is out about this case."""
    asks = question(case)
    last = asked(case, asks).filter(state__in=_STANDS).last() if asks else None
    return timezone.localdate(last.created_at) + AHEAD if last else None


def case_of(message: Message, cases: Sequence[Case]) -> Case | None:
    """None once its question has been answered, by them or by anyone."""
    still = (x for x in cases if message.key.startswith(_key(x, question(x))))
    return next(still, None)


def words(case: Case, asks: str, voice: Voice, channel: str, now: datetime) -> str:
    household = case.enrollment.household
    digits = _DIGITS.get(asks, ways_to_renew.ways([case]).digits)
    programs = [case.facts.program_name]
    return composing.check_in(household, voice, asks, programs, digits, channel, now)
