"""What the board, Status and the folder's page say, and the two things that a person can answer."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q

from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.models import DroppedFile, ImportRun, Role, Site, WatchedFolder
from cases.models.folder import UNTAKEN

State = DroppedFile.State

PATIENCE = timedelta(minutes=15)
_ENDS = {
    State.MAILED: "Sent to Mail",
    State.REPEATED: "Had come before",
    State.REPLACED: "Replaced by a newer one",
    State.DISMISSED: "Deleted by an erasure",
}


@dataclass(frozen=True)
class Line:
    file: DroppedFile
    words: str


@dataclass(frozen=True)
class Standing:
    fault: str
    lines: list[Line]  # the first that wait
    count: int
    for_others: int  # no site's yet: they may be this person's, who must not see their names


def is_on() -> bool:
    return bool(settings.CASEBOARD_WATCH_DIR) and not settings.CASEBOARD_DEMO


def fault(now: datetime) -> str:
    folder = WatchedFolder.objects.filter(path=settings.CASEBOARD_WATCH_DIR).first()
    if folder is None:
        return "Caseboard has not looked in the watched folder yet. That should take seconds."
    if now - folder.looked_at > PATIENCE:
        return (
            "Caseboard has not looked in the watched folder lately, so nothing is coming in. "
            "If this stays, check the folder's drive and restart Caseboard."
        )
    return folder.fault


def _needing_someone(now: datetime) -> Q:
    draft = Q(run__state=ImportRun.State.DRAFT)
    slow = Q(state=State.ARRIVING) | Q(draft, state=State.CHECKING)
    return (
        Q(state__in=(State.UNPLACED, State.STUCK, State.ERASED))
        | Q(draft, state__in=(State.CHECKED, State.BEHIND))
        | Q(slow, seen_at__lte=now - PATIENCE)
    )


def as_seen_by(actor: Actor, now: datetime, most: int) -> Standing:
    waiting = DroppedFile.objects.filter(_needing_someone(now))
    own = waiting.visible_to(actor).order_by("seen_at", "run_id", "pk")
    files = list(own[: most + 1])
    return Standing(
        fault(now),
        [Line(file, file.why_it_waits) for file in files[:most]],
        own.count() if len(files) > most else len(files),
        0 if actor.all_sites else waiting.filter(site=None).count(),
    )


def lately_taken(actor: Actor, most: int) -> list[Line]:
    rows = DroppedFile.objects.visible_to(actor).exclude(state__in=(*UNTAKEN, State.ERASED))
    rows = rows.exclude(run__state=ImportRun.State.DRAFT).select_related("run")
    return [Line(x, _end(x)) for x in rows.defer("run__data").order_by("-seen_at", "-pk")[:most]]


def _end(file: DroppedFile) -> str:
    if file.run is None:
        return _ENDS.get(State(file.state), "Cancelled")
    return "Undone" if file.run.state == ImportRun.State.UNDONE else "Imported"


def place(file: DroppedFile, site: Site, *, actor: Actor, now: datetime) -> None:
    """Says whose a file is. The next look takes it."""
    actor.require(Role.CASEWORKER)
    if not actor.all_sites:
        raise Refusal("Only someone who sees every site can say whose a file is.")
    unplaced = DroppedFile.objects.filter(pk=file.pk, state=State.UNPLACED)
    if not unplaced.update(site=site, state=State.ARRIVING, seen_at=now, due_at=now):
        raise Refusal("That file has been given a site already.")
    text = f"Gave a file in the watched folder to {site}"
    log.record(None, "folder", text, actor=actor, now=now)


def dismiss(file: DroppedFile, *, actor: Actor) -> None:
    """Only the news that a sheet was deleted. Anything else ends when its cause does."""
    actor.require(Role.CASEWORKER, at=file.site_id)
    DroppedFile.objects.filter(pk=file.pk, state=State.ERASED).update(state=State.DISMISSED)
