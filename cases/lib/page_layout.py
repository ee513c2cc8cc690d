"""Words on a page, grouped as a person sees them: cells, rows and sentences."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from itertools import accumulate
from typing import Any

Box = tuple[float, float, float, float]  # left, top, right, bottom

TICKED = r"(?:[\[(] ?[x✓✔√*] ?[\])]|\[x(?= )|x\]|[☑☒⊠✓✔✅✗✘√⌧]|_+[x✓✔√]_+|x(?= ))"
UNTICKED = r"(?:\[[ _]*\]|\( ?\)|[☐□❏❑◻▢口]|_+(?= ))"
BULLET = (
    r"(?:[•·●▪■◦‣○►▶➢➤→»◆♦>~]|[-*](?![\d*-])|--(?= )|(?:\d{1,2}\.|\(?(?:\d{1,2}|[a-h])\)|o)(?= ))"
)
LIST_MARK = re.compile(rf"{TICKED}|{UNTICKED}|{BULLET}")

_DANGLING = re.compile(
    r"(?:,|\b(?:by|on|of|the|to|and|or|than|before|is|for|your|until|through|will|ends?|"
    r"el|de|del|la|su|y|para|al))$"
)
_ABBREVIATION = re.compile(
    r"(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|ene|abr|ago|dic|mrs?|ms|dr|sra?|st|no|"
    r"rev|dept|apt|ext|e\.g|[a-z]|\d{1,2})\."
)
# Capitalised, these open a sentence or a list's item: none of them is a name.
_OPENER = re.compile(
    r"(?:Proof|Copy|Copies|The|This|Your?|We|Our|If|Please|Comprobante|Prueba|Copia|Si) [a-z]"
)
_GREETING = re.compile(r"(?:dear|estimad[oa]s?|hello|hi|mrs?\.|ms\.)(?: \S+){1,5},")
_GOES_ON = re.compile(r"(?:LATER|THAN|OF|AND|OR|THAT|WHICH)\b")
_HALF_A_DATE = re.compile(
    r"\b(?:(?:jan|febr)uary|march|april|june|july|august|(?:septem|octo|novem|decem)ber"
    r"|(?:by|on|than) may|[a-z]{3,9}\.? \d\d?,)$"
)
_REST_OF_A_DATE = re.compile(r"\d{4}|(?![1-9]\. )\d\d?(?!\))")
_LABELLED = re.compile(r"[A-Z][^.,]{1,30} - ")
# A table's lines and leaders, typed as text.
_RULE = re.compile(r"[|│]|[-=.*+|─═]{4,}")
_FIGURE = re.compile(r"-?\$?[\d,]+\.\d\d|\d+/\d+/\d+|[a-z]+\.? \d\d?, \d{4}")
_PLAIN = {"–": "-", "—": "-", "−": "-", "‑": "-", "‐": "-", "’": "'", "‘": "'", "×": "x"}


@cache
def _fold_letter(letter: str) -> str:
    return _PLAIN.get(letter) or unicodedata.normalize("NFKD", letter)[0].lower()[0]


def fold(text: str) -> str:
    """Lower case without accents, letter for letter, so that offsets still fit the original."""
    return "".join(map(_fold_letter, text))


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


@dataclass(frozen=True, eq=False)
class Word:
    text: str
    level: Box  # With skew taken out, in any one unit: for reasoning about position.
    shown: Box  # Fractions of the upright page: for marking.
    confidence: float = 1.0
    page: int = 0  # Its own page, where several are read as one.

    @property
    def middle(self) -> float:
        return (self.level[0] + self.level[2]) / 2


class Run:
    """Words that are read together."""

    def __init__(self, words: list[Word], page: int) -> None:
        self.words = words
        self.page = words[0].page or page
        self.text = " ".join(word.text for word in words)
        self.folded = fold(self.text)
        self.starts = [0, *accumulate(len(word.text) + 1 for word in words)][:-1]
        self.left, self.top, self.right, self.bottom = around(word.level for word in words)
        heights = sorted(word.level[3] - word.level[1] for word in words)
        self.height = heights[len(heights) // 2]

    def part(self, start: int, end: int) -> "Run":
        """The words that the characters from start to end touch."""
        first = bisect_right(self.starts, start) - 1
        return Run(self.words[first : bisect_right(self.starts, max(start, end - 1))], self.page)

    def overlap(self, other: "Run") -> float:
        """The width that two runs share; negative when they stand apart."""
        return min(self.right, other.right) - max(self.left, other.left)


@dataclass(eq=False)
class Page:
    number: int
    words: list[Word] = field(default_factory=list)
    turns: int = 0
    by_ocr: bool = False
    shape: float = 11 / 8.5  # Height over width, upright.
    blank: bool = False  # Nothing is printed on it.

    def to_json(self) -> dict[str, Any]:
        words = [
            [w.text, *(round(float(figure), 4) for figure in (*w.level, *w.shown, w.confidence))]
            for w in self.words
        ]
        return {part.name: getattr(self, part.name) for part in fields(self)} | {"words": words}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Page":
        words = [Word(w[0], tuple(w[1:5]), tuple(w[5:9]), w[9]) for w in data["words"]]
        parts: dict[str, Any] = {"words": words}
        return cls(**data | parts)

    @property
    def text(self) -> str:
        return "\n".join(sentence.text for sentence in self.sentences)

    @cached_property
    def rows(self) -> list[list[Run]]:
        """Lines from top to bottom, each cut into cells at its wide gaps."""
        rows = (list(_cells(line, self.number, self.by_ocr)) for line in lines_of(self.words))
        return [row for row in rows if row]

    @cached_property
    def cells(self) -> list[Run]:
        return [cell for row in self.rows for cell in row]

    @cached_property
    def sentences(self) -> list[Run]:
        """Cells joined where a line wraps, and cut at full stops."""
        paragraphs: list[list[Run]] = []
        for row in self.rows:
            recent = paragraphs[-12:]
            # Beside a bare figure, a capital begins a table's next row.
            tabular = len(row) > 1 and any(_FIGURE.fullmatch(cell.folded) for cell in row)
            # So does a row of short cells that each begin with one.
            short = [cell for cell in row if len(cell.words) < 5]
            tabular |= len(short) > 1 and not any(cell.text[0].islower() for cell in row)
            # Or a row that has a label of its own.
            is_labelled = len(row) > 1 and len(row[0].words) < 4 and row[0].text[0].isupper()
            for cell in row:
                before = next((p for p in reversed(recent) if p[-1].overlap(cell) > 0), None)
                fresh = (
                    tabular and not cell.text[0].islower() and not _FIGURE.fullmatch(cell.folded)
                )
                if before and is_labelled and cell.text[0].isupper():
                    fresh = fresh or not _DANGLING.search(before[-1].folded)
                if (
                    before
                    and before[-1] not in row
                    and not fresh
                    and _wraps(before[-1], cell, [x for p in recent for x in p[-2:]])
                ):
                    before.append(cell)
                else:
                    paragraphs.append([cell])
        return [
            sentence
            for paragraph in paragraphs
            for sentence in _sentences([w for cell in paragraph for w in cell.words], self.number)
        ]


def lines_of(words: list[Word]) -> Iterator[list[Word]]:
    line: list[Word] = []
    centres = heights = 0.0
    for word in sorted(words, key=lambda w: w.level[1] + w.level[3]):
        centre, height = (word.level[1] + word.level[3]) / 2, word.level[3] - word.level[1]
        if line and centre - centres / len(line) > 0.55 * min(height, heights / len(line)):
            yield line
            line, centres, heights = [], 0.0, 0.0
        line.append(word)
        centres += centre
        heights += height
    if line:
        yield line


def _cells(line: list[Word], page: int, by_ocr: bool) -> Iterator[Run]:
    cell: list[Word] = []
    for word in sorted(line, key=lambda w: w.level[0]):
        is_rule = _RULE.fullmatch(word.text)
        if cell and (is_rule or word.level[0] - cell[-1].level[2] > _widest_space(cell, by_ocr)):
            yield Run(cell, page)
            cell = []
        if not is_rule:
            cell.append(word)
    if cell:
        yield Run(cell, page)


def _widest_space(cell: list[Word], by_ocr: bool) -> float:
    last = cell[-1]
    height = last.level[3] - last.level[1]
    if len(cell) <= 2:
        text = fold(" ".join(word.text for word in cell))
        if text == "[" or ((mark := LIST_MARK.match(text + " ")) and mark.end() >= len(text)):
            return 4 * height
    if last.text == "$":
        return 6 * height
    if last.text[-1] in ".?!":
        return 1.5 * height
    # OCR's boxes hug the ink, which makes a typewriter's one space look like two.
    letter = (last.level[2] - last.level[0]) / len(last.text) if by_ocr else 0
    return max(0.9 * height, min(2 * letter, 1.4 * height))


def _wraps(line: Run, below: Run, nearby: list[Run]) -> bool:
    gap = (below.top - line.bottom) / line.height
    if gap < 0.8 and _HALF_A_DATE.search(line.folded) and _REST_OF_A_DATE.match(below.text):
        return True
    if gap > 2 or LIST_MARK.match(below.folded) or line.text[-1] in ":?!":
        return False
    if _OPENER.match(below.text) or (_GREETING.fullmatch(line.folded) and below.text[0].isupper()):
        return False
    if below.text[0].islower() or (_DANGLING.search(line.folded) and len(line.words) > 2):
        return True
    if _GOES_ON.match(below.text) and line.text.isupper() and line.text[-1] != "." and gap < 0.8:
        return True
    if _LABELLED.match(line.text) and _LABELLED.match(below.text):
        return False
    if line.text.istitle() and _FIGURE.fullmatch(below.folded):
        return False
    if LIST_MARK.match(line.folded) and below.left < line.left + line.height / 2:
        return False
    # A line that had room for the next word was ended on purpose, as a list's item is.
    edge = max(other.right for other in [line, *nearby] if other.overlap(line) >= 0)
    room = edge - line.right - (below.words[0].level[2] - below.left)
    if room > line.height * (1 if re.match(r"[A-Z][a-z]+ [a-z]", below.text) else 8):
        return False
    is_prose = room < 0 and sum(word.text.islower() for word in line.words) > 7
    return (
        gap < 0.8
        and (len(below.words) > 3 or below.text[-1] in ".:" or below.text[0].isdigit())
        and line.text[-1] != "."
        and len(line.words) >= 6
        and line.right > below.right - 8 * line.height
        and abs(line.left - below.left) < 4 * line.height
        and 0.75 < line.height / below.height < 1.33
        and (not line.text.isupper() or below.text == below.text.upper())
        and (is_prose or not re.match(r"(?:[a-z]+ ){0,3}[a-z]+:", below.folded))
    )


def _sentences(words: list[Word], page: int) -> Iterator[Run]:
    start = 0
    for index, word in enumerate(words[:-1], 1):
        opens = words[index].text[0].isupper() or words[index].text[0] in "¿¡"
        plain = fold(word.text)
        # "January 4. Call" ends a sentence; "1. Call" opens a list item.
        short = _ABBREVIATION.fullmatch(plain) and not (plain[0].isdigit() and index > start + 1)
        # "No. Send it" begins with an answer, and "Case No. H12" has none.
        short = short and not (plain == "no." and index == start + 1)
        if word.text[-1] in ".?!" and opens and not short:
            yield Run(words[start:index], page)
            start = index
    yield Run(words[start:], page)
