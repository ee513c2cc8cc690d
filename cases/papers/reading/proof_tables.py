"""Whether a row of a checklist is marked as needed: by a word, or by a box in some column."""

import re

from cases.papers.reading.letter_text import Line
from cases.papers.reading.proof_words import PAPER, items

_NEEDED = re.compile(
    r"y|yes|si|x|need|(?:still )?(?:needed|required|missing|due|outstanding|pending)|incomplete"
    r"|not (?:yet )?(?:received|verified|provided)|please send|requested|(?:proof"
    r"|verification) needed"
    r"|se (?:necesita|requiere)n?|falta(?: \w+)?|pendiente|necesario|requerido|no recibido"
)
_NOT_NEEDED = re.compile(
    r"n|no|n/a|none|ok|optional|opcional|waived|done|no (?:es necesario|se \w+|aplica)"
    r"|(?:already |ya )?(?:received|rec'd|verified|confirmed|accepted|completed?|on file"
    r"|(?:we )?have (?:it|this)|(?:recibid|verificad|comprobad|confirmad)[oa]s?)\b.{0,25}"
    r"|no (?:change|proof|action)\b.{0,20}|nothing (?:\w+ )?(?:needed|required)"
    r"|(?:not|no longer|does not) (?:needed|required|applicable|apply|requested).{0,20}"
)
_RECEIVED = re.compile(
    r"(?:date |already |we )?(?:received|rec'd|verified|on file|have(?: it)?|recibido)[?:]?"
)
_MARK = re.compile(r"(?P<no>no?)|x|y|yes|si|[✓✔☑☒]|\[x\]|[\d/-]{4,10}")
_BOX = re.compile(r"\[ ?([x✓✔]?) ?\]|([☑☒])|[☐□]")
_OVER_BOXES = re.compile(
    r"\b(?:not \w+|need(?:ed)?|required|missing|yes|no|have|received|on file)\b"
)


def box_headings(row: list[Line]) -> list[str]:
    """The words over columns of boxes, such as "have" and "need", if this row has them."""
    text = row[0].whole_row
    return _OVER_BOXES.findall(text) if text.count(" ") < 9 and not _BOX.search(text) else []


def received_heading(row: list[Line]) -> Line | None:
    """The head of a column in which a mark means that the paper is no longer wanted."""
    if len(row) < 2 or any(items(line.run) for line in row):
        return None
    return next((line for line in row if _RECEIVED.fullmatch(line.text)), None)


def is_needed(row: list[Line], headings: list[str], received: Line | None) -> bool | None:
    """None if the row is not marked either way."""
    text = row[0].whole_row
    boxes = list(_BOX.finditer(text))
    if not (any(items(line.run) for line in row) or (boxes and PAPER.search(text))):
        return None
    ticks = [bool(box[1] or box[2]) for box in boxes]
    if len(boxes) == len(headings) == 2 and not text[boxes[0].end() : boxes[1].start()].strip():
        return any(x and _NEEDED.fullmatch(over) for x, over in zip(ticks, headings, strict=True))
    for line in row:
        if received and line.run.overlap(received.run) > 0 and (cell := _MARK.fullmatch(line.text)):
            return bool(cell["no"])
    if boxes and boxes[0].start() and (not any(ticks) or boxes[0].end() == len(text)):
        return ticks[0]
    if len(row) > 1:
        marks = [line.text.strip(":") for line in row if line.opens and line.text[-1] != "."]
    else:  # "Rent: needed"
        marks = [] if row[0].mark == "unticked" else re.split(r": | - | \(", text)[1:][-1:]
    marks += re.findall(r": ([^:.(]+)[.(]", text) if row[0].mark != "unticked" else []
    for mark in (mark.strip(".) ") for mark in marks):
        if _NOT_NEEDED.fullmatch(mark) or _NEEDED.fullmatch(mark):
            return not _NOT_NEEDED.fullmatch(mark)
    return None
