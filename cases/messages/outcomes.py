"""What a message's fate means for the case: the timeline, the card, undo and the call list."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from cases.ledger import nudges, standing
from cases.ledger.actors import CASEBOARD, Actor
from cases.ledger.audit import log
from cases.ledger.retracting import retract_answer
from cases.lib.refusal import Refusal
from cases.messages import bad_numbers, chases, consent, retakes
from cases.messages.outbox.send_errors import NotSent, Undeliverable, Unsubscribed
from cases.models import Chase, Filing, Household, Message, Nudge, Role
from cases.models.messages import LEFT

State = Message.State
# The states that each may follow. A report can overtake the answer to our own request.
_AFTER: dict[str, tuple[str, ...]] = {
    State.QUEUED: (State.SENDING,),
    State.UNKNOWN: (State.SENDING,),
    State.SENT: (State.SENDING, State.UNKNOWN),
    State.DELIVERED: (State.SENDING, State.UNKNOWN, State.SENT),
    State.FAILED: (State.SENDING, State.UNKNOWN, State.SENT),
    State.CANCELLED: (State.QUEUED,),
}


def settle(
    message: Message,
    state: str,
    now: datetime,
    note: str = "",
    due_at: datetime | None = None,
    receipt: str = "",
    actor: Actor = CASEBOARD,
) -> bool:
    """Returns whether this call was the one that moved it."""
    fields = {"state": state, "note": note[:300], "due_at": due_at}
    fields |= {"receipt": receipt[:200]} if receipt else {}
    fields |= {"sent_at": None} if state == State.QUEUED else {}
    with transaction.atomic():
        if message.household_id:
            standing.lock(message.household_id)
        if not Message.objects.filter(pk=message.pk, state__in=_AFTER[state]).update(**fields):
            return False
        message.refresh_from_db()
        follow(message, now, actor)
    return True


def fail(message: Message, error: NotSent, now: datetime, receipt: str = "") -> None:
    """What the carrier says of the number holds for every later text to it."""
    if not settle(message, State.FAILED, now, str(error), receipt=receipt):
        return
    if isinstance(error, Unsubscribed):
        consent.stop(message.to, now)
    elif isinstance(error, Undeliverable):
        bad_numbers.undeliverable(message.to, str(error))


def hold_back(message: Message, *, actor: Actor, now: datetime) -> None:
    actor.require(Role.CASEWORKER)
    why = f"{actor.name} held the message back"
    with transaction.atomic():
        if not settle(message, State.CANCELLED, now, why, actor=actor):
            raise Refusal("Too late: that message is no longer waiting to leave.")
        chases.list_for_call(message.chases.all(), why)


def follow(message: Message, now: datetime, actor: Actor = CASEBOARD) -> None:
    """After any change of state, with the household locked."""
    household = message.household
    if household is None:
        return
    _guard_undo(message)
    if message.state in (State.QUEUED, State.SENDING):
        return
    what = f"{message.get_purpose_display()} by {message.get_channel_display().lower()}"
    log.record(
        household,
        "message",
        f"{what}: {message.get_state_display().lower()}",
        actor=actor,
        now=now,
        reason=message.note,
        message=message.pk,
        to=message.to,
        receipt=message.receipt,
        sha256=message.packet.sha256 if message.packet else "",
    )
    if message.purpose == Message.Purpose.FILING:
        _after_filing(message, now)
    else:
        _after_chasing(message, household, now)
    if retakes.is_one(message) and actor == CASEBOARD:
        retakes.follow(message, household, now)


def _guard_undo(message: Message) -> None:
    """An answer cannot be undone while a message about it is, or may be, outside the office."""
    clicks = {message.decision_id, *message.chases.values_list("decision", flat=True)} - {None}
    for click in clicks:
        about = Message.objects.filter(Q(decision=click) | Q(chases__decision=click))
        told = Chase.objects.filter(decision=click, call="").exclude(news="")
        if about.filter(state__in=LEFT).exists():
            chases.mark_left([click])
        elif message.state in (State.QUEUED, State.FAILED) and not told.exists():
            chases.mark_left([click], left=False)


def _after_chasing(message: Message, household: Household, now: datetime) -> None:
    # A report can come after the number was corrected, or after their STOP.
    arrived = message.state in (State.SENT, State.DELIVERED)
    if message.channel == "sms" and (
        message.to != household.phone or (arrived and consent.barred(household, message.to))
    ):
        return
    covered = message.chases.all()
    unreached, channel = covered.filter(reached=False), message.get_channel_display()
    if message.state == State.DELIVERED:
        unreached.update(call="", reached=True, news="Text delivered", news_at=now)
        nudges.withdraw(Nudge.objects.filter(messages=message), household.pk, now)
        Household.objects.filter(pk=household.pk).update(last_contact=timezone.localdate(now))
    elif message.state in (State.SENT, State.SHOWN):
        news = (
            "Demo: it would have been sent" if message.state == State.SHOWN else f"{channel} sent"
        )
        unreached.update(call="", news=news, news_at=now)
    elif message.state in (State.FAILED, State.UNKNOWN):
        trouble = f"The {channel.lower()} {message.get_state_display().lower()}. {message.note}"
        unreached.update(call=trouble[:300], no_route=False, news="", news_at=None)
        if chase := covered.exclude(check_on=None).first():
            nudges.nudge(chase.enrollment, "message_failed", trouble, now)
            Message.objects.filter(pk=message.pk).update(card=chase.enrollment.nudges.last())


def _after_filing(message: Message, now: datetime) -> None:
    click = message.decision
    if click is None or message.state == State.SHOWN:
        return
    if message.state == State.SENT:
        filings = Filing.objects.filter(Q(decision=click) | Q(decision__parent=click))
        filings.update(filed_on=timezone.localdate(now), confirmation=message.receipt)
        return
    text = f"The packet may not have reached {message.to}. {message.note}. Ask the agency"
    if message.state != State.UNKNOWN:
        text = f"The packet was NOT filed: its email did not go. {message.note}"
        # A later answer can block this. The card is raised either way.
        with suppress(Refusal):
            retract_answer(click.pk, actor=CASEBOARD, now=now)
    if message.state != State.CANCELLED or Filing.objects.filter(decision=click).exists():
        nudges.nudge(click.enrollment, "message_failed", text, now, filing=click.pk)
