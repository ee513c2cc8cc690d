"""Contact that a person makes or reports: a call, a letter, a message sent from their own phone."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from cases.ledger import entries, nudges, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.ledger.entries import Act
from cases.ledger.office_rules import pack_for
from cases.lib.refusal import Refusal
from cases.messages import bad_numbers, call_days, chases, consent, contact_undo, owed
from cases.models import Contact, Decision, Enrollment, Household, Message, Nudge, Role
from cases.models.decisions import GIVEN
from cases.models.messages import REMINDERS
from cases.rules import fold
from cases.rules.days import spell

IN_A_ROW = timedelta(days=45)  # an unanswered call longer ago than this was about something else


@dataclass(frozen=True)
class Outcome:
    done: str
    reached: bool = False
    told: bool = False  # it is on its way to them, so the click that asked cannot be undone


OUTCOMES = {
    "spoke": Outcome("Spoke to them", reached=True, told=True),
    "voicemail": Outcome("Left a message"),
    "no_answer": Outcome("Called, no answer"),
    "wrong_number": Outcome("Called, wrong number"),
    "no_way": Outcome("Had no way to reach them"),
    "mailed": Outcome("Mailed a letter", told=True),
    "copied": Outcome("Sent the message by hand", told=True),
}
UNANSWERED = ("voicemail", "no_answer")
_NO_NUMBER = ("wrong_number", "no_way")


def log_contact(
    household: Household,
    outcome: str,
    *,
    actor: Actor,
    now: datetime,
    agreed: bool = False,
    visit: date | None = None,
) -> Contact:
    """`agreed` is their yes to texts, and `visit` the day that they said they would come in."""
    actor.require(Role.VOLUNTEER, at=household.site_id)
    if outcome not in OUTCOMES:
        raise Refusal(f"Choose what happened: {', '.join(OUTCOMES)}.")
    with transaction.atomic():
        standing.lock(household.pk)
        household.refresh_from_db()
        can_call = bad_numbers.is_callable(household)
        _check(household, outcome, can_call, agreed)
        cases = standing.household_cases(household.pk, now)
        contact = Contact(
            household=household,
            outcome=Contact.VISIT if visit else outcome,
            text=f"Booked a visit for {spell(visit)}" if visit else OUTCOMES[outcome].done,
            by=actor.name[:300],
            at=now,
            on=timezone.localdate(now),
            next_on=timezone.localdate(now),
            phone=household.phone,
            deadline=deadline(cases) or date.max,
            before=contact_undo.as_it_is(household),
        )
        written = household.ledger.aggregate(last=Max("pk"))["last"] or 0
        # A letter is no answer to someone who waits for the phone to ring.
        if outcome != "mailed" or not can_call:
            _plan_the_next(contact, cases, visit)
            _settle_calls(cases, Act(actor.name, now))
        if agreed:
            consent.record(household, texts=True, actor=actor, now=now)
        if outcome == "wrong_number":
            bad_numbers.wrong_number(household, Act(actor.name, now))
        _tell_the_ladder(household, outcome, now)
        if visit:
            chases.cancel(household.messages.filter(purpose__in=REMINDERS), "A visit was booked")
        own = household.ledger.filter(pk__gt=written, source=fold.PERSON)
        contact.before["entries"] = list(own.values_list("pk", flat=True))
        contact.save()
        log.record(household, "contact", contact.text, actor=actor, now=now, outcome=outcome)
        standing.reassess([household.pk], now, rework=True)
    return contact


def deadline(cases: list[Case]) -> date | None:
    """The nearest day by which they must do something."""
    asked = [case for case in cases if owed.needs(case) or owed.interview_on(case)]
    days = (case.verdict.next.act_by for case in asked if case.verdict.next)
    return min((max(day, cases[0].today) for day in days), default=None)


def _check(household: Household, outcome: str, can_call: bool, agreed: bool) -> None:
    if outcome == "mailed" and not household.address:
        raise Refusal("Not saved: they have no address. Add it on their page first.")
    if (agreed or outcome in (*UNANSWERED, "wrong_number")) and not can_call:
        why = "their number is marked as wrong" if household.phone else "they have no number"
        raise Refusal(f"Not saved: {why}. Give the right one on their page.")
    if outcome == "no_way" and can_call:
        raise Refusal("Not saved: they have a number now. Try it.")
    if agreed and outcome == "wrong_number":
        raise Refusal("Not saved: a wrong number cannot agree to texts. Untick that first.")


def _plan_the_next(contact: Contact, cases: list[Case], visit: date | None) -> None:
    home, today = contact.household, contact.on
    # A visit that is still to come stands, whatever else is said meanwhile.
    ahead = Q() if visit else Q(outcome=Contact.VISIT, next_on__gt=today)
    replaced = home.contacts.filter(current=True).exclude(ahead)
    earlier = list(replaced)
    replaced.update(current=False)
    contact.before["current"], contact.current = [x.pk for x in earlier], True
    if visit:
        contact.enrollment = _most_urgent(cases)
        contact.next_on, contact.again = visit, True
        contact.deadline = max(contact.deadline, visit)  # it is no help with an earlier one
        contact.about = f"A visit was booked for {spell(visit)}"
        return
    if contact.outcome not in (*UNANSWERED, *_NO_NUMBER):
        if contact.outcome == "spoke":
            contact.next_on = call_days.after_speaking(today, contact.deadline)
        return
    asked: list[tuple[int | None, str]] = [
        (case.enrollment.pk, nudge.text)
        for case in cases
        for nudge in case.facts.open_nudges
        if nudge.kind == "call_household" and nudge.from_household
    ]
    if wanted := asked or [(x.enrollment_id, x.about) for x in earlier if x.about and x.again]:
        contact.enrollment_id, contact.about = wanted[-1]
    if contact.outcome in _NO_NUMBER:
        contact.again = True  # as soon as there is another number
        if contact.deadline == today and not contact.about:
            contact.enrollment = _most_urgent(cases)
            contact.about = f"They were not reached for {spell(today)}, their deadline"
        return
    tried = [x for x in earlier if x.phone == home.phone and x.on > today - IN_A_ROW]
    so_far = 0 if asked else max((x.tries - (x.on == today) for x in tried), default=0)
    contact.tries = max(so_far, 0) + 1
    if (
        contact.outcome == "voicemail"
        and not contact.about
        and contact.tries < call_days.MOST_TRIES
    ):
        # They have been told, as by a letter, and get as long to act.
        contact.next_on = call_days.after_speaking(today, contact.deadline)
        contact.again = contact.next_on <= contact.deadline
        return
    rules = pack_for(home.site, home.state)
    contact.next_on, contact.again = call_days.after_a_try(
        today, contact.tries, contact.deadline, rules
    )


def _most_urgent(cases: list[Case]) -> Enrollment | None:
    rows = sorted((x.enrollment for x in cases), key=lambda x: x.act_by or date.max)
    return next((x for x in rows if not (x.closed_on or x.lead_id)), None)


def _settle_calls(cases: list[Case], act: Act) -> None:
    """An open "Call them" is this very call. What is left to do, the contact carries."""
    for case in cases:
        if calls := [x.id for x in case.facts.open_nudges if x.kind == "call_household"]:
            names = {"nudges": calls}
            entries.write(act.entry(case.enrollment, fold.SETTLED, names=names, called=True))


def _tell_the_ladder(household: Household, outcome: str, now: datetime) -> None:
    what, theirs = OUTCOMES[outcome], chases.live().filter(enrollment__household=household)
    if what.reached or outcome == "copied":
        theirs.update(call="")
    if what.reached:
        heard_from(household, what.done, now)
    else:
        untold = theirs.filter(reached=False)
        (untold if what.told else untold.exclude(call="")).update(news=what.done, news_at=now)
    if what.told:
        chases.mark_left(theirs.values_list("decision", flat=True))
    if outcome == "copied":
        chases.cancel(household.messages.filter(purpose=Message.Purpose.ASK), "It was sent by hand")


def unbook(click: Decision) -> None:
    """A visit goes with the last of the holds that it put on their cases."""
    visits = click.contacts.filter(outcome=Contact.VISIT)
    visits.exclude(answers__state__in=GIVEN).update(current=False)


def heard_from(household: Household, how: str, now: datetime) -> None:
    """They have been reached. `how` is for the card, as in "Used their page"."""
    theirs = chases.live().filter(enrollment__household=household)
    # Hearing from them does not tell them of an interview.
    theirs = theirs.filter(Q(interview_on=None) | Q(call=""))
    with transaction.atomic():
        standing.lock(household.pk)
        theirs.filter(reached=False).update(call="", no_route=False)
        theirs.update(reached=True, news=how, news_at=now)
        Household.objects.filter(pk=household.pk).update(last_contact=timezone.localdate(now))


def lower_call_cards(household: Household, now: datetime) -> None:
    """The ladder's "call them" is withdrawn once the call is made, or the papers come."""
    raised = Nudge.objects.filter(chases__enrollment__household=household)
    nudges.withdraw(raised, household.pk, now)
