"""Counts the suggestions for agencies' forms against labels, and fills each form to be looked at.

python -m tests.benchmarks.forms FOLDER_OF_FORMS [FOLDER_FOR_FILLED_COPIES]
"""

import os
import sys
from collections import Counter
from dataclasses import replace
from datetime import date
from pathlib import Path

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "caseboard.settings")
django.setup()

from cases.packets import acroform  # noqa: E402
from cases.packets.agency_forms import (  # noqa: E402
    contents,
    extra_page,
    filling,
    prefill,
    suggestions,
)
from tests.benchmarks.form_labels import FORMS  # noqa: E402

SCORES = ("found", "suggested", "wrong")
COLUMNS = ("boxes", "answered", "labelled", *SCORES, *(f"{x} without names" for x in SCORES))


def correct(suggested, labels):
    return {name for name, x in suggested.items() if x in labels.get(name, "").split("|")}


def unnamed(box, number):
    name = f"Text{number}"
    return replace(
        box, name=name, label=name if box.label == box.name and not box.is_tick else box.label
    )


def measure(path, program, labels, out):
    blank = path.read_bytes()
    boxes = acroform.list_fields(blank)
    known = {box.name: box for box in boxes}
    mapping = {name: label.split("|")[0] for name, label in labels.items()}
    for name, stored in mapping.items():
        assert contents.for_box(stored, known[name]), f"cannot map {name}"
    home = prefill.sample_home(program, date(2027, 1, 12))
    filled = filling.fill(boxes, mapping, home)
    answered = {name for name, value in filled.values.items() if value not in ("", acroform.OFF)}
    suggested = suggestions.for_form(boxes)
    right = correct(suggested, labels)
    for name in suggested.keys() - right:
        print(f"  wrong: {name}: {suggested[name]}, not {labels.get(name, 'blank')}")
    for name in answered - right - suggested.keys():
        print(f"  missed: {name}: {labels[name]}")
    if out:
        extra = extra_page.render(path.stem, filled, home) if filled.needs_extra_page else b""
        (out / path.name).write_bytes(acroform.fill(blank, filled.values, boxes, extra))
    # Many forms' boxes have no telling names, and only the print to go by.
    nameless = suggestions.for_form([unnamed(box, n) for n, box in enumerate(boxes)])
    by_print = {boxes[int(name.removeprefix("Text"))].name: x for name, x in nameless.items()}
    also_right = correct(by_print, labels)
    for name in by_print.keys() - also_right:
        print(f"  wrong without names: {name}: {by_print[name]}")
    counts = (
        *(boxes, answered, labels),
        *(answered & right, suggested, suggested.keys() - right),
        *(answered & also_right, by_print, by_print.keys() - also_right),
    )
    return Counter(dict(zip(COLUMNS, map(len, counts), strict=True)))


def main(folder, out=None):
    total = Counter()
    for name, (program, labels) in FORMS.items():
        print(name)
        counts = measure(next(Path(folder).rglob(name)), program, labels, out and Path(out))
        print(" ", {column: counts[column] for column in COLUMNS})
        total += counts
    print("In all:", {column: total[column] for column in COLUMNS})
    print(f"Found {total['found'] / total['answered']:.0%} of the answered boxes.")
    print(f"{total['wrong'] / total['suggested']:.1%} of the suggestions are wrong.")


if __name__ == "__main__":
    main(*sys.argv[1:])
