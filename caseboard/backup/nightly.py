"""The backups that nobody asks for: one a night, and one before each upgrade."""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from caseboard.backup import history, passphrase, saving
from cases.ledger.actors import CASEBOARD, Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.models import Household

NIGHTLY = "caseboard-nightly-"
RETRY = timedelta(hours=1)


def suffix() -> str:
    return ".zip.encrypted" if settings.CASEBOARD_BACKUP_PASSPHRASE else ".zip"


def _in_home() -> Path:
    folder: Path = settings.CASEBOARD_HOME / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def folder() -> Path:
    chosen = settings.CASEBOARD_BACKUP_DIR
    return Path(chosen).expanduser() if chosen else settings.CASEBOARD_HOME / "backups"


def made_in(place: Path) -> set[Path]:
    dated = f"{NIGHTLY}????-??-??.zip"
    return {*place.glob(dated), *place.glob(f"{dated}.encrypted")}


def is_due(now: datetime) -> bool:
    """An hour after the night starts, or when a laptop that slept through that wakes."""
    if not settings.CASEBOARD_BACKUPS_KEPT or not Household.objects.exists():
        return False
    if (failure := history.standing_failure()) and now - failure.at < RETRY:
        return False
    local = timezone.localtime(now)
    due = local.replace(hour=(settings.CASEBOARD_NIGHT_HOUR + 1) % 24, minute=0, second=0)
    last = history.last_backup()
    since = due if due <= local else due - timedelta(days=1)
    # One dated in the future was made under a wrong clock, and must not put off all the others.
    return last is None or not since <= last <= now + RETRY


def back_up(now: datetime) -> None:
    with suppress(Refusal):  # it is on record, and the board shows it
        back_up_now(now, actor=CASEBOARD)


def back_up_now(now: datetime, *, actor: Actor) -> Path:
    """Today's backup, in the backups' folder."""
    # A folder that the office chose is never made: it may be on a drive that is unplugged.
    place = folder() if settings.CASEBOARD_BACKUP_DIR else _in_home()
    path = place / f"{NIGHTLY}{timezone.localdate(now)}{suffix()}"
    with FileLock(settings.CASEBOARD_HOME / "backup.lock"):
        for unfinished in place.glob(f"{NIGHTLY}*.part"):  # the laptop was switched off meanwhile
            unfinished.unlink(missing_ok=True)
        try:
            saving.back_up(path, passphrase.chosen(), actor=actor, now=now)
        except Refusal as refusal:
            log.record(None, history.FAILED, str(refusal), actor=actor, now=now)
            raise
    if kept := settings.CASEBOARD_BACKUPS_KEPT:
        for old in sorted(made_in(place) - {path}, reverse=True)[kept - 1 :]:
            old.unlink(missing_ok=True)
    return path


def before_upgrade(now: datetime) -> Path:
    path = _in_home() / f"caseboard-before-upgrade-{now:%Y-%m-%d-%H%M%S}{suffix()}"
    try:
        saving.write(path, passphrase.chosen(), now)
    except Refusal as refusal:
        raise Refusal(f"The database was not upgraded, for want of a backup. {refusal}") from None
    return path
