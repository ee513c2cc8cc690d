"""A copy of all that is held about one household, as a zip."""

import json
from datetime import datetime
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import default_storage
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Q, QuerySet
from django.utils import timezone

from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib import storage
from cases.models import AuditEntry, Document, Household, Packet, Proposal, Role, ScanPage
from cases.office.retention import holdings, shared_files
from cases.packets.mixed import mixed_among

SECRET_WORDS = ("token", "secret", "nonce")  # a field so named opens a link or holds a lease


def export(household: Household, out: IO[bytes], *, actor: Actor, now: datetime) -> None:
    actor.require(Role.SUPERVISOR, at=household.site_id)
    log.record(household, "exported", "Exported everything held", actor=actor, now=now)
    papers = shared_files.mixed_papers(household, now)
    packets = mixed_among(Packet.objects.filter(enrollment__household=household))
    # What was read from a mixed paper's pages is no more theirs than its file is.
    read = {Proposal: Q(document__in=papers), ScanPage: Q(document__in=papers)}
    held = [rows.exclude(read.get(rows.model, Q())) for rows in holdings.rows(household)]
    records: dict[str, Any] = {rows.model._meta.label_lower: _values(rows) for rows in held}
    mixed: list[Document | Packet] = [*papers, *packets]
    left_out = {str(row.file.name) for row in mixed}
    records["lost_files"], records["shared_files"] = [], sorted(left_out)
    with ZipFile(out, "w", ZIP_DEFLATED) as zipped:
        for name in sorted({name for rows in held for name in storage.names_of(rows)} - left_out):
            try:
                with default_storage.open(name, "rb") as stored:
                    zipped.writestr(name, stored.read())
            except FileNotFoundError:
                records["lost_files"].append(name)
        if mixed:
            why = "Left out, because each file holds another household's pages:"
            zipped.writestr("left-out.txt", "\n".join([why, *map(str, mixed), ""]))
        text = json.dumps(records, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
        zipped.writestr("records.json", text)
        zipped.writestr("timeline.txt", _timeline(household))


def _values(rows: QuerySet[Any]) -> list[dict[str, Any]]:
    names = [
        field.attname
        for field in rows.model._meta.concrete_fields
        if not isinstance(field, models.BinaryField)
        and not set(field.name.split("_")) & set(SECRET_WORDS)
    ]
    return list(rows.values(*names))


def _timeline(household: Household) -> str:
    entries = AuditEntry.objects.filter(chain__household=household).order_by("at", "pk")
    return "".join(
        f"{timezone.localtime(entry.at):%Y-%m-%d %H:%M}  {entry.actor}: {entry.text}"
        + (f" ({entry.reason})\n" if entry.reason else "\n")
        for entry in entries
    )
