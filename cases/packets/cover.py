"""Lays out the front of a packet: whose it is, what is in it, and the figures that it rests on."""

from collections.abc import Sequence
from dataclasses import replace

from cases.lib.pdf.flow import SOFT, WIDTH, Cell, Flow, bookmark
from cases.lib.pdf.shaping import width
from cases.packets.spec import ChecklistItem, PacketSpec, Section
from cases.packets.translating import MACHINE_MADE, side_by_side, stacked, translated
from cases.rules.words import say

_AMOUNT = 170


class _Front(Flow):
    """Each label is followed by its translation: on its line if both fit, and else under it."""

    def __init__(self, language: str) -> None:
        super().__init__()
        self.language = language

    def row(self, cells: Sequence[Cell], size: float = 10, leading: float = 1.35) -> None:
        super().row(
            [self._paired(x, size) for x in cells] if self.language else cells, size, leading
        )

    def _paired(self, cell: Cell, size: float) -> Cell:
        text = side_by_side(self.language, cell.text)
        fits = width(text, size, cell.bold) <= cell.width - 8
        return replace(cell, text=text if fits else stacked(self.language, cell.text))

    def section(self, section: Section) -> None:
        if not section.rows:
            return
        self.heading(side_by_side(self.language, section.title))
        for number, (label, value) in enumerate(section.rows, 1):
            if number == len(section.rows) and section.note:
                self.keep(70)  # a note alone on a page would be about nothing
            if section.of_amounts:
                bold = label in section.totals
                amount = Cell(value, _AMOUNT, bold, right=True)
                self.ruled_row(Cell(label, WIDTH - _AMOUNT, bold), amount)
            else:
                self.ruled_row(
                    Cell(label, self.labels, grey=SOFT), Cell(value, WIDTH - self.labels)
                )
        if section.note:
            self.gap(4)
            self.paragraph(section.note, 9, SOFT)

    @property
    def labels(self) -> float:
        return 200 if self.language else 170


def lay_out(spec: PacketSpec, lengths: Sequence[int]) -> Flow:
    """`lengths` has each enclosure's page count."""
    # A budget nearly always makes a second page, and a right guess halves the work.
    if spec.budget and len((flow := _front(spec, _page_ranges(2, lengths))).pages) == 2:
        return flow
    front = 1
    # The checklist cites page numbers, which depend on how long the checklist runs.
    while len((flow := _front(spec, _page_ranges(front, lengths))).pages) > front:
        front = len(flow.pages)
    return flow


def _page_ranges(front: int, lengths: Sequence[int]) -> list[range]:
    ranges = []
    for length in lengths:
        ranges.append(range(front + 1, front + 1 + length))
        front += length
    return ranges


def _front(spec: PacketSpec, ranges: list[range]) -> Flow:
    flow, language = _Front(spec.language), spec.language
    flow.block(0, lambda pen, y: bookmark(pen, side_by_side(language, say("Cover")), y + 54))
    flow.title(spec.title)
    by = say("Prepared for the household by {office}", office=spec.prepared_by)
    flow.paragraph(by if spec.prepared_by else say("Prepared for the household"), grey=SOFT)
    if language:
        flow.paragraph(f"{MACHINE_MADE} {translated(language, MACHINE_MADE)}", grey=SOFT)
    flow.gap(10)
    flow.rule(1, 0)
    for label, value in spec.cover:
        flow.ruled_row(Cell(label, flow.labels, grey=SOFT), Cell(value, WIDTH - flow.labels))
    if spec.checklist:
        _checklist(flow, spec.checklist, ranges)
    # What the agency is asked to do stays on the first page.
    if spec.remarks:
        flow.heading(side_by_side(language, say("Remarks")))
        for remark in spec.remarks:
            flow.gap(5)
            flow.paragraph(stacked(language, remark))
    income = Section(say("Income calculation"), spec.income, of_amounts=True, note=spec.income_note)
    for section in (*spec.household, income, *filter(None, [spec.budget])):
        flow.section(section)
    return flow


def _checklist(flow: _Front, items: Sequence[ChecklistItem], ranges: list[range]) -> None:
    flow.heading(side_by_side(flow.language, say("Checklist")))
    label, cited = (230, 140) if flow.language else (190, 100)
    for item in items:
        pages = sorted({page for position in item.enclosures for page in ranges[position]})
        absent = say("Optional, to follow") if item.optional else say("Outstanding")
        flow.ruled_row(
            Cell(item.label, label if item.note else WIDTH - cited),
            *([Cell(item.note, WIDTH - label - cited, grey=SOFT)] if item.note else []),
            Cell(
                _cite(pages) if pages else absent, cited, not (pages or item.optional), right=True
            ),
        )
    needed = [item for item in items if not item.optional]
    if count := sum(not item.enclosures for item in needed):
        flow.gap(5)
        still = say("Still to come: {count} of {all}.", count=count, all=len(needed))
        flow.row([Cell(still, bold=True)])


def _cite(pages: list[int]) -> str:
    firsts = [page for page in pages if page - 1 not in pages]
    lasts = [page for page in pages if page + 1 not in pages]
    spans = [str(a) if a == b else f"{a}–{b}" for a, b in zip(firsts, lasts, strict=True)]
    word = say("Page") if len(pages) == 1 else say("Pages")
    return say("{word} {spans}", word=word, spans=", ".join(spans))
