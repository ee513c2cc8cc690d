"""Moving a household to another site. Nothing that was the old site's own goes with it."""

from typing import Any

from django.utils import timezone

from cases.ledger import authorities, entries
from cases.ledger.actors import Actor
from cases.ledger.entries import Act
from cases.lib.refusal import Refusal
from cases.models import Caseworker, Decision, Household, MergedCode, Role, Site
from cases.rules.authority import THE_OFFICE

KNOWN_BY = ("first_name", "last_name", "phone", "email", "address")


def claims(old: Household, typed: dict[str, Any], actor: Actor) -> dict[str, Any]:
    """What an edit that changes the site claims as well. Call it with the household locked."""
    site, code = Site.objects.get(pk=typed["site_id"]), typed.get("code", old.code)
    for each in (old.site_id, site.pk):
        actor.require(Role.CASEWORKER, at=each)
    if other := site.households.filter(code=code).first():
        raise Refusal(f"{other.name} has the id {code} at {site}. Give this household another.")
    check_settled(old)
    theirs = Caseworker.objects.filter(site=site, pk=typed.get("caseworker_id") or 0)
    return typed | {"caseworker_id": theirs.values_list("pk", flat=True).first()}


def check_settled(home: Household) -> None:
    """Or it would be filed or asked by one site, on the word of another's caseworker."""
    answers = Decision.objects.filter(state=Decision.State.ANSWERED)
    if answers.filter(enrollment__household=home).exists():
        raise Refusal("Not moved: an answer is still being applied. Try again in a moment.")


def follow(old: Household, act: Act) -> str:
    """After the new site is stored. `old` is the household as it was. Returns it in words."""
    home = Household.objects.get(pk=old.pk)
    home.documents.filter(first_site=None).update(first_site=old.site_id)
    home.permissions.filter(revoked_at=None).update(revoked_at=act.at, revoked_by=act.actor[:300])
    for rows in (home.documents, home.messages, home.replies, home.permissions):
        rows.update(site=home.site)
    home.tasks.update(site=home.site, caseworker=home.caseworker)
    # A drafted packet names the site that prepared it.
    drafted = Decision.objects.filter(enrollment__household=home, packet__isnull=False)
    drafted.filter(state=Decision.State.OPEN).update(state=Decision.State.SUPERSEDED)
    _leave_ids(old, home)
    ended = ". Its release or designation named the old site, and has ended" * _end(home, act)
    return f". It moved from {old.site} to {home.site}{ended}"


def _leave_ids(old: Household, home: Household) -> None:
    """Its ids stay with the old site, whose sheet still lists it. Those of a return come back."""
    home.merged_codes.filter(left_site=None).update(left_site=old.site_id)
    details = {name: getattr(old, name) for name in KNOWN_BY}
    MergedCode.objects.create(household=home, code=old.code, details=details, left_site=old.site)
    returned = home.merged_codes.filter(left_site=home.site)
    returned.filter(code__in=home.site.households.values("code")).delete()
    returned.update(left_site=None)


def _end(home: Household, act: Act) -> bool:
    """The household let one pantry speak or sign for it, and not whichever has its case."""
    today, papers = timezone.localdate(act.at), list(home.documents.filter(withdrawn=False))
    held = authorities.on_record(entries.record_of(home), papers)
    ours = [x for x in held if x.who == THE_OFFICE and x.last_day >= today]
    entries.write(*(authorities.ending(home, x, today, act) for x in ours))
    return bool(ours)
