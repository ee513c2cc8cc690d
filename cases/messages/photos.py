"""Fetching the photos that came with a reply, and handing them to the mailroom."""

from datetime import datetime, timedelta

from cases.ledger.actors import CASEBOARD
from cases.ledger.audit import log
from cases.messages import consent, replies
from cases.messages.outbox import send_errors, texts
from cases.models import Household, Reply
from cases.papers.mailroom.receiving import Rejected, receive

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
        if problem := next(filter(None, problems), ""):
            text = f"They texted a photo that cannot be used. {problem.rstrip('.')}"
            log.record(reply.household, "reply", text, actor=CASEBOARD, now=now)
            if not replies.raise_card(reply.household, text, now):
                mine.update(in_tray=True)
        mine.update(fetch_at=None, media=[])


def _addresses(reply: Reply) -> list[str]:
    if found := reply.media or texts.media_of(reply.sid):
        return list(found)
    raise send_errors.TryLater("Twilio no longer has it")


def _keep(url: str, household: Household, now: datetime) -> str:
    """Returns what was wrong with it, if anything. A second try finds its first as a duplicate."""
    try:
        receive(
            texts.download(url),
            "Texted photo",
            site=household.site,
            household=household,
            actor=consent.HOUSEHOLD,
            now=now,
            source="by text",
        )
    except send_errors.TryLater:
        raise
    except send_errors.NotSent as error:
        return str(error)
    except Rejected as rejected:
        return "" if rejected.code == "duplicate" else str(rejected)
    return ""
