"""How often one person's tokens may ask. It is counted in memory, so a read needs no write."""

from datetime import datetime

from django.core.cache import cache

from caseboard.api.errors import Failure
from cases.ledger.actors import Actor

MOST = 10_000
SECONDS = 600


def count(actor: Actor, now: datetime) -> None:
    assert actor.user is not None
    window, gone = divmod(int(now.timestamp()), SECONDS)
    key = f"api:{actor.user.pk}:{window}"
    cache.add(key, 0, 2 * SECONDS)
    if cache.incr(key) > MOST:
        text = f"That is over {MOST:,} requests in {SECONDS // 60} minutes. Wait, and use batches."
        raise Failure(429, text, wait=SECONDS - gone)
