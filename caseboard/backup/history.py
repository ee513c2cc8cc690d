"""When backups were made. The office's audit chain says so, and every machine can read it."""

from datetime import datetime

from cases.ledger.audit.log import OFFICE
from cases.models import AuditEntry

MADE, FAILED = "backup", "backup_failed"


def _last(*actions: str) -> AuditEntry | None:
    return AuditEntry.objects.filter(chain=OFFICE, action__in=actions).order_by("-number").first()


def last_backup() -> datetime | None:
    entry = _last(MADE)
    return entry.at if entry else None


def standing_failure() -> AuditEntry | None:
    """The last try, if it failed."""
    entry = _last(MADE, FAILED)
    return entry if entry and entry.action == FAILED else None
