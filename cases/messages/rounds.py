"""One round of the post, as the schedule and `send_messages` both make it."""

import logging
from collections import Counter
from datetime import datetime

from django.conf import settings

from cases.messages import ladder, photos, replies
from cases.messages.outbox import delivery, sending
from cases.messages.outbox.queue import configured

logger = logging.getLogger(__name__)


def make_round(now: datetime, seconds: float | None = None) -> Counter[str]:
    """Replies are read first, so that a STOP or a pay stub is known before anything leaves."""
    if configured("sms") and not settings.CASEBOARD_DEMO:
        for listen in (replies.poll, photos.fetch_due, delivery.ask_after_texts):
            try:
                listen(now)
            except Exception:
                logger.exception("Twilio could not be read. Sending goes on.")
    ladder.climb(now)
    return sending.send_due(now, seconds)
