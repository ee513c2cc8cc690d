"""A picture of a page as words. Needs the `ocr` extra; import it only if that is there."""

import math
import os
import re
import threading
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read once, when onnxruntime is first imported.

import numpy as np
import rapidocr
from PIL import Image, ImageOps
from rapidocr.utils.process_img import get_rotate_crop_image

from cases.lib.page_layout import Box, Page, Word, around
from cases.lib.refusal import Refusal
from cases.papers.limits import MAX_OCR_LINES
from cases.papers.reading.checkboxes import find_checkboxes
from cases.papers.reading.files import turned
from cases.papers.reading.mentions import MONTH

Quad = Any  # Four corners, clockwise from the top left, as a 4x2 array.

# OCR drops spaces, as in "byMarch15,2027.You".
_RUN_TOGETHER = re.compile(
    rf"(?<=[a-z]{{2}})(?=[A-Z])(?=(?i:{MONTH})\.? ?\d)|(?<=\d\d\.)(?=[A-Z][a-z])"
)
# It also parts a capital from its word, as in "J anuary 7".
_PARTED = re.compile(r"\b([A-Z]) ([a-z]{2,})(?=\.? ?\d)")
_ENGINE_LOCK = threading.Lock()
_GLANCE_SIDE, _FINDING_SIDE = 960, 1600


@cache
def _engine() -> Any:
    # Given a path, rapidocr never fetches a model.
    paths = {}
    for part in ("Det", "Rec"):
        models = sorted(
            (Path(rapidocr.__file__).parent / "models").glob(f"*_{part.lower()}_*.onnx")
        )
        if not models:
            raise Refusal("OCR's models are missing. Run: pip install --force-reinstall rapidocr")
        paths[f"{part}.model_path"] = str(models[-1])
    options = {
        "Global.use_cls": False,
        "Global.return_word_box": True,
        "Global.log_level": "critical",
        "Rec.rec_batch_num": 1,
        "Det.limit_side_len": 320,
        # Half the cores, so that the board still answers while a pile is read.
        "EngineConfig.onnxruntime.intra_op_num_threads": max(1, (os.cpu_count() or 1) // 2),
    }
    return rapidocr.RapidOCR(params=paths | options)


def read_picture(image: Image.Image, number: int, as_turned: bool = False) -> Page:
    """`as_turned`: a person has said which way is up."""
    if min(image.size) < 32:
        return Page(number, by_ocr=True)
    with _ENGINE_LOCK:
        turns, skew = _orientation(image)
        turns = 0 if as_turned else turns
        upright = turned(image, turns)
        level = upright.rotate(skew, Image.Resampling.BICUBIC, expand=True, fillcolor="gray")
        level = ImageOps.autocontrast(level, preserve_tone=True)
        quads = [q for q in _find_lines(level, _FINDING_SIDE) if abs(_slope(q)) < 0.2]
        pixels = _pixels(level)
        found = list(_words(pixels, quads[:MAX_OCR_LINES]))
    found = _with_checkboxes(found, pixels)
    lean = _lean(quads)
    words = [
        Word(text, _levelled(box, lean, level), _shown(box, skew, level, upright), confidence)
        for text, box, confidence in found
    ]
    return Page(number, words, turns, by_ocr=True, shape=upright.height / upright.width)


def _pixels(image: Image.Image) -> Any:
    return np.ascontiguousarray(np.asarray(image)[:, :, ::-1])


def _find_lines(image: Image.Image, side: int) -> list[Quad]:
    scale = side / max(image.size)
    small = image.resize(
        (max(32, round(image.width * scale)), max(32, round(image.height * scale)))
    )
    boxes = _engine()(_pixels(small), use_det=True, use_rec=False).boxes
    stretch = (image.width / small.width, image.height / small.height)
    return [] if boxes is None else [_from_top_left(box * stretch) for box in boxes]


def _from_top_left(quad: Quad) -> Quad:
    """The finder starts a long, tilted line at the wrong corner."""
    starts = (np.roll(quad, shift, axis=0) for shift in range(4))
    return min(starts, key=lambda start: abs(_slope(start))).astype(np.float32)


def _sides(quad: Quad) -> tuple[float, float]:
    return math.dist(quad[0], quad[1]), math.dist(quad[0], quad[3])


def _slope(quad: Quad) -> float:
    run, rise = quad[1] - quad[0]
    return math.atan2(rise, run)


def _orientation(image: Image.Image) -> tuple[int, float]:
    """Quarter turns clockwise, then degrees anticlockwise, that make the lines level."""
    quads = sorted(_find_lines(image, _GLANCE_SIDE), key=lambda q: -max(_sides(q)))
    quads = [q for q in quads if max(_sides(q)) > 2.5 * min(_sides(q)) > 0][:30]
    if not quads:
        return 0, 0.0
    tall = [q for q in quads if _sides(q)[1] > _sides(q)[0]]
    sideways = len(tall) > len(quads) / 2
    lines = tall if sideways else [q for q in quads if _sides(q)[1] <= _sides(q)[0]]
    skew = math.degrees(np.median([_slope(q) for q in lines]))
    # A tall crop comes back turned anticlockwise. Whichever way up reads better is upright.
    pixels = _pixels(image)
    crops = [get_rotate_crop_image(pixels, q) for q in lines[:: max(1, len(lines) // 5)][:5]]
    crops = [crop[:, : crop.shape[0] * 10] for crop in crops]
    result = _engine().recognize_txt(crops + [np.rot90(crop, 2) for crop in crops])
    merit = [len(text) * score**4 for text, score in zip(result.txts, result.scores, strict=True)]
    flipped = sum(merit[len(crops) :]) > sum(merit[: len(crops)])
    return (3 * sideways + 2 * flipped) % 4, skew if abs(skew) > 0.2 else 0.0


def _words(pixels: Any, quads: list[Quad]) -> Iterator[tuple[str, Box, float]]:
    quads = [q for q in quads if min(_sides(q)) >= 4 and _sides(q)[1] < 1.5 * _sides(q)[0]]
    if not quads:
        return
    result = _engine().recognize_txt([get_rotate_crop_image(pixels, q) for q in quads])
    lines = zip(quads, result.txts, result.scores, result.word_results, strict=True)
    for quad, text, score, detail in lines:
        if score < 0.6 or not text.strip():
            continue
        # Each letter comes with the step along the line at which it was recognised.
        steps = iter([step for word in detail.word_cols for step in word])
        sure = iter([c for c, letter in zip(detail.confs, text, strict=False) if letter.strip()])
        for word in spaced(text).split():
            places = [next(steps, 0) for _ in word]
            confidences = [next(sure, 0.0) for _ in word]
            start = max(0.0, (places[0] - 0.7) / detail.line_txt_len)
            end = min(1.0, (places[-1] + 1.7) / detail.line_txt_len)
            left, right = (quad[0] + (quad[1] - quad[0]) * share for share in (start, end))
            height = 0.8 * _sides(quad)[1]  # The finder pads each line.
            top = float(left[1] + right[1]) / 2 + height / 8
            digits = [c for c, letter in zip(confidences, word, strict=True) if letter.isdigit()]
            yield word, (float(left[0]), top, float(right[0]), top + height), min(digits or [score])


def spaced(line: str) -> str:
    whole = _PARTED.sub(
        lambda x: x[1] + x[2] if re.fullmatch(MONTH, (x[1] + x[2]).lower()) else x[0], line
    )
    return _RUN_TOGETHER.sub(" ", whole)


def _with_checkboxes(
    words: list[tuple[str, Box, float]], pixels: Any
) -> list[tuple[str, Box, float]]:
    """Drawn boxes take the place of whatever letters OCR made of them."""
    for mark, (left, top, right, bottom) in find_checkboxes(pixels, [w[:2] for w in words]):
        words = [
            (text, box, confidence)
            for text, box, confidence in words
            if not (left < (box[0] + box[2]) / 2 < right and top < (box[1] + box[3]) / 2 < bottom)
        ]
        words.append((mark, (left, top, right, bottom), 1.0))
    return words


def _lean(quads: list[Quad]) -> Any:
    """How lines slope at each height: in a photo taken at an angle they fan out."""
    long = [q for q in quads if _sides(q)[0] > 4 * _sides(q)[1]]
    if not long:
        return np.poly1d([0.0])
    heights, slopes = np.array([(q[:, 1].mean(), _slope(q)) for q in long]).T
    weights = np.array([_sides(q)[0] for q in long])
    near = abs(slopes - np.median(slopes)) < 0.06
    if near.sum() < 5 or np.ptp(heights[near]) < 200:
        return np.poly1d([np.median(slopes)])
    return np.poly1d(np.polyfit(heights[near], slopes[near], 1, w=weights[near]))


def _levelled(box: Box, lean: Any, level: Image.Image) -> Box:
    left, top, right, bottom = box
    drop = float(lean(top)) * ((left + right) / 2 - level.width / 2)
    return left, top - drop, right, bottom - drop


def _shown(box: Box, skew: float, level: Image.Image, upright: Image.Image) -> Box:
    cos, sin = math.cos(math.radians(skew)), math.sin(math.radians(skew))
    corners = [(x - level.width / 2, y - level.height / 2) for x in box[::2] for y in box[1::2]]
    points = [
        (0.5 + (x * cos - y * sin) / upright.width, 0.5 + (x * sin + y * cos) / upright.height)
        for x, y in corners
    ]
    return around((x, y, x, y) for x, y in points)
