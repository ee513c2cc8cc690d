import sys
from getpass import getpass

from django.conf import settings

from cases.lib.refusal import Refusal


def ask(*, twice: bool = False) -> str:
    """From the settings, or typed unseen. Never an argument, which other programs can read."""
    if settings.CASEBOARD_BACKUP_PASSPHRASE:
        return str(settings.CASEBOARD_BACKUP_PASSPHRASE)
    if not sys.stdin.isatty() or not (typed := getpass("The backup's passphrase: ").strip()):
        raise Refusal("An encrypted backup needs its passphrase: set CASEBOARD_BACKUP_PASSPHRASE.")
    if twice and getpass("Once more: ").strip() != typed:
        raise Refusal("The two passphrases differ. Nothing was written.")
    return typed
