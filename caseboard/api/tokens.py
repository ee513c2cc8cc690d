"""Making, finding and revoking tokens."""

import hashlib
import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib import unwritable
from cases.lib.refusal import Refusal
from cases.models import ApiToken, Role, User

LONGEST_NAME = 60
NOTED_EVERY = timedelta(minutes=10)  # so that most requests write nothing


def _digest(secret: str) -> str:
    """A quick hash will do: nobody can guess 256 random bits."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def check_name(typed: str) -> str:
    name = "".join(filter(str.isprintable, " ".join(typed.split())))
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"Give the token a name of at most {LONGEST_NAME} characters.")
    return name


@transaction.atomic
def make(user: User, name: str, *, actor: Actor, now: datetime) -> str:
    """Returns the secret, which is kept nowhere."""
    actor.require_person("Making a token")
    name, secret = check_name(name), f"cb_{secrets.token_urlsafe(32)}"
    user.api_tokens.create(name=name, digest=_digest(secret), made_at=now)
    log.record(None, "token", f"Made the token “{name}” for {user.username}", actor=actor, now=now)
    return secret


def seen_by(actor: Actor) -> QuerySet[ApiToken]:
    tokens = ApiToken.objects.visible_to(actor).select_related("user")
    return tokens if actor.may(Role.ADMINISTRATOR) else tokens.filter(user=actor.user)


@transaction.atomic
def revoke(token: ApiToken, *, actor: Actor, now: datetime) -> None:
    if seen_by(actor).filter(pk=token.pk).delete()[0]:
        text = f"Revoked the token “{token}” of {token.user.username}"
        log.record(None, "token", text, actor=actor, now=now)


def bearer(secret: str, now: datetime) -> Actor | None:
    """With the role and sites that its owner has now."""
    live = ApiToken.objects.filter(digest=_digest(secret), user__is_active=True)
    if (token := live.select_related("user__site").first()) is None:
        return None
    if token.used_at is None or abs(now - token.used_at) > NOTED_EVERY:
        with unwritable.if_possible():
            ApiToken.objects.filter(pk=token.pk).update(used_at=now)
    return Actor.of_token(token)
