"""The last look at a message, as it is about to leave. Call with its household locked."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from cases.ledger import standing
from cases.messages import chases, check_ins, composing, consent, replies, retakes, routes
from cases.messages.outbox.daytime import next_daytime
from cases.messages.voice import Voice, voice_for
from cases.models import Chase, Household, Message
from cases.models.messages import ASKING, CHASING, REMINDERS

CAPPED = "The day's limit on messages was reached"
UNREAD = "Their number sent a text that nobody has read yet"
STALE = timedelta(days=1)
UNCHECKED_FOR = timedelta(days=3)


@dataclass
class Wait(Exception):
    until: datetime
    why: str


class Drop(Exception):
    pass


def check(message: Message, now: datetime) -> None:
    """Raises, or leaves the message addressed and worded as the facts now stand."""
    household = message.household
    if message.purpose in CHASING and household:
        _reword(message, household, now)
    elif message.purpose == Message.Purpose.CHECK_IN and household:
        _ask_afresh(message, household, now)
    elif household and retakes.is_one(message):
        if why := retakes.why_not_now(household):
            raise Drop(why)
        message.to, message.body = (
            household.phone,
            composing.retake(household, voice_for(household)),
        )
    elif message.channel == "sms":
        if consent.has_stopped(message.to):
            raise Drop(consent.STOPPED)
        asked_for = message.purpose == Message.Purpose.HELP
        if household and not asked_for and (why := routes.why_no_text(household, message.to)):
            raise Drop(why)
    if message.purpose == Message.Purpose.THANKS and now - message.created_at > STALE:
        raise Drop(check_ins.NOT_NEEDED)
    by_text = message.channel == "sms" and message.purpose != Message.Purpose.HELP
    if household and by_text and replies.unread(household, message.to, now):
        chases.list_for_call(message.chases.all(), UNREAD)  # the text may be in another site's tray
        raise Wait(now + timedelta(minutes=5), UNREAD)
    to_the_public = message.purpose in (*ASKING, Message.Purpose.HELP)
    if to_the_public or (household and message.channel == "sms"):
        if (morning := next_daytime(household, now)) > now:
            raise Wait(morning, "It leaves in their daytime")
        _keep_under_cap(message, now)


def _reword(message: Message, household: Household, now: datetime) -> None:
    cases = standing.household_cases(household.pk, now)
    by_id = {case.enrollment.pk: case for case in cases}
    covered = message.chases.exclude(check_on=None).filter(enrollment__in=by_id)
    still = [chase for chase in covered if chases.wanted(chase, by_id[chase.enrollment_id])]
    if not still:
        raise Drop(check_ins.NOT_NEEDED)
    message.chases.set(still)
    voice = voice_for(household)
    way = routes.route(household, voice, still)
    if not way.channel:
        rows = Chase.objects.filter(pk__in=[chase.pk for chase in still])
        chases.list_for_call(rows, way.why_not, no_route=True)
        raise Drop(way.why_not)
    unchecked = household.documents.filter(
        confirmed=False, withdrawn=False, added_at__gt=now - UNCHECKED_FOR
    )
    if message.purpose in REMINDERS and unchecked.exists():
        raise Wait(now + timedelta(hours=1), "They sent a paper that nobody has checked yet")
    _address(message, household, voice, way)
    message.body = chases.words(still, cases, voice, message.purpose, way.channel, now)


def _ask_afresh(message: Message, household: Household, now: datetime) -> None:
    cases, voice = standing.household_cases(household.pk, now), voice_for(household)
    case, way = check_ins.case_of(message, cases), routes.route(household, voice, ())
    if case is None or check_ins.is_for_a_person(cases) or not composing.can_ask(voice):
        raise Drop(check_ins.NOT_NEEDED)
    if not way.channel:
        raise Drop(way.why_not)
    _address(message, household, voice, way)
    message.body = check_ins.words(case, check_ins.question(case), voice, way.channel, now)


def _address(message: Message, household: Household, voice: Voice, way: routes.Route) -> None:
    message.channel, message.to = way.channel, way.to
    message.subject = composing.subject(household, voice) if way.channel == "email" else ""


def _keep_under_cap(message: Message, now: datetime) -> None:
    if connection.vendor == "postgresql":
        # Senders count in turn. Not by the site's row: an import holds that, and wants households.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [message.site_id])
    today = timezone.localdate(now)
    midnight = timezone.make_aware(datetime.combine(today, time.min))
    sent = Message.objects.filter(site=message.site_id, sent_at__gte=midnight)
    counted = sent.filter(channel="sms") | sent.filter(purpose__in=ASKING)
    if counted.count() >= settings.CASEBOARD_TEXTS_A_DAY:
        raise Wait(midnight + timedelta(days=1), CAPPED)
