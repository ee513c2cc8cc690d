"""What an administrator does to other people's accounts."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from caseboard.accounts import links, lockout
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
        if user.pk:
            # A superuser passes every check, so a new role or site would otherwise mean nothing.
            if user.is_superuser and (user.role != Role.ADMINISTRATOR or not user.all_sites):
                user.is_superuser = False
            user.save(update_fields=[*changed, "is_superuser"])
            text = f"Changed the account {user.username}"
        else:
            user.set_unusable_password()
            user.save()
            _claim_caseload(user)
            text = f"Invited {user.username} as {user.role}"
        powers = {name: getattr(user, name) for name in POWERS}
        log.record(None, "account", text, actor=actor, now=now, changed=changed, **powers)


def _claim_caseload(user: User) -> None:
    """The spreadsheet may have named this person before they had an account."""
    named = Caseworker.objects.filter(site=user.site, user=None, name__iexact=user.get_full_name())
    Caseworker.objects.filter(pk__in=list(named.values_list("pk", flat=True)[:1])).update(user=user)


def new_link(user: User, here: str, *, actor: Actor, now: datetime) -> str:
    actor.require(Role.ADMINISTRATOR, at=user.site_id)
    if not user.is_active:
        raise Refusal(f"{user} cannot sign in. Switch the account on first.")
    lockout.unlock(user)
    text = f"Made a password link for {user.username}"
    log.record(None, "password_link", text, actor=actor, now=now, user=user.pk)
    return links.password_link(user, here)
