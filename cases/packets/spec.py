"""What a packet says, as plain values, so that drawing one needs no database.

Text that is `rules.words.Words` is also given in the packet's `language`.
"""

from dataclasses import dataclass

Rows = tuple[tuple[str, str], ...]  # (label, value); a value may have several lines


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
    optional: bool = False  # the filing is whole without it


@dataclass(frozen=True)
class Section:
    title: str
    rows: Rows
    of_amounts: bool = False
    totals: tuple[str, ...] = ()  # labels
    note: str = ""


@dataclass(frozen=True)
class PacketSpec:
    title: str
    case_number: str
    cover: Rows
    prepared_by: str
    checklist: tuple[ChecklistItem, ...]
    income: Rows  # (step, amount)
    enclosures: tuple[Enclosure, ...]
    remarks: tuple[str, ...] = ()
    max_bytes: int | None = None
    household: tuple[Section, ...] = ()
    income_note: str = ""
    budget: Section | None = None
    language: str = ""
