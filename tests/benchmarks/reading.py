"""How many values the reader gets right, leaves blank and gets wrong, for each kind of paper.

    python -m tests.benchmarks.reading FOLDER [--photos SEED] [--text-as pdf|wrapped]

FOLDER holds labels.json: [{"file": "stub.pdf", "expect": {"kind": "pay_stub", "gross": "1.00"}}].
A letter may also have "about", its purpose, and "approval": {"coverage_starts", "benefit"}.
Those are counted apart from the main figure.
"""

import argparse
import io
import json
import re
import sys
import textwrap
import time
from collections import Counter, defaultdict
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[2]))

from cases.lib.readings import Reading
from cases.lib.refusal import Refusal
from cases.papers.reading.reader import DATE_KEYS, page_image, read
from cases.papers.text_files import as_pdf
from tests.cases.papers.reading.photos import phone_photo

APPROVAL_KEYS = ("coverage_starts", "benefit")
VERDICTS = ("right", "blank", "wrong")


def wrapped(data):
    lines = (
        textwrap.fill(line, 72, subsequent_indent=re.match(" *", line)[0], break_on_hyphens=False)
        for line in data.decode().splitlines()
    )
    return "\n".join(lines).encode()


TEXT_AS = {"text": lambda data: data, "pdf": lambda data: as_pdf(data)[0], "wrapped": wrapped}


def verdicts(expected, got, unasked):
    """A value among `unasked` that the labels lack is wrong; others are not judged."""
    for key in {**expected, **got}:
        if key not in expected:
            if key in unasked and got[key] is not None:
                yield key, "wrong"
        elif got.get(key) is None:
            yield key, "blank"
        else:
            want = sorted(expected[key]) if key == "proofs" else expected[key]
            yield key, "right" if got[key] == want else "wrong"


def judged(entry, reading):
    """Each value's row in the report, key and verdict, with what was read and what is labelled."""
    got = reading.plain()
    got["about"] = "work" if reading.notice_kind == "time_limit" else reading.notice_kind
    rows = [(entry["expect"]["kind"], entry["expect"], set(DATE_KEYS) - set(APPROVAL_KEYS))]
    if "about" in entry:
        rows.append(("purpose", {"about": entry["about"]}, ()))
    if "approval" in entry:
        given = {key: value for key, value in entry["approval"].items() if value}
        rows.append(("start, benefit", given, APPROVAL_KEYS))
    for row, expected, unasked in rows:
        for key, verdict in verdicts(expected, got, unasked):
            yield row, key, verdict, got.get(key), expected.get(key)


def report(readings):
    tally, dates = defaultdict(Counter), Counter()
    for entry, reading in readings:
        for row, key, verdict, got, labelled in judged(entry, reading):
            tally[row][verdict] += 1
            if verdict != "right":
                print(f"{entry['file']}: {key} {verdict}: {got}, labelled {labelled}")
            if verdict == "wrong" and key in DATE_KEYS:
                dates["none" if not labelled else "later" if got > labelled else "earlier"] += 1
    apart = [(row, tally.pop(row)) for row in ("purpose", "start, benefit") if row in tally]
    print(f"\n{'kind':16}{'right':>13}{'blank':>13}{'wrong':>13}")
    for row, counts in [*sorted(tally.items()), ("all", sum(tally.values(), Counter())), *apart]:
        shares = (f"{counts[v]:5} {counts[v] / counts.total():7.1%}" for v in VERDICTS)
        print(f"{row:16}{''.join(shares)}")
    print(
        f"Wrong dates: {dates['later']} later than the truth, {dates['earlier']} earlier, "
        f"{dates['none']} where the paper gives none"
    )


def read_file(path, options):
    data = path.read_bytes()
    try:
        if path.suffix == ".txt":
            data = TEXT_AS[options.text_as](data)
        if options.photos:
            page = Image.open(io.BytesIO(page_image(data, 1, 0)))
            data = phone_photo(page, options.photos + path.name)
        reading = read(data, path.name)
    except Refusal as refusal:
        print(refusal)
        return Reading()
    if reading.ocr_missing:
        print(f"{path.name}: needs the ocr extra")
    return reading


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--photos", metavar="SEED", help="read each first page as a phone photo")
    parser.add_argument(
        "--text-as",
        choices=TEXT_AS,
        default="text",
        help="read a text file as the PDF that the mail pile stores, or wrapped at 72 columns",
    )
    options = parser.parse_args()
    entries = json.loads((options.folder / "labels.json").read_text(encoding="utf-8"))
    started = time.perf_counter()
    report((entry, read_file(options.folder / entry["file"], options)) for entry in entries)
    print(f"{len(entries)} files, {(time.perf_counter() - started) / len(entries):.1f} s each")


if __name__ == "__main__":
    main()
