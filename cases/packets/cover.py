"""The front of a packet: whose it is, what is in it, and how income was worked out."""

from collections.abc import Sequence

from cases.lib.pdf.flow import SOFT, WIDTH, Cell, Flow, bookmark
from cases.packets.spec import ChecklistItem, PacketSpec


def lay_out(spec: PacketSpec, lengths: Sequence[int]) -> Flow:
    """`lengths` has each enclosure's page count."""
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
    flow = Flow()
    flow.block(0, lambda pen, y: bookmark(pen, "Cover", y + 54))
    flow.title(spec.title)
    by = f" by {spec.prepared_by}" if spec.prepared_by else ""
    flow.paragraph(f"Prepared for the household{by}", grey=SOFT)
    flow.gap(10)
    flow.rule(1, 0)
    flow.facts(spec.cover)
    if spec.checklist:
        flow.heading("Checklist")
        for item in spec.checklist:
            _checklist_row(flow, item, ranges)
        if outstanding := sum(not item.enclosures for item in spec.checklist):
            flow.gap(5)
            flow.row([Cell(f"Still to come: {outstanding} of {len(spec.checklist)}.", bold=True)])
    if spec.income:
        flow.heading("Income calculation")
        for step, amount in spec.income:
            flow.ruled_row(Cell(step, WIDTH - 130), Cell(amount, 130, right=True))
    if spec.remarks:
        flow.heading("Remarks")
        for remark in spec.remarks:
            flow.gap(5)
            flow.paragraph(remark)
    return flow


def _checklist_row(flow: Flow, item: ChecklistItem, ranges: list[range]) -> None:
    pages = sorted({page for position in item.enclosures for page in ranges[position]})
    flow.ruled_row(
        Cell(item.label, 190),
        Cell(item.note, WIDTH - 190 - 100, grey=SOFT),
        Cell(_cite(pages) if pages else "Outstanding", 100, bold=not pages, right=True),
    )


def _cite(pages: list[int]) -> str:
    firsts = [page for page in pages if page - 1 not in pages]
    lasts = [page for page in pages if page + 1 not in pages]
    spans = [str(a) if a == b else f"{a}–{b}" for a, b in zip(firsts, lasts, strict=True)]
    return f"{'Page' if len(pages) == 1 else 'Pages'} {', '.join(spans)}"
