"""Making two households one, by uniting their histories."""

from copy import copy
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from cases.imports import joining_cases, joining_changes, joining_people
from cases.imports.importing import lock_imports
from cases.imports.joining_rows import changed, fill, joined_text, move_all
from cases.imports.on_file import DETAILS
from cases.ledger import entries, phones, standing
from cases.ledger.actors import Actor
from cases.ledger.audit.log import record
from cases.ledger.entries import Act
from cases.lib.refusal import Refusal
from cases.models import Consent, Decision, Household, MergedCode, Role
from cases.papers.sharing import marking
from cases.rules import fold
from cases.rules.changes.history import ADDRESS

_NOT_FILLED = {
    *("id", "site_id", "code", "search_text", "text_consent", "notes", *ADDRESS),
    *("dismissed_tips", "screened_until"),
}


def merge(kept_id: int, other_id: int, *, actor: Actor, now: datetime) -> Household:
    """Where both have a value the kept one's stands, and the timeline holds the other's."""
    actor.require(Role.CASEWORKER)
    if kept_id == other_id:
        raise Refusal("Not merged: choose two different households.")
    visible = Household.objects.visible_to(actor).filter(pk__in=[kept_id, other_id])
    with transaction.atomic():
        for site in sorted(set(visible.values_list("site", flat=True))):
            lock_imports(site)
        standing.lock(kept_id, other_id)
        both = visible.in_bulk()
        if len(both) != 2:
            raise Refusal("Not merged: one of these households is no longer on file.")
        kept, other = both[kept_id], both[other_id]
        _check(kept, other)
        details = {name: getattr(other, name) for name in DETAILS}
        act = Act(actor.name, now, fold.MERGE)
        to_report = joining_changes.note(timezone.localdate(now), kept, other)
        left = _join_details(kept, other, act)
        _withdraw_copies(kept, other)
        left += joining_cases.join(kept, other, act)
        left += move_all(other, kept)
        MergedCode.objects.create(household=kept, code=other.code, details=details)
        text = f"Merged {other.name} ({other.code}) into this household."
        reason = f"Not carried over: {'; '.join(left)}." if left else ""
        other.delete()
        marking.after_merge(kept, other_id, now)
        if restored := joining_changes.hold_to(to_report, kept, act):
            reason = f"{reason} Kept after all, to be reported: {'; '.join(restored)}.".strip()
        kept.refresh_from_db()
        record(kept, "merged", text, actor=actor, now=now, reason=reason)
        standing.reassess([kept.pk], now, rework=True)
    return kept


def _check(kept: Household, other: Household) -> None:
    if kept.site_id != other.site_id:
        raise Refusal("Not merged: these households belong to two sites.")
    answers = Decision.objects.filter(state=Decision.State.ANSWERED)
    if answers.filter(enrollment__household__in=[kept, other]).exists():
        raise Refusal("Not merged: an answer is still being applied. Try again in a moment.")


def _settle_consent(kept: Household, other: Household) -> None:
    ours, theirs = (
        Consent.objects.filter(household=home).first() or Consent(household=home)
        for home in (kept, other)
    )
    kept.text_consent = _agreed(kept.phone, kept.text_consent, other.phone, other.text_consent)
    if not theirs._state.adding:
        ours.email = _agreed(kept.email, ours.email, other.email, theirs.email)
        ours.may_name = theirs.may_name and (ours.may_name or ours._state.adding)
        ours.stopped |= theirs.stopped and kept.phone in ("", other.phone)
        theirs.delete()
        ours.save()


def _agreed(our_address: str, ours: bool | None, address: str, theirs: bool | None) -> bool | None:
    """A yes belongs to the number or address that it was given for, and a no outranks it."""
    if our_address and address and our_address != address:
        return ours
    if False in (ours, theirs):
        return False
    if our_address == address:
        return ours or theirs
    return ours if our_address else theirs


def _fill_details(kept: Household, other: Household) -> list[str]:
    kept.notes = joined_text(kept.notes, other.notes)
    kept.dismissed_tips = other.dismissed_tips | kept.dismissed_tips
    kept.last_contact = other.last_contact = max(
        filter(None, (kept.last_contact, other.last_contact)), default=None
    )
    names = [f.attname for f in kept._meta.concrete_fields if f.attname not in _NOT_FILLED]
    left = list(fill(kept, other, names))
    # One home's street with another's ZIP code would be nobody's address.
    if kept.address and other.address and kept.address.casefold() != other.address.casefold():
        return [*left, f"address {' '.join(other.postal_address.split())}"]
    return [*left, *fill(kept, other, ADDRESS)]


def _join_details(kept: Household, other: Household, act: Act) -> list[str]:
    entries.adopt([(other, entries.record_of(other))], act.at)
    joined = copy(kept)
    _settle_consent(joined, other)
    left, claims = _fill_details(joined, other), changed(kept, joined)
    entries.state(kept, claims, act)
    left += joining_people.join(kept, other, act)
    if other.phone not in ("", joined.phone):
        phones.let_go([other.pk], phones.CHANGED, act.at)
    left += joining_people.join_incomes(kept, other, act)
    contact = {"last_contact": joined.last_contact, "last_note": joined.last_note}
    Household.objects.filter(pk=kept.pk).update(**contact)
    return left


def _withdraw_copies(kept: Household, other: Household) -> None:
    """One pay stub must not count as two."""
    counted = kept.documents.filter(withdrawn=False, confirmed=True)
    other.documents.filter(sha256__in=list(counted.values_list("sha256", flat=True))).update(
        withdrawn=True
    )
