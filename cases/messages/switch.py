"""Reading the standing permission that turns automatic asking on."""

from django.db.models import QuerySet

from cases.ledger.actors import Actor
from cases.models import Decision, Permission, Role


def given(site_id: int | None = None) -> QuerySet[Permission]:
    """With no site, every site's."""
    found = Permission.objects.filter(kind=Permission.EVERY, household=None, revoked_at=None)
    return (found.filter(site=site_id) if site_id else found).select_related("user")


def in_force(site_id: int | None = None) -> list[Permission]:
    return [permission for permission in given(site_id) if still_holds(permission)]


def still_holds(permission: Permission) -> bool:
    """Any standing permission lapses with its giver's right to decide."""
    user = permission.user
    return (
        permission.revoked_at is None
        and user is not None
        and Actor.of(user).may(Role.CASEWORKER)
        and (Actor.of(user).all_sites or user.site_id == permission.site_id)
    )


def answered(click: Decision) -> bool:
    return click.permissions.filter(kind=Permission.EVERY).exists()
