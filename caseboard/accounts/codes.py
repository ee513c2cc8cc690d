"""The second step of signing in: a code from an authenticator app (TOTP), or a recovery code."""

import re
from datetime import datetime

from django.db import transaction
from django.http import HttpRequest
from django_otp import DEVICE_ID_SESSION_KEY
from django_otp.plugins.otp_totp.models import TOTPDevice

from caseboard.accounts import recovery
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.models import Role, Site, User


def app_of(user: User) -> TOTPDevice | None:
    return TOTPDevice.objects.filter(user=user, confirmed=True).first()


def is_required(user: User) -> bool:
    """By any site whose households this person can see."""
    if Actor.of(user).all_sites:
        return Site.objects.filter(requires_code=True).exists()
    return user.site.requires_code


def step_owed(request: HttpRequest, user: User) -> str:
    """The name of the page that this sign-in must pass first, if any."""
    if app := app_of(user):
        return "" if request.session.get(DEVICE_ID_SESSION_KEY) == app.persistent_id else "code"
    return "add_app" if is_required(user) else ""


def new_app(user: User) -> TOTPDevice:
    """It counts once a code from it has been typed."""
    waiting = TOTPDevice.objects.filter(user=user, confirmed=False).first()
    return waiting or TOTPDevice.objects.create(user=user, name="app", confirmed=False)


def accept(request: HttpRequest, app: TOTPDevice, typed: str, now: datetime) -> bool:
    """A code works once, and each wrong one doubles the wait before the next is looked at.

    Returns whether it was a recovery code.
    """
    with transaction.atomic():
        if not (held := TOTPDevice.objects.select_for_update().filter(pk=app.pk).first()):
            raise Refusal("That app was just removed from your account. Sign in again.")
        app = held
        allowed, _ = app.verify_is_allowed()
        recovered = bool(allowed and app.confirmed and recovery.spend(app.user, typed, now))
        if recovered:
            app.throttle_reset()
        right = recovered or (allowed and app.verify_token(re.sub(r"[\s-]", "", typed)))
        if right and not app.confirmed:
            app.confirmed = True
            app.save(update_fields=["confirmed"])
            text = f"Added an authenticator app for {app.user.username}"
            log.record(None, "account", text, actor=Actor.of(app.user), now=now)
    if not allowed:
        raise Refusal("Too many wrong codes. Wait a little, then try again.")
    if not right:
        raise Refusal("That code is wrong, or was used already. Type the next one.")
    request.session.cycle_key()
    request.session[DEVICE_ID_SESSION_KEY] = app.persistent_id
    return recovered


def remove_app(user: User, *, actor: Actor, now: datetime) -> None:
    """The phone that held it may be signed in, so every session ends."""
    with transaction.atomic():
        user.end_sessions()
        if TOTPDevice.objects.filter(user=user).delete()[0]:
            text = f"Removed the authenticator app of {user.username}"
            log.record(None, "account", text, actor=actor, now=now)
        recovery.void(user, actor=actor, now=now)


def require(required: bool, *, actor: Actor, now: datetime) -> None:
    """At every site that the actor sees."""
    actor.require(Role.ADMINISTRATOR)
    text = f"{'Required' if required else 'Stopped requiring'} an authenticator app"
    with transaction.atomic():
        sites = Site.objects.visible_to(actor)
        sites.update(requires_code=required)
        ids = list(sites.values_list("pk", flat=True))
        log.record(None, "account", text, actor=actor, now=now, sites=ids)
