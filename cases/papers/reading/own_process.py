"""Reading in a process of its own.

That is the only way to end a reading that runs too long. It also hands OCR's gigabyte of memory
back afterwards, and a file that crashes a decoder does not take the server with it.
"""

import json
import subprocess
import sys
import time
from base64 import b64decode, b64encode
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from cases.lib.page_layout import Page
from cases.lib.readings import Reading
from cases.lib.refusal import Refusal
from cases.papers import limits
from cases.papers.reading.reader import read, see


def read_apart(
    data: bytes,
    said_kind: str = "",
    known: dict[int, Page] | None = None,
    as_turned: Collection[int] = (),
) -> Reading:
    """One paper, as `reader.read` reads it."""
    pages = [[number, page.to_json()] for number, page in (known or {}).items()]
    answer = _ask("read", [data], said_kind=said_kind, known=pages, as_turned=list(as_turned))
    return Reading.from_json(answer)


def see_apart(files: list[bytes]) -> list[Page]:
    """The words of the first few one-page files, numbered from 1. Call again with the rest.

    A refusal is always about the first file: a later one that is refused ends the batch.
    """
    return [Page.from_json(page) for page in _ask("see", files)["pages"]]


def _ask(task: str, files: list[bytes], **options: Any) -> dict[str, Any]:
    lines = [json.dumps(options).encode(), *map(b64encode, files)]
    try:
        done = subprocess.run(
            [sys.executable, "-m", "cases.papers.reading.own_process", task],
            input=b"".join(line + b"\n" for line in lines),
            capture_output=True,
            cwd=Path(__file__).parents[3],
            timeout=limits.HARD_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise Refusal("Reading it took too long.") from None
    answer: dict[str, Any] = json.loads(done.stdout.splitlines()[-1])
    if "refused" in answer:
        raise Refusal(answer["refused"])
    return answer


def _read(
    files: Iterator[bytes], said_kind: str, known: list[Any], as_turned: list[int]
) -> dict[str, Any]:
    pages = {number: Page.from_json(page) for number, page in known}
    return read(next(files), "Not read", None, said_kind, pages, as_turned).to_json()


def _see(files: Iterator[bytes]) -> dict[str, Any]:
    stop = time.monotonic() + limits.BATCH_SECONDS
    pages = [see(next(files))]
    with suppress(Refusal):
        while time.monotonic() < stop and (data := next(files, None)) is not None:
            pages.append(see(data))
    return {"pages": [replace(page, number=n).to_json() for n, page in enumerate(pages, 1)]}


def _answer(task: str, lines: Iterator[bytes]) -> dict[str, Any]:
    options, files = json.loads(next(lines)), map(b64decode, lines)
    try:
        return _see(files) if task == "see" else _read(files, **options)
    except Refusal as refusal:
        return {"refused": str(refusal)}


if __name__ == "__main__":
    print(json.dumps(_answer(sys.argv[1], sys.stdin.buffer)))
