"""A person's word on a shared paper: split it, or it is all theirs."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet

from cases.ledger import prepared, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.models import Document, Role
from cases.models.papers import Look, SharedFile, being_split
from cases.papers.mailroom import scans
from cases.papers.sharing import looking, marking, stray_letters


def raised(actor: Actor) -> QuerySet[Document]:
    """The papers that wait for that word."""
    shared = Document.objects.visible_to(actor).filter(shared=True).exclude(being_split())
    return shared.filter(Q(withdrawn=False) | _holds_a_letter())


def _holds_a_letter() -> Exists:
    return Exists(stray_letters.raised().filter(found_in__sha256=OuterRef("sha256")))


def count_files(actor: Actor) -> int:
    return prepared.count(_files, actor)


def _files(actor: Actor) -> QuerySet[Document, str]:
    return raised(actor).order_by().values_list("sha256", flat=True).distinct()


def first_files(actor: Actor, most: int) -> list[str]:
    """Each file's hash: those with a letter that nobody has, then those that are due soonest."""
    soonest = Min("household__enrollments__act_by")
    files = raised(actor).annotate(letter=_holds_a_letter()).values("sha256", "letter")
    each = files.annotate(due=soonest, first=Min("pk"))
    ranked = each.order_by("-letter", F("due").asc(nulls_last=True), "first")
    return [x["sha256"] for x in ranked[:most]]


def split(document: Document, *, actor: Actor, now: datetime) -> Document:
    """Returns the copy that went to the pile. Its papers keep the file meanwhile."""
    actor.require(Role.CASEWORKER, at=document.site_id)
    looking.look_at(marking.copies(document.sha256), now)
    with transaction.atomic():
        document = _held(document)
        rows = marking.copies(document.sha256)
        rows.filter(household=document.household_id).update(excused=[])
        file = marking.remember(document.sha256, marking.others_in(document))
        SharedFile.objects.filter(pk=file.pk).update(state=SharedFile.State.SPLITTING)
        marking.mark([document.sha256], now)
        for row in rows.filter(site=document.site_id, shared=True):
            text = f"Sent the file of {row} to the Inbox, to be split"
            log.record(row.household, "document", text, actor=actor, now=now, document=row.pk)
        return scans.cut_stored(document, actor=actor, now=now)


def all_theirs(document: Document, *, actor: Actor, now: datetime) -> None:
    """It counts again, unless yet another household comes to hold the file."""
    actor.require(Role.CASEWORKER, at=document.site_id)
    with transaction.atomic():
        document = _held(document)
        if not document.shared:
            return
        own = marking.copies(document.sha256).filter(household=document.household_id)
        own.update(look=Look.DONE, excused=sorted(marking.others_in(document)))
        text = f"Said that every page of {document} is this household's"
        log.record(document.household, "document", text, actor=actor, now=now, document=document.pk)
        marking.mark([document.sha256], now)
    stray_letters.lower(now)


def _held(document: Document) -> Document:
    """As it now stands, with the households that hold its file locked."""
    rows = marking.copies(document.sha256)
    standing.lock(*filter(None, rows.values_list("household", flat=True)))
    if (fresh := rows.exclude(being_split()).filter(pk=document.pk).first()) is None:
        raise Refusal("That paper has been split already, or has one page.")
    return fresh
