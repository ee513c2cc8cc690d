"""The day's chores: the nightly backup, then the clean-up."""

from collections import Counter
from datetime import datetime

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db.models import QuerySet
from django.utils import timezone
from filelock import FileLock, Timeout

from caseboard.api import retries
from caseboard.backup import nightly
from cases.imports import drafts
from cases.ledger.actors import CASEBOARD, Actor
from cases.ledger.audit import heads, log
from cases.models.decisions import LIVE
from cases.office.retention import cleanup
from nightdesk.models import Session


def _finished_sessions(before: datetime) -> QuerySet[Session]:
    finished = Session.objects.filter(parked_at__lt=before).exclude(decision__state__in=LIVE)
    return finished.exclude(resumed_at__gte=before)


SPARES = (
    cleanup.Spare("finished sessions", _finished_sessions, "decision__enrollment__household"),
    cleanup.DRAFTS,
)


def clean_up(
    *, actor: Actor, now: datetime, budget: int = cleanup.BUDGET, dry_run: bool = False
) -> Counter[str]:
    removed = cleanup.clean_up(SPARES, now, budget=budget, dry_run=dry_run)
    if not dry_run:
        SessionStore.clear_expired()
        heads.compact(now)
        if removed:
            log.record(None, "cleaned", f"Removed {spell(removed)}", actor=actor, now=now)
    return removed


def spell(removed: Counter[str]) -> str:
    return ", ".join(f"{kind}: {count:,}" for kind, count in removed.items()) or "nothing"


def keep_house(now: datetime) -> None:
    """Called often, so that a laptop which is seldom awake still gets its turn."""
    if settings.CASEBOARD_DEMO:
        return
    cleaned_on = settings.CASEBOARD_HOME / "cleaned-on"
    today = str(timezone.localdate(now))
    try:
        with FileLock(settings.CASEBOARD_HOME / "housekeeping.lock", timeout=0):
            drafts.forget_files(now - drafts.KEPT)
            retries.forget_old(now)
            if nightly.is_due(now):
                nightly.back_up(now)
            if not cleaned_on.exists() or cleaned_on.read_text() != today:
                clean_up(actor=CASEBOARD, now=now)
                cleaned_on.write_text(today)
    except Timeout:
        return  # the last call is still at it
