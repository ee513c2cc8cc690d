"""Making two households one, by uniting their histories.

Relations are walked, so a model added later is carried over too.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from datetime import datetime
from typing import Any

from django.db import IntegrityError, models, transaction
from django.utils import timezone

from cases.imports import joining_people
from cases.imports.importing import lock_imports
from cases.imports.on_file import DETAILS
from cases.imports.records import enrollment_key
from cases.ledger import casefile, columns, entries, phones, standing
from cases.ledger.actors import Actor
from cases.ledger.audit.log import record
from cases.ledger.columns import Subject
from cases.ledger.entries import Act
from cases.lib.refusal import Refusal
from cases.models import Consent, Decision, Enrollment, Household, MergedCode, Role
from cases.rules import fold
from cases.rules.days import spell

_ADDRESS = ("address", "city", "state", "zip", "county")
_NOT_FILLED = {
    *("id", "site_id", "code", "search_text", "text_consent", "notes", *_ADDRESS),
    *("dismissed_tips", "screened_until"),
}
_OF_A_CASE = ("case_number", "monthly_benefit", "work_exemption")
_EARLIER_STANDS = ("known_since", "lost_status_on", "pipp_reverify_on")  # a later one hides a date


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
        left = _join_details(kept, other, act)
        _withdraw_copies(kept, other)
        left += _join_enrollments(kept, other, act)
        left += _move_all(other, kept)
        MergedCode.objects.create(household=kept, code=other.code, details=details)
        text = f"Merged {other.name} ({other.code}) into this household."
        reason = f"Not carried over: {'; '.join(left)}." if left else ""
        other.delete()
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


def _fill(kept: models.Model, other: models.Model, names: Iterable[str]) -> Iterator[str]:
    """Fills the blanks, and yields each value that had no room."""
    for name in names:
        ours, theirs = getattr(kept, name), getattr(other, name)
        if ours in (None, ""):
            setattr(kept, name, theirs)
        elif theirs not in (None, "", ours):
            label = name.removesuffix("_id")
            yield f"{label.replace('_', ' ')} {getattr(other, label)}"


def _joined(ours: str, theirs: str) -> str:
    return ours if theirs in ours else f"{ours}\n{theirs}".strip()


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
    kept.notes = _joined(kept.notes, other.notes)
    kept.dismissed_tips = other.dismissed_tips | kept.dismissed_tips
    kept.last_contact = other.last_contact = max(
        filter(None, (kept.last_contact, other.last_contact)), default=None
    )
    names = [f.attname for f in kept._meta.concrete_fields if f.attname not in _NOT_FILLED]
    left = list(_fill(kept, other, names))
    # One home's street with another's ZIP code would be nobody's address.
    if kept.address and other.address and kept.address.casefold() != other.address.casefold():
        return [*left, f"address {' '.join(other.postal_address.split())}"]
    return [*left, *_fill(kept, other, _ADDRESS)]


def _join_details(kept: Household, other: Household, act: Act) -> list[str]:
    entries.adopt([(other, entries.record_of(other))], act.at)
    joined = copy(kept)
    _settle_consent(joined, other)
    left, claims = _fill_details(joined, other), _changed(kept, joined)
    entries.state(kept, claims, act)
    left += joining_people.join(kept, other, act)
    if other.phone not in ("", joined.phone):
        phones.let_go([other.pk], phones.CHANGED, act.at)
    left += joining_people.join_incomes(kept, other, act)
    contact = {"last_contact": joined.last_contact, "last_note": joined.last_note}
    Household.objects.filter(pk=kept.pk).update(**contact)
    return left


def _changed(row: Subject, joined: Subject) -> dict[str, Any]:
    values = {name: getattr(joined, name) for name in columns.STATED[type(row)]}
    return {name: value for name, value in values.items() if value != getattr(row, name)}


def _withdraw_copies(kept: Household, other: Household) -> None:
    """One pay stub must not count as two."""
    counted = kept.documents.filter(withdrawn=False, confirmed=True)
    other.documents.filter(sha256__in=list(counted.values_list("sha256", flat=True))).update(
        withdrawn=True
    )


def _join_enrollments(kept: Household, other: Household, act: Act) -> list[str]:
    ours, theirs = list(kept.enrollments.all()), list(other.enrollments.all())
    # Last year's signed form must not count for the cases that arrive beside it.
    for rows, beside in ((ours, theirs), (theirs, ours)):
        spent = {form for row in beside for form in row.spent_forms}
        for row in (x for x in rows if not spent <= set(x.spent_forms)):
            entries.state(row, {"spent_forms": sorted(spent.union(row.spent_forms))}, act)
    held = {enrollment_key(row.program, row.member): row for row in kept.enrollments.all()}
    left = []
    for row in other.enrollments.all():
        if twin := held.pop(enrollment_key(row.program, row.member), None):
            # An open case stands over a closed one, and a date over none.
            stands, goes = sorted((twin, row), key=lambda e: (bool(e.closed_on), not e.ends))
            left += _unite(stands, goes, act)
    return left


def _unite(stands: Enrollment, goes: Enrollment, act: Act) -> list[str]:
    """Two records of one case. Whatever was open on either is open on the one that stands."""
    # Answers count in the order of their ids, so the next must come after both records' own.
    asked = Decision.objects.filter(enrollment__in=[stands, goes], state=Decision.State.OPEN)
    asked.update(state=Decision.State.SUPERSEDED)
    joined = copy(stands)
    left = [f"{goes.title} {value}" for value in _fill(joined, goes, _OF_A_CASE)]
    for name in _EARLIER_STANDS:
        days = filter(None, (getattr(stands, name), getattr(goes, name)))
        setattr(joined, name, min(days, default=None))
    joined.notes = _joined(stands.notes, goes.notes)
    joined.rule_out_ends(*goes.ends_replaced)
    if not goes.closed_on:
        joined.flag = _joined(stands.flag, goes.flag)
        joined.expansion_adult |= goes.expansion_adult
        # A date that is still in doubt is no reason to drop the one before it.
        ends = casefile.load_one(goes.pk, timezone.localdate(act.at)).facts.ends
        if not ends or ends == stands.ends:
            joined.starts = stands.starts or goes.starts
        elif stands.ends:
            left.append(f"{goes.title} ending {spell(ends)}")
            if ends < stands.ends:
                doubt = f"A merged record said that this ends on {spell(ends)}. Check it."
                joined.flag = _joined(joined.flag, doubt)
            else:
                joined.rule_out_ends(str(ends))
    left += _move_all(goes, stands)
    goes.delete()
    Enrollment.objects.filter(pk=stands.pk).update(lead=None)
    entries.state(stands, _changed(stands, joined), act)
    return left


def _related(row: models.Model) -> Iterator[tuple[models.QuerySet[Any], str]]:
    """Every table that points at this row, many-to-many tables too, and the field that does."""
    for relation in row._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            name = relation.field.name
            yield relation.field.model._base_manager.filter(**{name: row}), name


def _move_all(source: models.Model, target: models.Model) -> list[str]:
    """A row stays behind only if the target may have just one of its kind, and has it."""
    left = []
    for rows, name in _related(source):
        if not _try(rows, **{name: target}):
            for pk in list(rows.values_list("pk", flat=True)):
                if not _try(rows.filter(pk=pk), **{name: target}):
                    left.append(f"a second {rows.model._meta.verbose_name}")
    return left


def _try(rows: models.QuerySet[Any], **values: Any) -> bool:
    try:
        with transaction.atomic():
            rows.update(**values)
    except IntegrityError:
        return False
    return True
