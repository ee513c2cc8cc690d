"""What a packet says, as plain values, so that drawing one needs no database."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Enclosure:
    """A stored document, as `cases.papers.files.prepare` left it."""

    label: str
    data: bytes
    media_type: str


@dataclass(frozen=True)
class ChecklistItem:
    label: str
    enclosures: tuple[int, ...] = ()  # positions in PacketSpec.enclosures; none means outstanding
    note: str = ""


@dataclass(frozen=True)
class PacketSpec:
    title: str
    case_number: str
    cover: tuple[tuple[str, str], ...]  # (label, value); a value may have several lines
    prepared_by: str
    checklist: tuple[ChecklistItem, ...]
    income: tuple[tuple[str, str], ...]  # (step, amount)
    enclosures: tuple[Enclosure, ...]
    remarks: tuple[str, ...] = ()
    max_bytes: int | None = None
