"""A night ends in one message for each person, held in the outbox until their hour."""

from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Replace
from django.utils import timezone

from cases.ledger.actors import CASEBOARD, Actor
from cases.ledger.audit import log
from cases.messages import calls
from cases.messages.outbox.queue import configured, enqueue
from cases.models import AuditEntry, Enrollment, Household, Message, Site
from cases.rules.days import spell
from nightdesk import digest_readers, digest_weekly, digest_words, nights
from nightdesk.models import Job, Night

READERS = {"email": digest_readers.by_email, "slack": digest_readers.by_chat}
EVENING = 18  # a night that starts from this hour on reports the next morning
NEWS = timedelta(hours=20)  # how long a night is worth reporting
NAMES_KEPT = timedelta(days=7)
BLANKED = "This message named households, so its text was removed after a week."


def queue_digests(now: datetime) -> None:
    """For the latest night, once. Safe to call at any time, from any process."""
    night, channels = nights.last_finished(), [name for name in READERS if configured(name)]
    if not (channels and night and night.finished_at) or now - night.finished_at > NEWS:
        return
    reported = AuditEntry.objects.filter(night=night.pk, action="digests")
    if reported.exists():
        return
    with transaction.atomic():
        list(Night.objects.select_for_update().filter(pk=night.pk))
        if reported.exists():
            return
        morning = _morning(night, now)
        _queue_all(night, channels, morning, now)
        text = f"Wrote any morning messages for {spell(morning)}"
        log.record(None, "digests", text, actor=CASEBOARD, now=now, night=night.pk)
    old = _mornings().filter(channel="email", created_at__lt=now - NAMES_KEPT)
    old.exclude(state=Message.State.QUEUED).exclude(body=BLANKED).update(body=BLANKED)


def _queue_all(night: Night, channels: list[str], morning: date, now: datetime) -> None:
    # A second night before anyone's hour writes the message anew, about both.
    unsent = Message.objects.filter(state=Message.State.QUEUED, attempts=0)
    unsent.filter(key__startswith=f"digest:{morning}:").delete()
    evening = timezone.make_aware(datetime.combine(morning - timedelta(1), time(_evening())))
    ran = list(Night.objects.filter(Q(pk=night.pk) | Q(started_at__gte=evening)))
    news = Q(lane__in=digest_words.LISTED) | Q(
        pk__in=Job.objects.filter(night__in=ran).values("enrollment")
    )
    news |= calls.is_due(morning)
    eventful = set(
        Enrollment.objects.filter(news).values_list("household__site", flat=True).distinct()
    )
    for site in Site.objects.order_by("pk"):
        for channel in channels if site.pk in eventful else ():
            _queue_morning(site, channel, ran, morning, now)
        if "email" in channels:
            _queue_weekly(site, morning, now)


def _mornings() -> QuerySet[Message]:
    return Message.objects.filter(key__startswith="digest:")


def _evening() -> int:
    hour = settings.CASEBOARD_NIGHT_HOUR
    return min(hour, EVENING) if hour >= 12 else EVENING


def _morning(night: Night, now: datetime) -> date:
    started = timezone.localtime(night.started_at)
    return max(started.date() + timedelta(started.hour >= _evening()), timezone.localdate(now))


def _at(morning: date, hour: int, now: datetime) -> datetime:
    return max(now, timezone.make_aware(datetime.combine(morning, time(hour))))


def _queue_morning(
    site: Site, channel: str, ran: list[Night], morning: date, now: datetime
) -> None:
    for reader in READERS[channel](site, morning):
        at = _at(morning, reader.hour, now)
        if words := digest_words.morning(reader, ran, at, chat=channel == "slack"):
            key = f"digest:{morning}:{channel}:{reader.key}"
            enqueue(channel, reader.to, *words, key=key, site=site, now=now, not_before=at)


def _queue_weekly(site: Site, morning: date, now: datetime) -> None:
    """On the week's first morning that Caseboard is running."""
    monday, _ = digest_weekly.last_week(morning)
    at = _at(morning, digest_readers.DEFAULT_HOUR, now)
    for user in digest_readers.directors(site):
        key = f"weekly:{monday}:{user.pk}"
        if Message.objects.filter(key=key).exists():
            continue
        if words := digest_weekly.weekly(Actor.of(user), morning):
            enqueue("email", user.email, *words, key=key, site=site, now=now, not_before=at)


def forget(household: Household) -> None:
    """For erasure. A morning message names many households, so it belongs to none of them."""
    line = f"\n- {digest_words.named(household)}, "
    naming = _mornings().filter(site=household.site_id, body__contains=line)
    naming.update(body=Replace("body", Value(line), Value("\n- An erased household, ")))
