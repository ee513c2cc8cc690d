"""Correcting one of a state's values for one office, and taking a correction back."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from cases.imports.importing import lock_imports
from cases.ledger import catching_up
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.changes import moment
from cases.lib.refusal import Refusal
from cases.models import Role, RuleCorrection, Site
from cases.office.state_rules import listing
from cases.office.state_rules.catalogue import TOPICS
from cases.office.state_rules.listing import Row
from cases.office.state_rules.topics import Faults
from cases.office.state_rules.units import Text
from cases.rules import days
from cases.rules.days import spell

NOTE = Text(300)
LONG_AGO, FAR_AHEAD = timedelta(days=730), timedelta(days=366)
EARLY = timedelta(days=92)  # a figure dated this soon before its year turns is the next year's


class Outdated(Refusal):
    """The value is no longer the one that the person saw."""


def correct(
    site: Site,
    state: str,
    key: str,
    typed: Mapping[str, str],
    applies_from: date,
    note: str,
    *,
    actor: Actor,
    now: datetime,
    seen: str | None = None,
) -> RuleCorrection:
    """`typed` holds the topic's fields as text. `seen` is the version of the row that was shown."""
    actor.require(Role.SUPERVISOR, at=site.pk)
    today = timezone.localdate(now)
    with transaction.atomic():
        lock_imports(site.pk)
        row = listing.correctable(site, state, key, today)
        if row is None:
            raise Refusal("That is not a value that an office can correct.")
        if seen not in (None, row.version):
            raise Outdated(_what_changed(row))
        value, note = _checked(row, typed, applies_from, note)
        # One that began since that date would otherwise go on standing over this one.
        since = (applies_from, max(applies_from, today))
        site.rule_corrections.filter(state=state, rule=key, applies_from__range=since).delete()
        made = site.rule_corrections.create(
            state=state,
            rule=key,
            value=value,
            applies_from=applies_from,
            applies_until=_year_end(row, applies_from),
            note=note,
            pack_said=row.pack_says,
            made_by=actor.name[:200],
            made_at=now,
        )
        text = f"Corrected {_about(made)}. It was: {'; '.join(row.lines)}"
        _record(made, "rule_corrected", text, actor, now)
    return made


def take_back(pk: int, *, actor: Actor, now: datetime) -> RuleCorrection:
    actor.require(Role.SUPERVISOR)
    standing = RuleCorrection.objects.visible_to(actor).filter(pk=pk)
    with transaction.atomic():
        if found := standing.first():
            lock_imports(found.site_id)
        if not (found and standing.delete()[0]):
            raise Outdated("That correction was already taken back or replaced.")
        _record(found, "rule_restored", f"Took back the correction of {_about(found)}", actor, now)
    return found


def _checked(row: Row, typed: Mapping[str, str], since: date, note: str) -> tuple[object, str]:
    faults: dict[str, str] = {}
    value = None
    try:
        value = row.topic.read(typed, row.value)
    except Faults as found:
        faults |= found.by_field
    if not row.today - LONG_AGO <= since <= row.today + FAR_AHEAD:
        faults["applies_from"] = "Check the year: at most two years back, or one ahead."
    elif since > row.today and not row.topic.dated:
        faults["applies_from"] = "This one applies as soon as it is saved. Give today's date."
    try:
        note = NOTE.read(note)
    except Refusal as refusal:
        faults["note"] = str(refusal) if note.strip() else "Say where the value comes from."
    if faults:
        raise Faults(faults)
    return value, note


def _year_end(row: Row, since: date) -> date | None:
    """A figure that changes every year goes stale on the same day as the pack's own."""
    if not row.packed or (end := row.packed[-1].until) == date.max:
        return None
    ends = (days.in_month(end, 12 * (since.year - end.year + n), end.day) for n in range(3))
    return next(day for day in ends if day >= since + EARLY)


def _what_changed(row: Row) -> str:
    latest = max(row.corrections, key=lambda x: x.pk, default=None)
    who = (
        f" Its last correction is {latest.made_by}'s, of {moment(latest.made_at)}."
        if latest
        else ""
    )
    return (
        f"Not saved: this changed after you opened the page.{who} "
        f"It now says: {'; '.join(row.lines)}. Press Save again to replace that."
    )


def _about(x: RuleCorrection) -> str:
    label, value = x.rule, str(x.value)
    if topic := TOPICS.get(x.rule):
        label, value = topic.label, "; ".join(topic.lines(x.value))
    return f"“{label}” ({x.rule}) in {x.state} for {x.site}, from {spell(x.applies_from)}: {value}"


def _record(x: RuleCorrection, action: str, text: str, actor: Actor, now: datetime) -> None:
    catching_up.recheck_site(x.site, now)
    facts = {"site": x.site_id, "state": x.state, "rule": x.rule, "value": x.value}
    log.record(None, action, text, actor=actor, now=now, reason=x.note, night=None, **facts)
