"""The words printed around a form's boxes."""

import re
from collections.abc import Collection, Sequence

import pypdfium2 as pdfium

from cases.lib.pdf.fields import Rect

_REACH = 25  # points from a box to its caption
_BLANKS = re.compile("[_\u2610-\u2612\u25a0-\u25ff\ue000-\uf8ff]")  # printed lines and squares


class Captions:
    """One page's print. Use it while holding `PDFIUM`, with the document open."""

    def __init__(self, page: pdfium.PdfPage, boxes: Sequence[Rect]) -> None:
        self._text, self._boxes = page.get_textpage(), boxes
        joined: list[Rect] = []
        for number in range(self._text.count_rects()):
            rect = self._text.get_rect(number)
            last = joined[-1] if joined else None
            if last and -2 < rect[0] - last[2] < 5 and abs(rect[1] - last[1]) < 5:
                joined[-1] = (last[0], min(last[1], rect[1]), rect[2], max(last[3], rect[3]))
            else:
                joined.append(rect)
        found = [(rect, self.within(rect)) for rect in joined]
        self.phrases = [(rect, said) for rect, said in found if sum(map(str.isalpha, said)) > 1]

    def within(self, rect: Rect) -> str:
        return " ".join(_BLANKS.sub(" ", self._text.get_text_bounded(*rect)).split()).strip(": ")

    def nearest(self, box: Rect, hints: Collection[str] = ()) -> str:
        """The closest phrase before a text box on its line, or starting above, below or inside it.

        Between two rows of boxes it is a toss-up, which a phrase that has one of `hints` wins.
        """
        candidates = []
        for (left, bottom, right, top), text in self.phrases:
            if box[1] < (bottom + top) / 2 < box[3] and right <= box[0] + 3:
                candidates.append(((box[0] - right) / 8, text))
            elif box[0] - 12 < left < box[2]:
                apart = max(bottom - box[3], box[1] - top, 0)
                candidates.append((apart + abs(left - box[0]) / 8 + 2, text))
        near = [text for distance, text in sorted(candidates) if distance < _REACH]
        hinted = [x for x in near if not {*re.findall(r"\w+", x.lower())}.isdisjoint(hints)]
        return next(iter(hinted or near), "")

    def beside(self, ticks: Sequence[Rect]) -> list[str]:
        """The captions of a group of tick boxes: to the right, unless clearly to the left."""
        after, before = ([self._next_to(tick, side) for tick in ticks] for side in (1, -1))
        right, left = (sum(gap for gap, _ in side) / len(ticks) for side in (after, before))
        is_left = left + 5 < right if len(ticks) > 1 else not after[0][1]
        return [text for _, text in (before if is_left else after)]

    def question(self, tick: Rect) -> str:
        """What a tick box answers: the words before it on its line, or else on the line above."""
        start = max((x[2] for x in self._boxes if x[2] <= tick[0] and _level(x, tick)), default=0)
        before = [x for x, _ in self.phrases if _level(x, tick) and x[0] < tick[0] and x[2] > start]
        if last := max(before, default=None):
            own = self.within((max(last[0], start), last[1], min(last[2], tick[0]), last[3]))
            return self._sentence(last, own)
        above = [
            (rect[1], text)
            for rect, text in self.phrases
            if -3 < rect[1] - tick[3] < 14 and rect[0] < tick[0] + 3 < rect[2]
        ]
        return min(above, default=(0, ""))[1]

    def _sentence(self, line: Rect, said: str) -> str:
        """With the lines that it runs on from, and on to."""
        column = [x for x in self.phrases if abs(x[0][0] - line[0]) < 2]
        top, bottom = line[3], line[1]
        for rect, text in sorted(column, key=lambda x: x[0][1]):
            if said[:1].islower() and -2 < rect[1] - top < 8:
                said, top = f"{text} {said}", rect[3]
        for rect, text in sorted(column, key=lambda x: -x[0][1]):
            if text[:1].islower() and -2 < bottom - rect[3] < 8:
                said, bottom = f"{said} {text}", rect[1]
        return said

    def lead(self, box: Rect) -> str:
        """The print between the last line of boxes and this one, or the top of the page."""
        ceiling = min((x[1] for x in self._boxes if x[1] > box[3] - 3), default=float("inf"))
        return " ".join(text for rect, text in self.phrases if box[3] - 3 < rect[1] < ceiling)

    def _next_to(self, tick: Rect, side: int) -> tuple[float, str]:
        """The gap to the phrase on that side, and its words as far as the next box."""
        middle = (tick[0] + tick[2]) / 2
        edge = tick[2] if side > 0 else tick[0]

        def reach(rect: Rect) -> list[float]:
            return sorted((x - middle) * side for x in (rect[0], rect[2]))

        others = [reach(x)[0] for x in self._boxes if _level(x, tick) and reach(x)[0] > 0]
        half = abs(edge - middle)
        spans = [
            (reach(x), x) for x, _ in self.phrases if _level(x, tick) and reach(x)[1] > half + 3
        ]
        (near, far), line = min(spans, default=([float("inf"), 0], tick))
        if near - half > _REACH:
            return _REACH, ""
        left, right = sorted([middle + side * half * 0.8, middle + side * min([far, *others])])
        said = self.within((left, line[1], right, line[3]))
        return (max(near - half, 0), said) if said else (_REACH, "")


def _level(one: Rect, other: Rect) -> bool:
    return other[1] - 1 < (one[1] + one[3]) / 2 < other[3] + 1
