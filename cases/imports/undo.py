"""Taking back the last import, while nobody has built on it."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from cases.imports.importing import lock_imports
from cases.imports.writing import HOUSEHOLD_FIELDS, save_all
from cases.ledger import standing
from cases.ledger.actors import CASEBOARD, Actor
from cases.ledger.audit.log import Event, erase, record, record_many
from cases.lib.batches import batched
from cases.lib.refusal import Refusal
from cases.models import (
    AuditEntry,
    Document,
    Enrollment,
    Household,
    ImportRun,
    ImportStep,
    Income,
    Message,
    Notice,
    Renewal,
    Role,
)
from cases.models.messages import LEFT

# Cards and packets that the desk made by itself are made again from the facts.
_SOFTWARE = (CASEBOARD.name, "Night desk")


def why_not(run: ImportRun) -> str:
    """Why the import cannot be undone, or "" if it can."""
    steps = run.steps.all()
    if run.state != ImportRun.State.DONE or not steps.exists():
        return "Only the last import can be undone, and only once."
    later = AuditEntry.objects.filter(pk__gt=run.last_entry).exclude(actor__in=_SOFTWARE)
    worked = later.filter(chain__household__in=steps.values("household")).first()
    if worked:
        return f"{worked.actor} has worked on {worked.chain.household} since this import."
    if Document.objects.filter(
        household__in=steps.filter(created=True).values("household")
    ).exists():
        return "Documents have been added to its households since this import."
    sent = Message.objects.filter(state__in=LEFT, created_at__gte=run.imported_at)
    if sent.filter(household__in=steps.values("household")).exists():
        return "A message has gone to one of its households since this import."
    return ""


def undo_import(run: ImportRun, *, actor: Actor, now: datetime) -> None:
    actor.require(Role.CASEWORKER, at=run.site_id)
    with transaction.atomic():
        lock_imports(run.site_id)
        run.refresh_from_db()
        households = sorted(run.steps.values_list("household", flat=True))
        for batch in batched(households):
            standing.lock(*batch)
        if reason := why_not(run):
            raise Refusal(f"The import was not undone. {reason}")
        text = f"Undid the import of {run.name}."
        for batch in batched(households):
            record_many((Event(pk, "import_undone", text) for pk in batch), actor=actor, now=now)
            steps = run.steps.filter(household__in=batch)
            # Once a household is gone, nobody could erase its timeline.
            created = list(steps.filter(created=True).values_list("household", flat=True))
            erase(created, actor=actor, now=now)
            Household.objects.filter(pk__in=created).delete()
            _take_back(steps)
            standing.reassess(batch, now)
        run.steps.all().delete()
        run.state = ImportRun.State.UNDONE
        run.save(update_fields=["state"])
        record(None, "import_undone", text, actor=actor, now=now)


def _take_back(steps: QuerySet[ImportStep]) -> None:
    changed = list(steps.filter(created=False).select_related("household"))
    for step in changed:
        for name, value in step.before.get("household", {}).items():
            setattr(step.household, name, value)
        if "incomes" in step.before:
            step.household.incomes.all().delete()
            Income.objects.bulk_create(
                Income(household=step.household, earner=earner, source=source, monthly=monthly)
                for earner, source, monthly in step.before["incomes"]
            )
        for pk, before in step.before.get("enrollments", {}).items():
            cycle = before["cycle"]
            Enrollment.objects.filter(pk=pk).update(**before)
            Notice.objects.filter(enrollment=pk, cycle__gt=cycle).update(cycle=cycle)
            if not before["closed_on"]:
                Renewal.objects.filter(enrollment=pk, cycle=cycle, outcome="renewed").delete()
    save_all(Household, [step.household for step in changed], HOUSEHOLD_FIELDS)
    added = [pk for step in changed for pk in step.before.get("added", [])]
    Enrollment.objects.filter(pk__in=added).delete()
