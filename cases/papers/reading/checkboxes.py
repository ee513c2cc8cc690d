"""Finds drawn tick boxes, which OCR drops or misreads. Needs the `ocr` extra."""

from collections.abc import Iterator
from statistics import median
from typing import Any

import cv2

from cases.lib.page_layout import Box


def find_checkboxes(pixels: Any, words: list[tuple[str, Box]]) -> Iterator[tuple[str, Box]]:
    """Each square that stands before a word, as ☑ or ☐, at that word's height."""
    long = [box for text, box in words if sum(map(str.isalpha, text)) > 1]
    if not long:
        return
    height = median(box[3] - box[1] for box in long)
    gray = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    ink = cv2.adaptiveThreshold(gray, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 41, 18)
    _, _, blots, _ = cv2.connectedComponentsWithStats(ink)
    for x, y, wide, tall, _ in blots[1:].tolist():
        if not (max(11, 0.45 * height) < tall < 1.6 * height and 0.85 < wide / tall < 1.18):
            continue
        square = ink[y : y + tall, x : x + wide]
        line = [box for box in long if box[1] < y + tall / 2 < box[3]]
        after = [box for box in line if -0.8 * wide < box[0] - x - wide < 3 * height]
        within = any(box[0] < x - wide / 2 and box[2] > x for box in line)
        if not after or within or not _is_framed(square):
            continue
        inside = square[tall // 4 : -(tall // 4), wide // 4 : -(wide // 4)].mean()
        alone = not ink[y : y + tall, x + wide + 1 : x + wide + wide // 4].any()
        if alone and inside < 0.9:  # A solid square is a bullet.
            _, top, _, bottom = min(after)
            yield "☑" if inside > 0.08 else "☐", (x - 2, top, x + wide + 2, bottom)


def _is_framed(square: Any) -> bool:
    rim = max(2, len(square) // 8)
    edges = (square[:rim], square[-rim:], square.T[:rim], square.T[-rim:])
    return all(edge.any(axis=0).mean() > 0.92 for edge in edges)
