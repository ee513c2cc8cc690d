"""Making, finding and revoking a household's private link."""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from cases.ledger import phones, standing
from cases.ledger.actors import CASEBOARD, Actor
from cases.ledger.audit import log
from cases.models import Household, Link, Role

LIFETIME = timedelta(days=60)
LEAST_LEFT = timedelta(days=21)  # a link in a letter must outlast the post and the deadline
# 20 of these make 99 bits. None looks like another, for those who type the link from a letter.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def link_for(household: Household, now: datetime, actor: Actor = CASEBOARD) -> str:
    """The address to send, the same one for weeks. Empty if the office has no public address."""
    if not settings.CASEBOARD_URL:
        return ""
    if household._state.adding:  # a sample
        return address(Link(token="sample" * 3 + "22"))
    lasting = live(now + LEAST_LEFT).filter(household=household)
    if link := lasting.last():
        return address(link)
    with transaction.atomic():
        standing.lock(household.pk)
        return address(lasting.last() or _make(household, actor, now))


def address(link: Link) -> str:
    return f"{settings.CASEBOARD_URL}{link.get_absolute_url()}"


def live(now: datetime) -> QuerySet[Link]:
    return Link.objects.filter(revoked_at=None, expires_at__gt=now).order_by("pk")


def find(token: str, now: datetime) -> Link | None:
    return live(now).select_related("household__site").filter(token=token.lower()).first()


def revoke(household: Household, *, actor: Actor, now: datetime) -> None:
    """Every link sent so far stops working. The next message carries a new one."""
    actor.require(Role.CASEWORKER)
    with transaction.atomic():
        standing.lock(household.pk)
        phones.revoke_links([household.pk], actor=actor, now=now)


def _make(household: Household, actor: Actor, now: datetime) -> Link:
    token = "".join(secrets.choice(_ALPHABET) for _ in range(20))
    log.record(household, "link", "Made a link to the household's page", actor=actor, now=now)
    return household.links.create(token=token, made_at=now, expires_at=now + LIFETIME)
