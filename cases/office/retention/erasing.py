"""Erasing one household. Its audit chain stays, and still verifies, with every text gone."""

from datetime import datetime

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Q
from django.utils.module_loading import import_string

from cases.imports import drafts
from cases.imports.importing import lock_imports
from cases.ledger import standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib import storage
from cases.lib.refusal import Refusal
from cases.models import Household, Message, Reply, Role
from cases.office.folder import copies
from cases.office.retention import holdings, shared_files
from cases.papers.mailroom import scans


def erase(household: Household, *, actor: Actor, now: datetime) -> shared_files.Remains:
    actor.require(Role.SUPERVISOR, at=household.site_id)
    shared = shared_files.before_erasing(household, now)
    with transaction.atomic():
        lock_imports(household.site_id)
        standing.lock(household.pk)
        if not Household.objects.filter(pk=household.pk).exists():
            raise Refusal("That household has been erased already.")
        for forget in settings.CASEBOARD_BEFORE_ERASING:
            import_string(forget)(household)
        copies.forget_those_of(household.site_id, now)
        drafts.forget_files_of(household.site_id)  # a spreadsheet on its way in may list them
        _forget_phone(household)
        shared = [*household.documents.filter(Q(shared=True) | Q(pk__in=[x.pk for x in shared]))]
        remains = shared_files.remains(household, shared)
        shared_files.leave_to_others(household, shared, actor=actor, now=now)
        files = {name for rows in holdings.rows(household) for name in storage.names_of(rows)}
        log.erase([household.pk], actor=actor, now=now)
        log.record(None, "household_erased", f"Erased record {household.pk}", actor=actor, now=now)
        Household.objects.filter(pk=household.pk).delete()
    storage.discard(files)
    scans.let_go(now)
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        # The write-ahead log still holds the old pages.
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return remains


def _forget_phone(household: Household) -> None:
    """Texts to and from a shared number belong to none of them. Another site's may be its own."""
    if phone := household.phone:
        others = Household.objects.filter(phone=phone).exclude(site=household.site_id)
        kept = others.values("site")
        # The row stays, or the next poll would fetch the same text again.
        waiting = Reply.objects.filter(household=None, phone=phone).exclude(site__in=kept)
        waiting.update(phone="", body="", media=[], in_tray=False)
        Message.objects.filter(household=None, to=phone).exclude(site__in=kept).delete()
