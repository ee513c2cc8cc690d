"""What an administrator does to other people's accounts."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from caseboard.accounts import links, lockout
from cases.ledger import caseworkers
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.models import Caseworker, Role, User

POWERS = ("role", "site", "all_sites", "is_active")


def managed_by(actor: Actor) -> QuerySet[User]:
    """Never someone who sees more than the actor: a password link would hand that over."""
    if actor.all_sites:
        return User.objects.all()
    return User.objects.filter(site=actor.site, all_sites=False, is_superuser=False)


def save(user: User, changed: Iterable[str], *, actor: Actor, now: datetime) -> None:
    """A new account has no password until its link is used."""
    actor.require(Role.ADMINISTRATOR, at=user.site_id)
    if (user.all_sites or user.is_superuser) and not actor.all_sites:
        raise Refusal("Only an administrator who sees every site can grant that.")
    changed = list(changed)
    if user == actor.user and set(changed) & set(POWERS):
        raise Refusal("Ask another administrator to change your own role, site or access.")
    with transaction.atomic():
        named_anew = not user.pk or not {"first_name", "last_name", "site"}.isdisjoint(changed)
        if user.pk:
            # A superuser passes every check, so a new role or site would otherwise mean nothing.
            if user.is_superuser and (user.role != Role.ADMINISTRATOR or not user.all_sites):
                user.is_superuser = False
            user.save(update_fields=[*changed, "is_superuser"])
            text = f"Changed the account {user.username}"
        else:
            user.set_unusable_password()
            user.save()
            text = f"Invited {user.username} as {user.role}"
        if (worker := caseworkers.of(user)) and not caseworkers.may_be(user, worker):
            caseworkers.link(user, None)
        if named_anew:
            caseworkers.link_by_name(user.site, user.get_full_name())
        powers = {name: getattr(user, name) for name in POWERS}
        log.record(None, "account", text, actor=actor, now=now, changed=changed, **powers)


@transaction.atomic
def set_caseload(
    user: User, worker: Caseworker | None, *, actor: Actor, now: datetime, new: bool = False
) -> None:
    """Says which caseworker they are, if any. With `new`, one is made in their name."""
    actor.require(Role.ADMINISTRATOR, at=user.site_id)
    caseworkers.link(user, worker)
    worker = caseworkers.start_for(user) if new else worker
    text = f"Linked {user.username} to {f'the caseworker {worker}' if worker else 'no caseworker'}"
    log.record(None, "account", text, actor=actor, now=now)


def new_link(user: User, here: str, *, actor: Actor, now: datetime) -> str:
    actor.require(Role.ADMINISTRATOR, at=user.site_id)
    if not user.is_active:
        raise Refusal(f"{user} cannot sign in. Switch the account on first.")
    lockout.unlock(user)
    text = f"Made a password link for {user.username}"
    log.record(None, "password_link", text, actor=actor, now=now, user=user.pk)
    return links.password_link(user, here)
