"""Taking back a call or a letter that was logged by mistake."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from cases.ledger import entries, retracting, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.columns import plain
from cases.ledger.entries import Act
from cases.lib.refusal import Refusal
from cases.messages import chases
from cases.models import Chase, Contact, Household, Message
from cases.models.messages import LEFT

_OF_A_CHASE = ("call", "no_route", "reached", "news")


def as_it_is(household: Household) -> dict[str, Any]:
    """What a contact changes outside the ledger."""
    going = list(chases.live().filter(enrollment__household=household).select_related("decision"))
    marked = household.bad_numbers.filter(phone=household.phone)
    return {
        "chases": {
            str(x.pk): {name: getattr(x, name) for name in _OF_A_CHASE}
            | {"news_at": x.news_at and x.news_at.isoformat()}
            for x in going
        },
        "undoable": [x.decision_id for x in going if x.decision and not x.decision.left_office],
        "marked": marked.values("wrong", "why").first(),
        "last_contact": plain(household.last_contact),
    }


def check(contact: Contact) -> None:
    if contact.undone:
        raise Refusal("There is nothing to undo: that was already taken back.")
    if later := contact.household.contacts.filter(undone=False, pk__gt=contact.pk).last():
        raise Refusal(f"First undo what {later.by} logged since: {later.text}.")
    if contact.phone != contact.household.phone:
        raise Refusal("That cannot be undone: their number has changed since.")


def take_back(contact: Contact, actor: Actor, now: datetime) -> None:
    """Call with the household locked, after `check`."""
    home, before = contact.household, contact.before
    written = home.ledger.filter(pk__in=before["entries"])
    entries.write(*retracting.retractions(written, Act(actor.name, now)))
    if contact.outcome == "wrong_number":
        marked = home.bad_numbers.filter(phone=contact.phone)
        _ = marked.update(**before["marked"]) if before["marked"] else marked.delete()
    _restore_chases(contact, now)
    # They may have been heard from since, in another way.
    if not Chase.objects.filter(enrollment__household=home, news_at__gt=contact.at).exists():
        same_day = Household.objects.filter(pk=home.pk, last_contact=contact.on)
        same_day.update(last_contact=before["last_contact"])
    home.contacts.filter(pk__in=before.get("current", ())).update(current=True)
    home.contacts.filter(pk=contact.pk).update(current=False, undone=True)
    log.record(home, "undone", f"Undid “{contact.text}”", actor=actor, now=now)
    standing.reassess([home.pk], now, rework=True)


def _restore_chases(contact: Contact, now: datetime) -> None:
    theirs = Chase.objects.filter(enrollment__household=contact.household)
    for chase in theirs.filter(pk__in=contact.before["chases"]):
        same = theirs.filter(pk=chase.pk)
        same.exclude(news_at__gt=contact.at).update(**contact.before["chases"][str(chase.pk)])
        # The outcome may have ended it. If nothing is owed after all, the ladder ends it again.
        others = chases.live().filter(enrollment=chase.enrollment_id)
        if not others.filter(interview_on=chase.interview_on).exists():
            same.update(check_on=timezone.localdate(now))
    for click in contact.before["undoable"]:
        if not Message.objects.filter(chases__decision=click, state__in=LEFT).exists():
            chases.mark_left([click], left=False)
