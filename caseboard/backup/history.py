"""When backups were made. The office's audit chain says so, and every machine can read it."""

from datetime import datetime

from django.db.models import QuerySet

from cases.ledger import prepared
from cases.ledger.audit.log import OFFICE
from cases.models import AuditEntry

MADE, FAILED = "backup", "backup_failed"


def _last(*actions: str) -> AuditEntry | None:
    return prepared.first(_newest, *actions)


def _newest(*actions: str) -> QuerySet[AuditEntry]:
    return AuditEntry.objects.filter(chain=OFFICE, action__in=actions).order_by("-number")[:1]


def last_backup() -> datetime | None:
    entry = _last(MADE)
    return entry.at if entry else None


def standing_failure() -> AuditEntry | None:
    """The last try, if it failed."""
    entry = _last(MADE, FAILED)
    return entry if entry and entry.action == FAILED else None
