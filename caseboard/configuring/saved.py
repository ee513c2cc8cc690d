"""What the Settings page saved, and putting it in force in this process."""

import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.conf import global_settings, settings
from django.db import DatabaseError, transaction
from django.utils import timezone

from caseboard.configuring import deriving, sealed
from cases.models import Setting

FRESH_FOR = 2  # seconds: how long another process may go on with the old value
LIST_WHAT_IS_LEFT = "LIST_WHAT_IS_LEFT"  # on the board, from the first start until it is hidden
# The rest reach outside. A trial restore must not text households, or prune the real backups.
SURVIVE_A_RESTORE = (
    "CASEBOARD_STATE",
    "CASEBOARD_TIME_ZONE",
    "CASEBOARD_BACKUP_PASSPHRASE",
    LIST_WHAT_IS_LEFT,
)

_changing = threading.RLock()
_looked_at = float("-inf")


@dataclass(frozen=True)
class Saved:
    values: dict[str, str] = field(default_factory=dict, repr=False)
    paused: frozenset[str] = frozenset()
    unreadable: frozenset[str] = frozenset()

    @property
    def active(self) -> dict[str, str]:
        return {name: value for name, value in self.values.items() if name not in self.paused}


def read() -> Saved:
    rows = list(Setting.objects.values_list("name", "value", "paused"))
    opened = {name: sealed.unseal(name, stored) for name, stored, _ in rows}
    return Saved(
        {name: value for name, value in opened.items() if value is not None},
        frozenset(name for name, _, paused in rows if paused),
        frozenset(name for name, value in opened.items() if value is None),
    )


def in_force() -> Saved:
    """Asks the database nothing."""
    return getattr(settings, "CASEBOARD_SAVED", None) or Saved()


def write(values: Mapping[str, str]) -> None:
    """An empty value removes its setting. The caller refreshes once this has been committed."""
    with transaction.atomic():
        Setting.objects.filter(name__in=values).delete()
        Setting.objects.bulk_create(
            Setting(name=name, value=sealed.seal(name, value))
            for name, value in values.items()
            if value
        )


def pause() -> int:
    return Setting.objects.exclude(name__in=SURVIVE_A_RESTORE).update(paused=True)


def resume() -> int:
    return Setting.objects.filter(paused=True).update(paused=False)


def refresh() -> None:
    with _changing:
        before, after = in_force(), read()
        if before == after:
            return
        old, new = deriving.changeable(before.active), deriving.changeable(after.active)
        for name in old.keys() | new.keys():
            if old.get(name) != new.get(name):
                setattr(settings, name, new.get(name, getattr(global_settings, name, None)))
        settings.CASEBOARD_SAVED = after
        timezone.get_default_timezone.cache_clear()  # type: ignore[attr-defined]


def follow(**_: Any) -> None:
    """Before a request or a task, and on connecting, so that no process needs a restart."""
    global _looked_at
    if time.monotonic() - _looked_at >= FRESH_FOR:
        _looked_at = time.monotonic()
        with suppress(DatabaseError):  # no tables yet, or an outage that the caller will report
            refresh()
