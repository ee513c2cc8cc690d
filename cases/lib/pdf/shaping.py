"""Measures, wraps and shapes text in any script. Western text needs no font to be loaded."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import uharfbuzz as hb
from reportlab.pdfbase.pdfmetrics import getFont

from cases.lib.pdf import fonts

HELVETICA = {False: "Helvetica", True: "Helvetica-Bold"}
_WIDTHS: dict[bool, list[int]] = {bold: getFont(name).widths for bold, name in HELVETICA.items()}
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_UNSEEN = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
# Up to the last place where a line may end: before a space, or before a Chinese character that
# follows no opening bracket and no number.
_TO_A_BREAK = re.compile(".+(?= |(?<![（“0-9])[\u4e00-\u9fff])")
_NO_OUTLINE = ("Cf", "Zs")
_EMPTY_BOX = "80 0 440 700 re 120 40 360 620 re f*"


@dataclass(frozen=True)
class Cluster:
    """Characters that are drawn as one shape, measured in thousandths of the font size."""

    text: str
    advance: int
    drawing: str
    missing: bool = False


def tidy(text: str) -> str:
    """One line of printable text."""
    return unicodedata.normalize("NFC", _UNSEEN.sub("", _CONTROL.sub(" ", text)))


def western(text: str) -> bytes | None:
    """The text in Helvetica's encoding, if it has every character."""
    try:
        return text.encode("cp1252")
    except UnicodeEncodeError:
        return None


def width(text: str, size: float, bold: bool = False) -> float:
    text = tidy(text)
    if (encoded := western(text)) is not None:
        return sum(map(_WIDTHS[bold].__getitem__, encoded)) * size / 1000
    return sum(cluster.advance for cluster in shape(text, bold)) * size / 1000


def wrap(text: str, room: float, size: float, bold: bool = False) -> Iterator[str]:
    """Break at line ends, then at spaces, and inside a word only if it alone is too wide."""
    for line in text.splitlines() or [""]:
        rest = tidy(line.expandtabs(4)).rstrip()
        while (count := _fitting(rest, room, size, bold)) < len(rest):
            fits = _TO_A_BREAK.match(rest, 0, count + 1)
            cut = fits.end() if fits else count
            yield rest[:cut].rstrip()
            rest = rest[cut:].lstrip()
        yield rest


def shorten(text: str, room: float, size: float) -> str:
    text = tidy(text)
    if _fitting(text, room, size, False) == len(text):
        return text
    return text[: _fitting(text, room - size, size, False)].rstrip() + "…"


def _fitting(text: str, room: float, size: float, bold: bool) -> int:
    """How many characters fit; at least one, so that wrapping always ends."""
    count = min(len(text), max(1, int(room / size * 6)))
    while count > 1 and (taken := width(text[:count], size, bold)) > room:
        count = max(1, min(count - 1, int(count * room / taken) + 1))
    return count


@lru_cache(maxsize=256)
def shape(text: str, bold: bool, rtl: bool = False) -> tuple[Cluster, ...]:
    """A tidy line's clusters, from left to right. `rtl` is its paragraph's direction."""
    levels = _levels_from_the_right(text) if rtl else _levels(text)
    runs: list[tuple[int, list[Cluster]]] = []
    start = 0
    for (level, font), group in groupby(zip(levels, _fonts(text, bold), strict=True)):
        run = text[start : (start := start + len(list(group)))]
        if font is None:
            runs.append((level, [Cluster(one, 600, _EMPTY_BOX, missing=True) for one in run]))
        else:
            runs.append((level, _shape_run(run, font, backwards=level == 1)))
    for level in (2, 1):
        stretches = groupby(runs, key=lambda run: run[0] >= level)
        runs = [run for turn, part in stretches for run in list(part)[:: -1 if turn else 1]]
    return tuple(cluster for _, clusters in runs for cluster in clusters)


def has_rtl(text: str) -> bool:
    return "R" in _kinds(text)


def _kinds(text: str) -> str:
    classes = {"L": "L", "R": "R", "AL": "R", "EN": "9", "AN": "9"}
    return "".join(classes.get(unicodedata.bidirectional(one), " ") for one in text)


def _levels_from_the_right(text: str) -> list[int]:
    """For a line of an Arabic page: a name, address, phone number or link stays in one piece."""
    levels = [1] * len(text)
    for stretch in re.finditer("[L9](?:[^R]*[L9])?", _kinds(text)):
        start, end = stretch.span()
        unclosed = text.count("(", start, end) - text.count(")", start, end)
        start -= text.endswith("+", 0, start) or (unclosed < 0 and text.endswith("(", 0, start))
        end += text.startswith("/", end) or (unclosed > 0 and text.startswith(")", end))
        levels[start:end] = [2] * (end - start)
    return levels


def _levels(text: str) -> list[int]:
    """Unicode's bidirectional levels for a line of an English page: 1 runs right to left."""
    levels = [0] * len(text)
    for stretch in re.finditer("R(?:[^L]*[R9])?", _kinds(text)):
        levels[stretch.start() : stretch.end()] = [1] * len(stretch[0])
    for number in re.finditer(r"\d+(?:[-.,/:]\d+)*", text):
        if levels[number.start()] or unicodedata.bidirectional(number[0][0]) == "AN":
            levels[number.start() : number.end()] = [2] * len(number[0])
    for at in range(1, len(text)):
        if unicodedata.bidirectional(text[at]) in ("NSM", "BN"):
            levels[at] = levels[at - 1]
    return levels


def _fonts(text: str, bold: bool) -> Iterator[tuple[hb.Font, str] | None]:
    """Each character's font and script: HarfBuzz shapes one script at a time."""
    last = None
    for character in text:
        category = unicodedata.category(character)
        script = unicodedata.name(character, "?").split()[0] if category[0] == "L" else ""
        unseen = category in _NO_OUTLINE or "\ufe00" <= character <= "\ufe0f"
        joins = last and category[0] == "M" and fonts.covers(last[0], character)
        if unseen:
            last = last or (fonts.bundled(bold), "")
        elif not joins and not (last and character == "\u0640"):  # Arabic's joining stroke
            font = fonts.font_for(character, bold)
            last = (font, script) if font else None
        yield last


def _shape_run(text: str, chosen: tuple[hb.Font, str], backwards: bool) -> list[Cluster]:
    font = chosen[0]
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character) for character in text])
    buffer.direction = "rtl" if backwards else "ltr"
    buffer.guess_segment_properties()
    hb.shape(font, buffer, {"liga": False})
    starts = sorted({info.cluster for info in buffer.glyph_infos})
    ends = dict(zip(starts, [*starts[1:], len(text)], strict=True))
    scale = 1000 / font.face.upem
    clusters = []
    placed = zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
    for start, glyphs in groupby(placed, key=lambda glyph: glyph[0].cluster):
        advance, drawing = 0, ""
        for info, position in glyphs:
            if path := fonts.outline(font, info.codepoint):
                x, y = (advance + position.x_offset) * scale, position.y_offset * scale
                drawing += f"q {scale:.5f} 0 0 {scale:.5f} {x:.0f} {y:.0f} cm {path} f Q\n"
            advance += position.x_advance
        # Readers reverse right-to-left text letter by letter, even inside a ligature.
        typed = text[start : ends[start]]
        parts = list(reversed(typed)) if backwards else [typed]
        share = round(advance * scale / len(parts))
        clusters += [Cluster(part, share, "" if at else drawing) for at, part in enumerate(parts)]
    return clusters
