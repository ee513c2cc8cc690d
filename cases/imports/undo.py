"""Taking back the last import, household by household, where nobody has built on it."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from cases.ledger import entries, retracting, sites, standing
from cases.ledger.actors import CASEBOARD, Actor
from cases.ledger.audit.log import Event, erase, record, record_many
from cases.ledger.entries import Act
from cases.lib import unwritable
from cases.lib.batches import batched
from cases.lib.refusal import Refusal
from cases.models import (
    AuditEntry,
    Document,
    Enrollment,
    Entry,
    Household,
    ImportRun,
    Message,
    Role,
    Site,
    Task,
)
from cases.models.messages import LEFT
from cases.rules import fold

# Cards and packets that the desk made by itself are made again from the facts.
_SOFTWARE = (CASEBOARD.name, "Night desk")
_LOOKING = ("viewed", "exported")
# These rest on a household's details. A note, a reply or a paper only needs it to exist.
_WORK = ("edited", "answered", "applied", "filed", "notice", "merged", "consent", "imported")
NAMED = 20


@dataclass(frozen=True)
class Undone:
    households: int
    kept: list[str]  # a sentence for each household that was built on

    @property
    def what_was_kept(self) -> str:
        more = len(self.kept) - NAMED
        return " ".join([*self.kept[:NAMED], *[f"And {more:,} more."] * (more > 0)])


class AllKept(Refusal):
    pass


def last_import(site: Site | int | None) -> ImportRun | None:
    """The last that changed anything, at this site or, with None, at any."""
    runs = ImportRun.objects.filter(last_entry__gt=0).defer("data")
    runs = runs.filter(Q(site=site) | Q(several_sites=True)) if site else runs
    return runs.order_by("last_entry").last()


def why_not(run: ImportRun) -> str:
    """Why none of the import can be undone, or "" if some can."""
    if not _is_last(run):
        return "Only the last import can be undone, and only once."
    kept = built_on(run)
    left = _changes(run).values("household").distinct().count() - len(kept)
    return "" if left else Undone(0, [*kept.values()]).what_was_kept


def _is_last(run: ImportRun) -> bool:
    last = last_import(None if run.several_sites else run.site_id)
    return run.state == ImportRun.State.DONE and run == last


def _changes(run: ImportRun) -> QuerySet[Entry]:
    return run.ledger.exclude(kind=fold.SEEN).order_by()


def built_on(run: ImportRun) -> dict[int, str]:
    changed = _changes(run).values("household")
    added = _changes(run).filter(data__added=True)
    created = added.filter(enrollment=None).values("household")
    later = AuditEntry.objects.filter(pk__gt=run.last_entry, chain__household__in=changed)
    later = later.exclude(actor__in=_SOFTWARE).exclude(action__in=_LOOKING)
    later = later.filter(Q(action__in=_WORK) | Q(chain__household__in=added.values("household")))
    why = {pk: f"{who} has worked on" for pk, who in later.values_list("chain__household", "actor")}
    sent = Message.objects.filter(state__in=LEFT, created_at__gte=run.imported_at)
    cases = Enrollment.objects.filter(pk__in=added.values("enrollment"))
    for rows, reason in (
        (cases.filter(notices__retracted=False), "A letter has come for"),
        (Document.objects.filter(household__in=created), "A paper has been added for"),
        (Task.objects.filter(household__in=created), "A task has been added for"),
        (sent.filter(household__in=changed), "A message has gone to"),
    ):
        why = dict.fromkeys(filter(None, rows.values_list("household", flat=True)), reason) | why
    return {
        home.pk: f"{why[home.pk]} {home.name} ({home.code})."
        for batch in batched(sorted(why))
        for home in Household.objects.filter(pk__in=batch).order_by("pk")
    }


def undo_import(run: ImportRun, *, actor: Actor, now: datetime) -> Undone:
    actor.require(Role.CASEWORKER, at=run.site_id)
    if run.several_sites and not actor.all_sites:
        raise Refusal("That import was for several sites. Ask someone who sees them all.")
    with unwritable.long_transaction():
        every = Site.objects.values_list("pk", flat=True)
        sites.lock(*(every if run.several_sites else [run.site_id]))
        run.refresh_from_db()
        households = sorted(set(run.ledger.values_list("household", flat=True)))
        for batch in batched(households):
            standing.lock(*batch)
        if reason := why_not(run):
            raise (AllKept if _is_last(run) else Refusal)(f"The import was not undone. {reason}")
        kept, text = built_on(run), f"Undid the import of {run.name}."
        free = [pk for pk in households if pk not in kept]
        count = sum(_take_back(run, batch, text, actor, now) for batch in batched(free))
        run.state = ImportRun.State.UNDONE
        run.save(update_fields=["state"])
        record(None, "import_undone", text, actor=actor, now=now, kept=sorted(kept))
    return Undone(count, [*kept.values()])


def _take_back(run: ImportRun, ids: list[int], text: str, actor: Actor, now: datetime) -> int:
    """Returns how many of these households it had changed."""
    own = _changes(run).filter(household__in=ids)
    changed = sorted(set(own.values_list("household", flat=True)))
    record_many((Event(pk, "import_undone", text) for pk in changed), actor=actor, now=now)
    added = list(own.filter(data__added=True).values_list("household", "enrollment"))
    # Once a household is gone, nobody could erase its timeline.
    erase(created := [home for home, case in added if case is None], actor=actor, now=now)
    Household.objects.filter(pk__in=created).delete()
    for batch in batched(case for _, case in added if case):
        Enrollment.objects.filter(pk__in=batch).delete()
    # Whoever has agreed with it since must be heard anew, or their value would count as old news.
    agreed = Q(household__in=changed, kind=fold.SEEN, source=fold.SHEET, at__gte=run.imported_at)
    written = Entry.objects.filter(Q(run=run) | agreed, household__in=ids)
    entries.write(*retracting.retractions(written, Act(actor.name, now)))
    standing.reassess(changed, now)
    return len(changed)
