"""What the export commands share: a file, or standard output."""

import io
import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

from django.core.management.base import OutputWrapper

from cases.imports.spreadsheets import save


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, help="Standard output if left out.")
    parser.add_argument("--site", help="The site's name or number. Every site if left out.")


def kind_of(path: Path | None) -> str:
    return "xlsx" if path and path.suffix.lower() == ".xlsx" else "csv"


def write(pieces: Iterable[bytes], path: Path | None, stdout: OutputWrapper) -> None:
    """A file that is there already is left alone until all of the new one is ready."""
    if path and str(path) != "-":
        save(path, b"".join(pieces))
        return
    # The same bytes on every system, whatever the terminal's encoding.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    for piece in pieces:
        stdout.write(piece.decode(), ending="")
