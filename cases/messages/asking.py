"""Starting to ask a household, and taking that back. Call with the household locked."""

from collections.abc import Collection
from datetime import date, datetime

from django.db import transaction
from django.utils import timezone

from cases.ledger import nudges, standing
from cases.ledger.casefile import Case
from cases.messages import (
    calls,
    chases,
    composing,
    contacts,
    owed,
    routes,
    steps,
    switch,
    ways_to_renew,
)
from cases.messages.outbox.queue import enqueue
from cases.messages.their_word import Heard
from cases.messages.voice import voice_for, voice_of
from cases.models import Chase, Decision, Household, Message, Nudge
from cases.models.decisions import GIVEN
from cases.rules import said as words
from cases.rules.days import spell

ASKING = ("ask_household", "ask_about_letter")
_THEN = {
    words.SENT: "then_letter",
    words.HELP: "then_call",
    words.LETTER: "then_photo",
    words.INTERVIEWED: "then_letter",
    words.MISSED: "then_rebook",
}


def after_click(click: Decision, now: datetime) -> None:
    """One click asks for all that is owed on the cases that it answered for."""
    cases = standing.household_cases(click.enrollment.household_id, now)
    answered = {click.enrollment_id, *click.copies.values_list("enrollment", flat=True)}
    if switch.answered(click):
        _ask_unbidden(cases, [c for c in cases if c.enrollment.pk in answered], click, now)
        return
    answered |= {c.enrollment.pk for c in cases if c.verdict.at_risk and _only_papers(c)}
    if click.choice == "ask_about_letter":
        answered |= {case.enrollment.pk for case in cases if case.verdict.coming_up}
    ask(cases, answered, now, click)


def _ask_unbidden(cases: list[Case], answered: list[Case], click: Decision, now: datetime) -> None:
    """It never says the same thing twice, and where time is nearly up it also calls for a call."""
    ask(cases, [case.enrollment.pk for case in answered if _is_news(case)], now, click)
    late = [(under_way(case), case) for case in answered if steps.is_nearly_up(case)]
    if uncalled := [(chase, case) for chase, case in late if chase and chase.step < steps.CALL]:
        Chase.objects.filter(pk__in=[chase.pk for chase, _ in uncalled]).update(step=steps.CALL)
        say_call(*uncalled[0], now)


def _is_news(case: Case) -> bool:
    chase = under_way(case)
    if chase is None or steps.is_over(chase, case):
        return True
    asks = [d for d in case.decisions if d.choice == "ask_household" and d.state in GIVEN]
    if len(asks) < 2:
        return False  # it was begun early, with no answer
    before, last = asks[-2:]
    more = (set(last.covers[x]) - set(before.covers[x]) for x in ("letters", "outstanding"))
    return before.obligation != last.obligation or any(more)


def under_way(case: Case) -> Chase | None:
    row = case.enrollment
    theirs = chases.live().filter(enrollment=row, cycle=row.cycle, interview_on=None)
    return theirs.filter(round=chases.round_of(case)).last()


def say_call(chase: Chase, case: Case, now: datetime) -> None:
    row = case.enrollment
    listed = Chase.objects.filter(pk=chase.pk)
    listed.update(call="Time is nearly up", no_route=False)
    if calls.is_in_hand(chase, row, case.today):
        return
    due = owed.due_on(case)
    english = voice_of(row.household.site_id, "en")
    still = "; ".join(item.text for item in owed.owed_on([case], english).items)
    text = f"Still needed{f' by {spell(due)}' if due else ''}. Ask for “{still}”"
    contacts.lower_call_cards(row.household, now)
    nudges.nudge(row, "call_household", text, now)
    listed.update(card=row.nudges.last())


def after_done(click: Decision) -> None:
    """The "call them" card was marked done, so the call list need not say it again."""
    chases.live().filter(card__in=click.covers.get("nudges", ())).update(call="")


def _only_papers(case: Case) -> bool:
    """A flag, a new letter, a hold or a drop is for a person to weigh before anything is asked."""
    verdict = case.verdict
    held = verdict.wait is not None and verdict.wait.on in ("hold", "check")
    to_weigh = {"flagged", "letter_unchecked", "dropped", "interim_missed"}
    return not held and not to_weigh & set(verdict.gap_kinds)


def ask(
    cases: list[Case], enrollments: Collection[int], now: datetime, click: Decision | None = None
) -> None:
    """`cases` are all of one household's. The message also covers what was asked for before."""
    owing = {case.enrollment.pk: case for case in cases if owed.needs(case)}
    papers = chases.live().filter(interview_on=None, enrollment__in=owing)
    fresh = [case for pk, case in owing.items() if pk in enrollments]
    if not fresh:
        return
    papers.filter(enrollment__in=enrollments).update(check_on=None)
    for case in fresh:
        chase = chases.begin(case, click)
        chase.step = steps.first(chase, case)
        chase.save(update_fields=["step"])
    chases.queue_for(list(papers), cases, Message.Purpose.ASK, now)


def after_word(household: Household, said: str, heard: Heard, now: datetime) -> None:
    """One short text for a reply that was understood, which asks for whatever it left out."""
    with transaction.atomic():
        standing.lock(household.pk)
        cases = standing.household_cases(household.pk, now)
        counted = [case for case in cases if case.enrollment in heard.cases]
        then, day = _THEN.get(said, ""), None
        if said == words.INTERVIEW:
            day = max(filter(None, map(_interview_said, counted)), default=None)
            then = "then_interview" if day else "then_day"
        if counted or (then == "then_day" and said in ways_to_renew.ways(cases).digits):
            answer(cases, said, then, day, now)


def answer(cases: list[Case], said: str, then: str, day: date | None, now: datetime) -> None:
    """`then` is the phrase that says what comes next, if anything does."""
    household = cases[0].enrollment.household
    voice = voice_for(household)
    can_text = voice.understood and not routes.why_no_text(household, household.phone)
    if not (can_text and composing.can_ask(voice)):
        return
    today = timezone.localdate(now)
    earlier = household.messages.filter(purpose=Message.Purpose.THANKS)
    key, last = f"thanks:{household.pk}:{said}:{day}:{today}", earlier.last()
    if last and last.key.startswith(key):
        return
    thanks = enqueue(
        "sms",
        household.phone,
        "",
        composing.thanks(household, owed.owed_on(cases, voice), then, day, now),
        # Once a day for each change of word, so that two machines never thank each other for ever.
        key=f"{key}:after:{last.key.split(':')[2] if last else ''}",
        site=household.site,
        now=now,
        household=household,
        purpose=Message.Purpose.THANKS,
    )
    if thanks.state == Message.State.QUEUED:
        chases.cancel(earlier.exclude(pk=thanks.pk), "A later message took its place")


def _interview_said(case: Case) -> date | None:
    return next((x.on for x in case.verdict.period.words if x.on), owed.interview_on(case))


def take_back(click: Decision, now: datetime) -> None:
    """Nothing that this click queued will leave, and what it interrupted goes on."""
    why = "The answer was undone"
    chases.cancel(click.messages.all(), why)
    undone = list(click.chases.all())
    waiting = list(Message.objects.filter(chases__in=undone, state=Message.State.QUEUED).distinct())
    calls = Nudge.objects.filter(chases__in=undone)
    nudges.withdraw(calls, click.enrollment.household_id, now)
    click.chases.all().delete()
    for chase in undone:
        same = Chase.objects.filter(enrollment=chase.enrollment_id, cycle=chase.cycle)
        if earlier := same.filter(interview_on=None).last():
            earlier.check_on = timezone.localdate(now)
            earlier.save(update_fields=["check_on"])
    chases.cancel(Message.objects.filter(pk__in=[message.pk for message in waiting]), why)
    # The cancelled message may have taken the place of an earlier click's, which still stands.
    household = click.enrollment.household_id
    untold = chases.live().filter(enrollment__household=household, interview_on=None, news="")
    if waiting and untold.filter(call=""):
        cases = standing.household_cases(household, now)
        owing = [case.enrollment.pk for case in cases if owed.needs(case)]
        if still := list(untold.filter(enrollment__in=owing)):
            chases.queue_for(still, cases, Message.Purpose.ASK, now)
