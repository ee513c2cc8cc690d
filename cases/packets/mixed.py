"""Packets that were drafted with another household's pages in them."""

from datetime import datetime

from cases.lib.refusal import Refusal
from cases.models import Document, Packet
from cases.papers.sharing import looking

WHY = "it holds another household's pages"


def is_mixed(packet: Packet, now: datetime) -> bool:
    papers = Document.objects.filter(pk__in=packet.documents)
    looking.look_at(papers, now)
    return packet.others is not None or papers.filter(shared=True).exists()


def refuse(packet: Packet, now: datetime) -> None:
    if is_mixed(packet, now):
        raise Refusal(f"This packet cannot be used: {WHY}. Its card says what to do.")
