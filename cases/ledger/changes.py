"""Who changed what, for someone whose page is out of date."""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from cases.models import AuditEntry, Enrollment, Household

ABOUT_A_CASE = ("edited", "answered", "applied", "filed", "undone", "notice", "notice_read", "said")
ABOUT_ALL = ("edited", "imported", "import_undone", "merged", "reply", "household_page", "document")


def latest(about: Household | Enrollment) -> str:
    """A sentence, or nothing."""
    own = Q(enrollment=None, action__in=ABOUT_ALL)
    if isinstance(about, Enrollment):
        own |= Q(enrollment=about.pk, action__in=(*ABOUT_A_CASE, "imported"))
    household = about.household_id if isinstance(about, Enrollment) else about.pk
    entry = AuditEntry.objects.filter(own, chain__household=household).order_by("pk").last()
    return f"{entry.actor}, {moment(entry.at)}: {entry.text.rstrip('.')}." if entry else ""


def moment(at: datetime) -> str:
    local = timezone.localtime(at)
    return f"{local:%b} {local.day} at {local.hour % 12 or 12}:{local:%M %p}"
