"""Finds a font for a character: FiraGO, then the bundled Chinese, then this computer's own."""

import os
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import pymupdf_fonts
import uharfbuzz as hb

_SUFFIXES = {".ttf", ".otf", ".ttc", ".otc"}
_CHINESE = "NotoSansSC-GB2312.otf"


@cache
def bundled(bold: bool) -> hb.Font:
    return hb.Font(hb.Face(pymupdf_fonts.myfont("figbo" if bold else "figo")))


@cache
def _chinese() -> hb.Font:
    return hb.Font(hb.Face(files("cases.lib.pdf").joinpath("chinese", _CHINESE).read_bytes()))


def font_for(character: str, bold: bool) -> hb.Font | None:
    if covers(bundled(bold), character):
        return bundled(bold)
    if covers(_chinese(), character):
        return _chinese()
    return _system_font_for(character, _folders())


def covers(font: hb.Font, character: str) -> bool:
    return bool(font.get_nominal_glyph(ord(character)))


def _folders() -> tuple[Path, ...]:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111  (Path.home() raises where there is none)
    return (
        Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share", "fonts"),
        home / "Library/Fonts",
        home / "AppData/Local/Microsoft/Windows/Fonts",
        Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
        Path("/System/Library/Fonts"),
        Path("/Library/Fonts"),
        Path("/usr/local/share/fonts"),
        Path("/usr/share/fonts"),
    )


@lru_cache(maxsize=4096)
def _system_font_for(character: str, folders: tuple[Path, ...]) -> hb.Font | None:
    for font in _system_fonts(folders):
        # Colour emoji fonts have the character but no outline to print.
        if (glyph := font.get_nominal_glyph(ord(character))) and outline(font, glyph):
            return font
    return None


@cache
def _system_fonts(folders: tuple[Path, ...]) -> list[hb.Font]:
    paths = [
        path
        for folder in folders
        for path in folder.rglob("*")
        # Apple's LastResort claims every character, and draws a box.
        if path.suffix.lower() in _SUFFIXES and path.stem != "LastResort"
        if os.access(path, os.R_OK) and path.is_file()
    ]
    return [
        hb.Font(hb.Face(hb.Blob.from_file_path(path))) for path in sorted(paths, key=_plainness)
    ]


def _plainness(path: Path) -> tuple[bool, bool, str]:
    name = path.stem.lower()
    styled = any(word in name for word in ("bold", "italic", "oblique", "light", "thin", "black"))
    return styled, "sans" not in name, name


@lru_cache(maxsize=4096)
def outline(font: hb.Font, glyph: int) -> str:
    """The glyph as a PDF path, in the font's own units."""
    pen = _PathPen()
    font.draw_glyph_with_pen(glyph, pen)
    return " ".join(pen.steps)


Point = tuple[float, float]


class _PathPen:
    """The pen protocol that HarfBuzz draws with."""

    def __init__(self) -> None:
        self.steps: list[str] = []
        self.at: Point = (0, 0)

    def _step(self, operator: str, *points: Point) -> None:
        self.steps += [*(f"{x:.0f} {y:.0f}" for x, y in points), operator]
        self.at = points[-1]

    def moveTo(self, to: Point) -> None:
        self._step("m", to)

    def lineTo(self, to: Point) -> None:
        self._step("l", to)

    def curveTo(self, first: Point, second: Point, to: Point) -> None:
        self._step("c", first, second, to)

    def qCurveTo(self, control: Point, to: Point) -> None:
        # PDF has only cubic curves.
        first, second = (
            ((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self.at, to)
        )
        self._step("c", first, second, to)

    def closePath(self) -> None:
        self.steps.append("h")
