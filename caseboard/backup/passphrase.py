import sys
from getpass import getpass

from django.conf import settings

from caseboard.configuring import saved
from cases.lib.refusal import Refusal


def chosen() -> str:
    """Empty if the office has none. One that was lost never means a backup in the clear."""
    name = "CASEBOARD_BACKUP_PASSPHRASE"
    if name in saved.in_force().unreadable and not settings.CASEBOARD_BACKUP_PASSPHRASE:
        raise Refusal(
            "The saved passphrase cannot be read, because the secret key has changed. "
            f"Type it again in Settings, or set {name}."
        )
    return str(settings.CASEBOARD_BACKUP_PASSPHRASE)


def ask(*, twice: bool = False) -> str:
    """From the settings, or typed unseen. Never an argument, which other programs can read."""
    if settings.CASEBOARD_BACKUP_PASSPHRASE:
        return str(settings.CASEBOARD_BACKUP_PASSPHRASE)
    if not sys.stdin.isatty() or not (typed := getpass("The backup's passphrase: ").strip()):
        raise Refusal("An encrypted backup needs its passphrase: set CASEBOARD_BACKUP_PASSPHRASE.")
    if twice and getpass("Once more: ").strip() != typed:
        raise Refusal("The two passphrases differ. Nothing was written.")
    return typed
