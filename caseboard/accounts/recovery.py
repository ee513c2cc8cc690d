"""Recovery codes: each stands in once for a code from a phone that is not at hand."""

import hashlib
import secrets
import unicodedata
from datetime import datetime
from textwrap import wrap

from django.db import transaction
from django_otp.plugins.otp_totp.models import TOTPDevice

from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.models import RecoveryCode, User

IN_A_SET = 10
LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that looks like another on paper
LENGTH = 16  # 79 bits, so a quick hash is enough


def _digest(user: User, typed: str) -> str:
    plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).casefold()
    return hashlib.sha256(f"{user.pk} {plain}".encode()).hexdigest()


def left(user: User) -> int:
    return user.recovery_codes.count()


def new_set(user: User, now: datetime) -> list[str]:
    """It replaces any older one. Nothing can show these again."""
    made = ["".join(secrets.choice(LETTERS) for _ in range(LENGTH)) for _ in range(IN_A_SET)]
    with transaction.atomic():
        if not TOTPDevice.objects.select_for_update().filter(user=user, confirmed=True).first():
            raise Refusal("Recovery codes stand in for an authenticator app. Add one first.")
        user.recovery_codes.all().delete()
        RecoveryCode.objects.bulk_create(
            RecoveryCode(user=user, digest=_digest(user, code)) for code in made
        )
        text = f"Made new recovery codes for {user.username}"
        log.record(None, "account", text, actor=Actor.of(user), now=now)
    return ["-".join(wrap(code, 4)) for code in made]


def spend(user: User, typed: str, now: datetime) -> bool:
    """Of two sign-ins with one code, only one deletes its row."""
    if not user.recovery_codes.filter(digest=_digest(user, typed)).delete()[0]:
        return False
    text = f"{user.username} used a recovery code, and has {left(user)} left"
    log.record(None, "account", text, actor=Actor.of(user), now=now)
    return True


def void(user: User, *, actor: Actor, now: datetime) -> None:
    with transaction.atomic():
        if user.recovery_codes.all().delete()[0]:
            text = f"Cancelled the recovery codes of {user.username}"
            log.record(None, "account", text, actor=actor, now=now)
