"""The audit in a caseworker's words. Models, tools and tokens are for whoever runs Caseboard."""

from dataclasses import dataclass

from django.db.models import Q

from cases.ledger.actors import CASEBOARD
from cases.models import AuditEntry, Role, User
from nightdesk.visit import DESK

FALLBACK = "fallback"
MACHINERY = ("tool", FALLBACK)


@dataclass(frozen=True)
class Line:
    text: str
    actor: str


def whom_to_tell(user: User) -> str:
    theirs = User.objects.filter(Q(site=user.site_id) | Q(all_sites=True), is_active=True)
    runs_it = theirs.filter(role=Role.ADMINISTRATOR).order_by("pk").first()
    return f"Tell {runs_it}, who runs Caseboard." if runs_it else "Tell whoever runs Caseboard."


def failure(user: User) -> str:
    """In place of the fault's own words, which may be a provider's."""
    return f"Caseboard could not finish its work on this case. {whom_to_tell(user)}"


def as_read_by(entry: AuditEntry, user: User) -> Line:
    if user.is_at_least(Role.ADMINISTRATOR):
        return Line(entry.text, entry.actor)
    kind = (entry.payload or {}).get("kind") if entry.action == "asked" else entry.action
    text = failure(user) if kind == "failed" else entry.text
    return Line(text, CASEBOARD.name if entry.actor == DESK.name else entry.actor)
