"""Packets that were drafted with another household's pages in them."""

from collections.abc import Iterable
from datetime import datetime

from cases.lib.refusal import Refusal
from cases.models import Document, Packet
from cases.papers.sharing import looking

WHY = "it holds another household's pages"


def mixed_among(packets: Iterable[Packet]) -> list[Packet]:
    """By what has been found so far."""
    shared = set(Document.objects.filter(shared=True).values_list("pk", flat=True))
    return [x for x in packets if x.others is not None or shared.intersection(x.documents)]


def refuse(packet: Packet, now: datetime) -> None:
    looking.look_at(Document.objects.filter(pk__in=packet.documents), now)
    if mixed_among([packet]):
        raise Refusal(f"This packet cannot be used: {WHY}. Its card says what to do.")
