"""What the configured model adds to the rules, on the blanks and doubts of labelled papers.

    CASEBOARD_MODEL=openai:NAME CASEBOARD_MODEL_URL=URL \\
        python -m tests.benchmarks.model_reading FOLDER... [--rules CHECKOUT]

Each FOLDER holds a labels.json, as for `tests.benchmarks.reading`.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from cases.lib.readings import Reading
from cases.papers.reading.choices import DATE_KEYS, on_page, open_keys
from tests.benchmarks.configured_model import use_configured_model

ROWS = (
    "blank, on the paper: picked rightly",
    "blank, on the paper: picked wrongly",
    "blank, on the paper: left blank",
    "true blank: spoiled",
    "true blank: left blank",
    "doubt, rules right: disputed",
    "doubt, rules right: left",
    "doubt, rules wrong: corrected",
    "doubt, rules wrong: another wrong pick",
    "doubt, rules wrong: left",
    "wrong picks later than the truth",
    "first button is right, rules alone",
    "first button is right, with the model",
)


READ = """import json, sys
from cases.papers.reading.reader import read
print(json.dumps(read(sys.stdin.buffer.read(), "paper").to_json()))"""


def read_by(checkout, path):
    done = subprocess.run(
        [sys.executable, "-c", READ],
        input=path.read_bytes(),
        capture_output=True,
        cwd=checkout,
        check=True,
    )
    return Reading.from_json(json.loads(done.stdout.splitlines()[-1]))


def truths(entry):
    """A date that the labels lack is not on the paper. Nothing else unlabelled is judged."""
    absent = dict.fromkeys(key for key in DATE_KEYS if key != "coverage_starts")
    return absent | entry.get("approval", {}) | entry["expect"]


def verdict(own, pick, truth):
    if own and own == truth:
        return "doubt, rules right: " + ("disputed" if pick else "left")
    if own:
        right = "corrected" if pick == truth else "another wrong pick"
        return "doubt, rules wrong: " + (right if pick else "left")
    if truth:
        right = "picked rightly" if pick == truth else "picked wrongly"
        return "blank, on the paper: " + (right if pick else "left blank")
    return "true blank: " + ("spoiled" if pick else "left blank")


def measure(entry, reading):
    """The rows that this paper counts towards."""
    from nightdesk.agent import reader

    alone, truth = reading.plain(), truths(entry)
    buttons = {key: [x.found.value for x in on_page(reading, key)] for key in open_keys(reading)}
    yield "papers"
    if reader.assist(reading):
        yield "papers sent"
    for caution in reading.warnings:
        if caution.code == "model_failed":
            yield caution.message
    helped = reading.plain()
    for key in sorted(buttons.keys() & truth.keys()):
        own, likely = alone.get(key), alone.get(f"likely_{key}")
        pick = None if likely else helped.get(f"likely_{key}")
        row = verdict(own, pick, truth[key])
        print(f"{entry['file']}: {key}: {row}: {pick}, labelled {truth[key]}", flush=True)
        yield row
        if pick and truth[key] and key in DATE_KEYS and pick > truth[key]:
            yield "wrong picks later than the truth"
        if truth[key] and not own:
            first = likely or next(iter(buttons[key]), None)
            if first == truth[key]:
                yield "first button is right, rules alone"
            if (pick or first) == truth[key]:
                yield "first button is right, with the model"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument(
        "--rules", type=Path, default=Path(__file__).parents[2], help="another version's checkout"
    )
    parser.add_argument("--seconds", type=float, default=900, help="the limit for one paper")
    options = parser.parse_args()
    use_configured_model(options.seconds)
    tally, started = Counter(dict.fromkeys(ROWS, 0)), time.perf_counter()
    for folder in options.folders:
        for entry in json.loads((folder / "labels.json").read_text(encoding="utf-8")):
            tally.update(measure(entry, read_by(options.rules, folder / entry["file"])))
    print()
    for row, count in tally.items():
        print(f"{count:4}  {row}")
    print(f"{time.perf_counter() - started:.0f} s")


if __name__ == "__main__":
    main()
