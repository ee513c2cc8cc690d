"""Homes to measure in, the probes that run inside them, and a row of the table."""

import json
import sys
from itertools import count
from pathlib import Path

from tests.office import Office

HEADINGS = "| Measure | Ratio | Of | Target |\n|---|---|---|---|"
_homes = count()


def empty(folder, **env):
    env |= {"AWS_EC2_METADATA_DISABLED": "true", "CASEBOARD_BACKUPS_KEPT": "0"}
    return Office(Path(folder) / f"home-{next(_homes)}", **env)


def office(folder, *caseload, **env):
    made = empty(folder, **env)
    probe(made, "fill", *caseload)
    return made


def probe(inside, *arguments, of="speed"):
    prober = Office(inside.home, (sys.executable, "-m", f"tests.benchmarks.{of}.probes"))
    prober.env = inside.env
    return json.loads(prober.run(*arguments))


def row(measure, top, bottom, target, unit="ms", scale=1000):
    sides = f"{top * scale:,.1f} / {bottom * scale:,.1f} {unit}"
    print(f"| {measure} | {top / bottom:.3g}× | {sides} | {target} |", flush=True)
