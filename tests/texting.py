"""A household texts the office, and what came of it."""

from django.utils import timezone

from cases.messages import replies
from cases.messages.outbox.texts import Incoming
from cases.models import Reply
from tests import cast
from tests.post import PHONE


def text(body, sent=None, phone=PHONE, photos=0):
    now = timezone.now()
    replies.take(Incoming(f"SM{Reply.objects.count()}", phone, body, sent or now, photos), now)


def words(row):
    return [(x.said, x.on) for x in cast.case(row).verdict.period.words]


def cards(row):
    return [x.text for x in cast.case(row).facts.open_nudges]


def is_paused(row):
    return replies.unread(row.household, PHONE, timezone.now())
