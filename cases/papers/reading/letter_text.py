"""A letter as one long page, so that neither its font nor a page's end changes what it says."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from cases.lib.page_layout import LIST_MARK, TICKED, UNTICKED, Page, Run, Word, lines_of
from cases.papers.reading.clauses import clauses

_NUMBERED = re.compile(r"(?:[a-hqp]\.|\d\.o|[ivx]{1,4}[.)]|(?:step|paso) \w{1,3}(?:[.:]| -)) ")
_DESCRIBES = re.compile(r"[,:(]| - |\b(?:that|which|who|you|que|for|from|of|showing)\b")
_SAYS = re.compile(
    r"^(?:we|i|you|please|usted)\b|\b(?:is|are|was|will|would|could|must|may|can|has|have)\b"
)
_LETTER = 0.5  # A typewriter's letter, in line heights.


def as_one_page(pages: list[Page]) -> Page:
    if len(pages) == 1 and all(word.page for word in pages[0].words):
        return pages[0]  # It is one already.
    words: list[Word] = []
    foot = 0.0
    for page in (page for page in pages if page.words):
        own = page.words if page.by_ocr else _retyped(page.words)
        drop = foot - min(word.level[1] for word in own)
        for word in own:
            left, top, right, bottom = word.level
            level = (left, top + drop, right, bottom + drop)
            words.append(replace(word, level=level, page=page.number))
        foot = max(word.level[3] for word in own) + drop
    return Page(pages[0].number if pages else 1, words, by_ocr=any(p.by_ocr for p in pages))


def _retyped(words: list[Word]) -> list[Word]:
    """Columns made of spaces line up only in a typewriter's font, so they are set in one again."""
    lines = [sorted(line, key=lambda word: word.level[0]) for line in lines_of(words)]
    margin = min(word.level[0] for word in words)
    gaps = [
        [line[0].level[0] - margin, *(b.level[0] - a.level[2] for a, b in pairwise(line))]
        for line in lines
    ]
    between = Counter(round(gap, 2) for line in gaps for gap in line[1:])
    space = between.most_common(1)[0][0] if between else 0
    if space <= 0:
        return words
    counts = [[gap / space for gap in line] for line in gaps]
    wide = [count for line in counts for count in line if count > 1.3]
    if not wide or any(abs(count - round(count)) > 0.15 + count / 400 for count in wide):
        return words
    letter, found = _LETTER * (words[0].level[3] - words[0].level[1]), []
    for line, spaces in zip(lines, counts, strict=True):
        right = margin
        for word, count in zip(line, spaces, strict=True):
            left = right + max(round(count), word is not line[0]) * letter
            right = left + len(word.text) * letter
            found.append(replace(word, level=(left, word.level[1], right, word.level[3])))
    return found


@dataclass(frozen=True, eq=False)
class Line:
    """A sentence, a list's item or a table's cell, and how it stands on the page."""

    run: Run  # Without its mark.
    mark: Literal["", "ticked", "unticked", "bullet"]
    left: float  # With its mark.
    row: int
    whole_row: str  # Folded.
    opens: bool  # It begins a line or a cell.
    apart: bool  # There is white space over it.

    @property
    def text(self) -> str:
        return self.run.folded

    @property
    def head(self) -> str:
        """Its first words, before any that describe them."""
        return _DESCRIBES.split(clauses(self.text)[0].text)[0] or self.text.split()[0]

    @property
    def is_fragment(self) -> bool:
        """It is no sentence, such as a label, a heading or the name of a paper."""
        first = clauses(self.text)[0]
        return not (first.is_order or first.supposed or _SAYS.search(self.head))


def lines(page: Page) -> list[Line]:
    rows = {word: n for n, row in enumerate(page.rows) for cell in row for word in cell.words}
    first = {cell.words[0] for cell in page.cells}
    apart = {
        row[0].words[0]
        for over, row in pairwise(page.rows)
        if row[0].top - max(cell.bottom for cell in over) > 0.6 * row[0].height
    }
    has_empty_boxes = any(cell.text[0] in "□☐" for cell in page.cells)
    found: list[Line] = []
    for run in (part for sentence in page.sentences for part in _box_by_box(sentence)):
        word, mark = run.words[0], LIST_MARK.match(run.folded)
        mark = mark or _NUMBERED.match(run.folded)
        body = _after(run, mark.end()) if mark else run
        row = " ".join(cell.folded for cell in page.rows[rows[word]])
        is_a_question = re.match(r"[qp]\. ", run.folded)
        is_an_answer = run.folded.startswith("a. ") and found and found[-1].text.endswith("?")
        kind = "" if is_a_question or is_an_answer else _mark(run)
        if has_empty_boxes and run.text.startswith("■"):
            kind = "ticked"
        found.append(Line(body, kind, run.left, rows[word], row, word in first, word in apart))
    return found


def _mark(run: Run) -> Literal["", "ticked", "unticked", "bullet"]:
    if re.match(TICKED, run.folded):
        return "ticked"
    if re.match(UNTICKED, run.folded):
        return "unticked"
    return "bullet" if LIST_MARK.match(run.folded) or _NUMBERED.match(run.folded) else ""


def _after(run: Run, position: int) -> Run:
    words = [
        replace(word, text=word.text[position - start :]) if start < position else word
        for word, start in zip(run.words, run.starts, strict=True)
        if start + len(word.text) > position
    ]
    return Run(words, run.page) if words else run


def _box_by_box(sentence: Run) -> Iterator[Run]:
    boxes = re.finditer(r"(?<= )(?:\[ ?[x✓✔_]? ?\]|[☑☒☐□])(?= \w)", sentence.folded)
    for start, end in pairwise([0, *(box.start() for box in boxes), len(sentence.folded) + 1]):
        yield sentence.part(start, end - 1)
