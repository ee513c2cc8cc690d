"""A person's word on a shared paper: split it, or it is all theirs."""

from datetime import datetime

from django.db import transaction
from django.db.models import F, Min, QuerySet

from cases.ledger import standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.models import Document, Packet, Role
from cases.models.papers import Look
from cases.papers.mailroom import scans
from cases.papers.sharing import looking, marking


def raised(actor: Actor) -> QuerySet[Document]:
    """The papers that wait for that word."""
    shared = Document.objects.visible_to(actor).filter(shared=True, withdrawn=False)
    return shared.exclude(look=Look.SPLITTING)


def count_files(actor: Actor) -> int:
    return raised(actor).order_by().values("sha256").distinct().count()


def first_files(actor: Actor, most: int) -> list[str]:
    """Each file's hash, those of the cases that are due soonest first."""
    soonest = Min("household__enrollments__act_by")
    each = raised(actor).values("sha256").annotate(due=soonest, first=Min("pk"))
    return [x["sha256"] for x in each.order_by(F("due").asc(nulls_last=True), "first")[:most]]


def split(document: Document, *, actor: Actor, now: datetime) -> Document:
    """Returns the copy that went to the pile. Its papers stay on file, without their file."""
    actor.require(Role.CASEWORKER, at=document.site_id)
    looking.look_at(marking.copies(document.sha256), now)
    with transaction.atomic():
        document, rows = _held(document)
        ending = [
            row
            for row in rows
            if row.site_id == document.site_id
            and (row.shared or row.household_id == document.household_id)
        ]
        others = {pk for row in rows for pk in marking.others_in(row, rows)}
        marking.remember([x for x in rows if x not in ending], others)
        for row in ending:
            row.others = sorted(others - {row.household_id})
            row.look = Look.SPLIT if row.withdrawn else Look.SPLITTING
            row.file, row.shared = "", True
            row.save(update_fields=["others", "look", "file", "shared"])
            _mark_packets(row)
            text = f"Sent the file of {row} to the mail pile, to be split"
            log.record(row.household, "document", text, actor=actor, now=now, document=row.pk)
        standing.reassess({x.household_id for x in ending if x.household_id}, now, rework=True)
        return scans.cut_stored(document, actor=actor, now=now)


def _mark_packets(row: Document) -> None:
    """They hold the whole file still, whatever becomes of the paper."""
    for packet in Packet.objects.filter(enrollment__household=row.household_id):
        if row.pk in packet.documents:
            packet.others = sorted({*(packet.others or ()), *row.others})
            packet.save(update_fields=["others"])


def all_theirs(document: Document, *, actor: Actor, now: datetime) -> None:
    """It counts again, unless yet another household comes to hold the file."""
    actor.require(Role.CASEWORKER, at=document.site_id)
    with transaction.atomic():
        document, rows = _held(document)
        if not document.shared:
            return
        own = marking.copies(document.sha256).filter(household=document.household_id)
        excused = {pk for row in own for pk in marking.others_in(row, rows)}
        own.exclude(look=Look.SPLITTING).update(look=Look.DONE, excused=sorted(excused))
        text = f"Said that every page of {document} is this household's"
        log.record(document.household, "document", text, actor=actor, now=now, document=document.pk)
        marking.mark([document.sha256], now)


def _held(document: Document) -> tuple[Document, list[Document]]:
    """As it now stands, with every row of its file, and their households locked."""
    rows = marking.copies(document.sha256)
    standing.lock(*filter(None, rows.values_list("household", flat=True)))
    if (fresh := rows.filter(pk=document.pk).first()) is None or fresh.look == Look.SPLITTING:
        raise Refusal("That paper has been split already, or has one page.")
    return fresh, list(rows.exclude(look=Look.SPLITTING))
