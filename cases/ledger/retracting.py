"""Taking an answer or a letter back. A retraction is appended, and nothing is put back by hand."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from cases.ledger import coverage, entries, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.entries import Act
from cases.lib.refusal import Refusal
from cases.models import Decision, Enrollment, Entry, Notice, Nudge, Role
from cases.models.decisions import GIVEN
from cases.rules import fold


def answer(row: Enrollment, decision_id: int, act: Act) -> None:
    """With all that it wrote, and any card that asks whether its packet arrived."""
    asking = row.nudges.filter(filing=decision_id).values_list("pk", flat=True)
    names = {"answers": [decision_id], "nudges": list(asking)}
    written = retractions(Entry.objects.filter(decision=decision_id), act)
    entries.write(act.entry(row, fold.RETRACTED, names=names), *written)


def letter(row: Enrollment, key: UUID, act: Act) -> None:
    """With all that it changed in this case, but for having added it."""
    written = row.ledger.filter(letter=key)
    names = {
        "letters": list(row.notices.filter(letter=key).values_list("pk", flat=True)),
        "entries": [entry.pk for entry in written if not entry.data.get("added")],
    }
    entries.retract(row, names, act)
    coverage.keep_in_sight(row, act)


def rows(found: QuerySet[Notice] | QuerySet[Nudge], act: Act) -> bool:
    """Letters or nudges that changed nothing else. Returns whether there were any."""
    table = "letters" if found.model is Notice else "nudges"
    gone = [
        act.entry(row.enrollment, fold.RETRACTED, names={table: [row.pk]})
        for row in found.select_related("enrollment").distinct()
    ]
    entries.write(*gone)
    return bool(gone)


def retractions(written: QuerySet[Entry], act: Act) -> list[Entry]:
    """One for each household and case that these entries are in. Not written yet."""
    found: dict[tuple[int, int | None], Entry] = {}
    for entry in written.select_related("household", "enrollment"):
        key, about = (entry.household_id, entry.enrollment_id), entry.enrollment or entry.household
        retraction = found.setdefault(key, act.entry(about, fold.RETRACTED))
        retraction.names.setdefault("entries", []).append(entry.pk)
    return list(found.values())


def retract_answer(decision_id: int, *, actor: Actor, now: datetime) -> Decision:
    """Undoes the click that gave this answer, for every case that it answered."""
    actor.require(Role.CASEWORKER)
    found = Decision.objects.visible_to(actor).filter(pk=decision_id).first()
    if found is None:
        raise Refusal(f"There is no decision {decision_id}.")
    household = found.enrollment.household_id
    with transaction.atomic():
        standing.lock(household)
        click = Decision.objects.get(pk=found.parent_id or found.pk)
        answers = [click, *click.copies.all()]
        for decision in answers:
            _check(decision)
        _check_not_built_on(answers)
        for decision in answers:
            row = decision.enrollment
            row.decisions.filter(state=Decision.State.OPEN).update(state=Decision.State.SUPERSEDED)
            answer(row, decision.pk, Act(actor.name, now))
            decision.state = Decision.State.UNDONE
            decision.save(update_fields=["state"])
            text = f"{row.title}: undid “{decision.done}”"
            log.record(row, "undone", text, actor=actor, now=now, decision=decision.pk)
        standing.reassess([household], now, rework=True)
    return click


def _check(decision: Decision) -> None:
    if decision.state not in GIVEN:
        raise Refusal("There is nothing to undo: that answer no longer stands.")
    if decision.left_office:
        raise Refusal("That cannot be undone: a message about it has already left the office.")
    later = decision.enrollment.decisions.filter(state__in=GIVEN, pk__gt=decision.pk).last()
    if later:
        raise Refusal(f"First undo the later answer for {later.enrollment.title}: {later.done}.")
    if not entries.record_of(decision.enrollment).is_open("answers", decision.pk):
        raise Refusal("That cannot be undone: the case has since been renewed or closed.")


def _check_not_built_on(answers: list[Decision]) -> None:
    """A later value would stand, and the undo would seem to have done nothing."""
    own = {decision.pk for decision in answers}
    for entry in Entry.objects.filter(decision__in=own).exclude(claims={}):
        record = entries.record_of(entry.enrollment or entry.household)
        for name, value in entry.claims.items():
            last = record.set_by.get(name)
            since = last and last.pk > entry.pk and last.decision_id not in own
            if since and record.values[name] != value:
                raise Refusal(
                    "The case was edited after that answer, so it cannot be undone. Edit it again."
                )
