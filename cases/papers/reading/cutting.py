"""Proposes where each paper in a scan starts."""

import re
from collections.abc import Collection

from cases.lib.page_layout import Page
from cases.papers.reading.kinds import kind_of


def propose(pages: list[Page], uncut: Collection[int] = ()) -> list[list[int]]:
    """The page numbers of each paper, in order. No paper starts at a page in `uncut`."""
    papers: list[list[int]] = []
    for page in pages:
        if page.blank:
            continue
        later = any(re.search(r"\bpag(?:e|ina) [2-9]", cell.folded) for cell in page.cells)
        if papers and (page.number in uncut or later or not kind_of([page])):
            papers[-1].append(page.number)
        else:
            papers.append([page.number])
    return papers
