"""Fetching the photos that came with a reply, and handing them to the mailroom."""

from datetime import datetime, timedelta

from django.db import transaction

from cases.ledger import standing
from cases.messages import retakes
from cases.messages.outbox import send_errors, texts
from cases.models import Household, Reply
from cases.papers.mailroom.receiving import Rejected

ATTEMPTS = 6
RETRY = timedelta(minutes=5)


def fetch_due(now: datetime) -> None:
    for reply in Reply.objects.filter(fetch_at__lte=now).select_related("household__site")[:10]:
        mine = Reply.objects.filter(pk=reply.pk)
        reply.attempts += 1
        again = now + RETRY * reply.attempts
        claimed = mine.filter(fetch_at__lte=now).update(fetch_at=again, attempts=reply.attempts)
        if not claimed or reply.household is None:
            continue
        try:
            problems = [_keep(url, reply.household, now) for url in _addresses(reply)]
        except (send_errors.NotSent, send_errors.Unknown) as error:
            if reply.attempts < ATTEMPTS:
                continue
            problems = [str(error)]
        with transaction.atomic():
            standing.lock(reply.household.pk)
            unusable = "They texted a photo that cannot be used."
            news = [f"{unusable} {problem.rstrip('.')}" for problem in problems if problem][:1]
            news += filter(None, [retakes.ask(reply, reply.household, now)])
            if news and not retakes.tell_a_person(reply.household, ". ".join(news), now):
                mine.update(in_tray=True)
            mine.update(fetch_at=None, media=[])


def _addresses(reply: Reply) -> list[str]:
    if found := reply.media or texts.media_of(reply.sid):
        return list(found)
    raise send_errors.TryLater("Twilio no longer has it")


def _keep(url: str, household: Household, now: datetime) -> str:
    """Returns what was wrong with it, if anything. A second try finds its first as a duplicate."""
    try:
        retakes.keep(texts.download(url), "Texted photo", household, now, retakes.BY_TEXT)
    except send_errors.TryLater:
        raise
    except send_errors.NotSent as error:
        return str(error)
    except Rejected as rejected:
        return "" if rejected.code == "duplicate" else str(rejected)
    return ""
