"""How many values the reader gets right, leaves blank and gets wrong, for each kind of paper.

    python -m tests.benchmarks.reading FOLDER [--photos SEED]

FOLDER holds labels.json: [{"file": "stub.pdf", "expect": {"kind": "pay_stub", "gross": "1.00"}}].
"""

import argparse
import io
import json
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[2]))

from cases.lib.refusal import Refusal
from cases.papers.reading.reader import DATE_KEYS, page_image, read
from tests.cases.papers.reading.photos import phone_photo


def verdicts(expected, got):
    """A date that the labels lack counts as wrong; other unlabelled values are not judged."""
    for key in {**expected, **got}:
        if key not in expected:
            if key in DATE_KEYS:
                yield key, "wrong"
        elif got.get(key) is None:
            yield key, "blank"
        else:
            want = sorted(expected[key]) if key == "proofs" else expected[key]
            yield key, "right" if got[key] == want else "wrong"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--photos", metavar="SEED", help="read each first page as a phone photo")
    options = parser.parse_args()
    entries = json.loads((options.folder / "labels.json").read_text(encoding="utf-8"))
    tally = defaultdict(Counter)
    started = time.perf_counter()
    for entry in entries:
        name, expected = entry["file"], entry["expect"]
        data = (options.folder / name).read_bytes()
        try:
            if options.photos:
                page = Image.open(io.BytesIO(page_image(data, 1, 0)))
                data = phone_photo(page, options.photos + name)
            reading = read(data, name)
            got = reading.plain()
            if reading.ocr_missing:
                print(f"{name}: needs the ocr extra")
        except Refusal as refusal:
            print(refusal)
            got = {}
        for key, verdict in verdicts(expected, got):
            tally[expected["kind"]][verdict] += 1
            if verdict != "right":
                print(f"{name}: {key} {verdict}: {got.get(key)}, labelled {expected.get(key)}")
    print(f"\n{'kind':16}{'right':>13}{'blank':>13}{'wrong':>13}")
    for kind, counts in [*sorted(tally.items()), ("all", sum(tally.values(), Counter()))]:
        shares = (
            f"{counts[v]:5} {counts[v] / counts.total():7.1%}" for v in ("right", "blank", "wrong")
        )
        print(f"{kind:16}{''.join(shares)}")
    print(f"{len(entries)} files, {(time.perf_counter() - started) / len(entries):.1f} s each")


if __name__ == "__main__":
    main()
