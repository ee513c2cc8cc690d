"""Every packet that is ready to file, in one download."""

import io
import re
import zipfile
from datetime import datetime

from django.db.models import QuerySet

from cases.ledger.actors import Actor
from cases.ledger.audit import log, looks
from cases.lib import storage
from cases.lib.refusal import Refusal
from cases.models import Decision, Enrollment, Lane, Packet
from cases.models.households import RANK
from cases.packets.mixed import mixed_among
from cases.packets.render import combine
from cases.papers.sharing import looking

MAX_PACKETS = 200
MAX_BYTES = 250 * 2**20
_NARROW = "Filter the board by caseworker or program, and download each part."


def bundle(rows: QuerySet[Enrollment], *, zipped: bool, actor: Actor, now: datetime) -> bytes:
    """In the board's order: one PDF to print, or a ZIP of separate files for a state portal."""
    looking.look_at_ready(rows, now)
    ready = (
        Decision.objects.visible_to(actor)
        .filter(
            enrollment__in=rows.filter(lane=Lane.READY),
            state=Decision.State.OPEN,
        )
        .select_related("packet__enrollment__household")
    )
    ranked = ready.order_by(*(f"enrollment__{key}" for key in RANK))[: MAX_PACKETS + 1]
    packets = [decision.packet for decision in ranked if decision.packet]
    mixed = mixed_among(packets)  # their cases may be behind
    packets = [x for x in packets if x not in mixed]
    if not packets:
        raise Refusal("No packet is ready to file.")
    if len(packets) > MAX_PACKETS:
        raise Refusal(f"More than {MAX_PACKETS} packets are ready. {_NARROW}")
    files = _read(packets)
    data = _zip(files) if zipped else combine(files)
    text = "Downloaded the packet, with the others that were ready"
    events = [
        log.Event(
            p.enrollment.household_id, "viewed", text, "", p.enrollment_id, data={"packet": p.pk}
        )
        for p in packets
    ]
    looks.record_many(events, actor=actor, now=now)
    return data


def _read(packets: list[Packet]) -> list[tuple[str, bytes]]:
    files, size = [], 0
    for packet in packets:
        data = storage.read(packet.file, packet.sha256, f"the packet for {packet.enrollment}")
        if (size := size + len(data)) > MAX_BYTES:
            raise Refusal(f"These packets come to over {MAX_BYTES // 2**20} MB. {_NARROW}")
        files.append((str(packet.enrollment), data))
    return files


def _zip(files: list[tuple[str, bytes]]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as out:
        for number, (title, data) in enumerate(files, 1):
            name = " ".join(re.sub(r'[\x00-\x1f\\/:*?"<>|.,]', " ", title).split())
            out.writestr(f"{number:03} {name[:60]}.pdf", data)
    return archive.getvalue()
