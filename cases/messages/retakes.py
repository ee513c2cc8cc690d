"""A household's photo that is hard to read: keeping it, and asking once for another."""

from datetime import datetime, timedelta
from functools import partial

from cases.ledger.actors import CASEBOARD
from cases.ledger.audit import log
from cases.lib.languages import language_name
from cases.messages import composing, replies, routes
from cases.messages.consent import HOUSEHOLD
from cases.messages.outbox.queue import enqueue
from cases.messages.phrases import PHRASES
from cases.messages.voice import voice_for
from cases.models import Household, Message, Proposal, Reply
from cases.models.readings import POOR_PHOTOS
from cases.papers.mailroom.receiving import Rejected, receive

BY_TEXT = "by text"
GRACE = timedelta(minutes=3)  # many see for themselves that it is poor, and send another
ONCE_IN = timedelta(days=3)
_KEY = "retake:"
_POOR = "They texted a photo that is hard to read"
State = Message.State


def keep(
    data: bytes,
    name: str,
    household: Household,
    now: datetime,
    source: str,
    kind: str = "",
    *,
    keep_poor: bool = True,
    photo_fault: str = "",
    uncut: bool = False,
) -> None:
    """Adds what a household sent to the pile. A poor photo is marked so."""
    add = partial(
        receive, data, name, site=household.site, household=household, actor=HOUSEHOLD, now=now
    )
    try:
        add(kind=kind, source=source, photo_fault=photo_fault, uncut=uncut)
    except Rejected as rejected:
        if not (keep_poor and rejected.code in POOR_PHOTOS):
            raise
        add(kind=kind, source=source, photo_fault=rejected.code, keep_poor=True)


def ask(reply: Reply, household: Household, now: datetime) -> str:
    """Once a text's photos are in. Returns what a person must be told. Lock the household first."""
    photo = _last_if_poor(household)
    if not photo or photo.document.added_at < reply.received_at:
        return ""
    lately = household.messages.filter(key__startswith=_KEY, created_at__gt=now - ONCE_IN)
    if lately.filter(state=State.QUEUED).exists():
        return ""
    if lately.exclude(state=State.CANCELLED).exists():
        return f"{_POOR}, though they were asked for a better one. Call them"
    if why := _why_no_text(household):
        return f"{_POOR}. Ask them for another: {why}"
    enqueue(
        "sms",
        household.phone,
        "",
        composing.retake(household, voice_for(household)),
        key=f"{_KEY}{photo.pk}",
        site=household.site,
        now=now,
        not_before=now + GRACE,
        household=household,
    )
    return ""


def is_one(message: Message) -> bool:
    return message.key.startswith(_KEY)


def why_not_now(household: Household) -> str:
    """For the last check."""
    return _why_no_text(household) if _last_if_poor(household) else "It is no longer needed"


def follow(message: Message, household: Household, now: datetime) -> None:
    lost = message.state in (State.CANCELLED, State.FAILED, State.UNKNOWN)
    if lost and _last_if_poor(household):
        tell_a_person(household, f"{_POOR}. Ask them for another: {message.note}", now)


def tell_a_person(household: Household, text: str, now: datetime) -> bool:
    """False if it has no card to raise."""
    log.record(household, "reply", text, actor=CASEBOARD, now=now)
    return replies.raise_card(household, text, now)


def _last_if_poor(household: Household) -> Proposal | None:
    """The last paper that they sent, if it is a poor texted photo that nobody has accepted."""
    sent = Proposal.objects.filter(document__household=household, document__added_by=HOUSEHOLD.name)
    last = (
        sent.select_related("document").defer("result").order_by("document__added_at", "pk").last()
    )
    poor = last and last.photo_fault and last.source == BY_TEXT
    return last if last and poor and last.state != Proposal.State.CHECKED else None


def _why_no_text(household: Household) -> str:
    voice = voice_for(household)
    in_english = voice.phrases.get("retake") in (None, PHRASES["retake"])
    if not voice.understood or (in_english and voice.wanted != "en"):
        return f"Caseboard cannot say it in {language_name(voice.wanted)}"
    return routes.why_no_text(household, household.phone)
