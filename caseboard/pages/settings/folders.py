"""The two folders that an office chooses: one for backups, and one to watch."""

import os
from datetime import datetime
from pathlib import Path

from django import forms
from django.conf import settings

from caseboard.backup import archive, history, nightly, passphrase
from caseboard.backup.sealing import SHORTEST_PASSPHRASE
from caseboard.filters import moment
from caseboard.pages.settings.sections import Section, secret

PASSPHRASE = "CASEBOARD_BACKUP_PASSPHRASE"


def _folder(form: Section, apart_from: list[Path | str]) -> str:
    typed: str = form.cleaned_data["folder"].strip('"')  # Windows copies a path in quotes
    # One that is saved already may be on a drive that is unplugged today.
    if not typed or form.fields["folder"].disabled or typed == form.initial["folder"]:
        return typed
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's own raises on ~nobody)
    if not (path.is_absolute() and os.path.isdir(path)):  # noqa: PTH112 (Path's raises if long)
        raise forms.ValidationError(
            "The computer that runs Caseboard has no such folder. Make it, and give its whole path."
        )
    if not os.access(path, os.W_OK | os.X_OK):
        raise forms.ValidationError("Caseboard may not write in that folder.")
    here = path.resolve()
    for other in (Path(x).expanduser().resolve() for x in apart_from if x):
        if here.is_relative_to(other) or other.is_relative_to(here):
            raise forms.ValidationError(f"Choose a folder of its own, apart from {other}.")
    return str(path)


class Backups(Section):
    key, title = "backups", "Backups"
    about = "One is made each night. Keep them on another drive, or in a folder that is synced."
    test_does = "A test makes a backup in that folder, and reads it back."
    NAMES = {"folder": "CASEBOARD_BACKUP_DIR", "passphrase": PASSPHRASE, "again": PASSPHRASE}

    folder = forms.CharField(
        label="Folder", required=False, max_length=1000, help_text="Empty for Caseboard's own."
    )
    passphrase = secret(
        "Passphrase",
        "It encrypts each backup. Write it down: without it no one can restore.",
        min_length=SHORTEST_PASSPHRASE,
    )
    again = secret("Passphrase again")

    def has_secret(self) -> bool:
        return bool(self.value(PASSPHRASE))

    def clean_folder(self) -> str:
        return _folder(self, [settings.MEDIA_ROOT, settings.CASEBOARD_WATCH_DIR])

    def clean(self) -> None:
        typed = self.cleaned_data
        if not self.errors and typed["passphrase"] != typed["again"]:
            self.add_error("again", "The two passphrases differ.")

    def chosen(self) -> dict[str, str]:
        typed = self.cleaned_data["passphrase"] or self.value(PASSPHRASE)
        # Left empty, one that cannot be read stays, so that no backup is made in the clear.
        return {"CASEBOARD_BACKUP_DIR": self.cleaned_data["folder"]} | (
            {PASSPHRASE: typed} if typed else {}
        )

    def summary(self) -> str:
        made = history.last_backup()
        where = f"In {settings.CASEBOARD_BACKUP_DIR or 'Caseboard’s own folder'}"
        how = "encrypted" if settings.CASEBOARD_BACKUP_PASSPHRASE else "not encrypted"
        return f"{where}, {how}. " + (f"Last made {moment(made)}" if made else "None made yet")

    def test(self, now: datetime) -> str:
        path = nightly.back_up_now(now, actor=self.actor)
        with archive.opened(path, passphrase.chosen):
            return f"A backup was made and read back whole: {path}."


class Watching(Section):
    key, title = "watching", "Watched folder"
    about = (
        "A spreadsheet that your CRM drops there is imported, and a scan goes to the Inbox. "
        "Caseboard moves what it takes, so give it a new, empty folder."
    )
    NAMES = {"folder": "CASEBOARD_WATCH_DIR"}

    folder = forms.CharField(label="Folder to watch", max_length=1000)

    def clean_folder(self) -> str:
        return _folder(self, [settings.CASEBOARD_HOME, settings.CASEBOARD_BACKUP_DIR])

    def summary(self) -> str:
        return str(settings.CASEBOARD_WATCH_DIR)
