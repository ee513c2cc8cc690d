"""Injects seeded faults into a running office, and checks what is left. See docs/faults.md."""

import argparse
import json
import signal
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.faults.rig import rigged

MOST = 1000  # more would not fit in one office day


def show(result):
    print(f"The disk was {result['disk']}.")
    for name, (injected, landed) in result["faults"].items():
        print(f"{name:42}{landed:5} landed of {injected}")
    for name, number in result["counts"].items():
        print(f"{name:42}{number:5}")
    for name, found in result["problems"].items():
        print(f"{name:42}{len(found):5}", *found, sep="\n  ")


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.faults", description=__doc__)
    parser.add_argument("setup", choices=["embedded", "scaled"])
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tries", type=int, default=1, help="for a fault that misses its work")
    parser.add_argument("--outage", type=float, default=20, help="the longest, in seconds")
    parser.add_argument("--no-mount", action="store_true", help="a file size limit, not a tmpfs")
    parser.add_argument("--logs", type=Path, help="a new folder to keep the processes' logs in")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not 0 < options.faults <= MOST:
        parser.error(f"--faults must be from 1 to {MOST}")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it always cleans up

    with tempfile.TemporaryDirectory() as scratch:
        logs = options.logs or Path(scratch) / "logs"
        logs.mkdir(parents=True)
        scaled = options.setup == "scaled"
        with rigged(scaled, logs, not options.no_mount, options.outage) as rig:
            from tests.benchmarks.faults import trial  # its models need the office's settings

            result = trial.run(rig, options.faults, options.seed, options.tries)
    if options.json:
        print(json.dumps(result))
    else:
        show(result)
    return any(result["problems"].values())


if __name__ == "__main__":
    sys.exit(main())
