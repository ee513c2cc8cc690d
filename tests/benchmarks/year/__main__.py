"""Runs the simulated year, and prints its tables.

It fails if the watchdog finds anything, or the funder's workbook differs from her notebook.
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.benchmarks.year import assumptions as a
from tests.benchmarks.year import report, runs, worker


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.year", description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--arms", nargs="+", choices=runs.ARMS, default=list(runs.ARMS))
    parser.add_argument("--households", type=int, default=a.HOUSEHOLDS)
    parser.add_argument("--days", type=int, default=a.DAYS)
    parser.add_argument("--minutes", type=int, nargs="+", default=[a.DAILY_MINUTES, 10])
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--keep", type=Path, help="a folder of results: a run in it is not redone")
    options = parser.parse_args()
    wanted = [
        (options.keep, arm, seed, options.households, options.days, minutes)
        for arm in reversed(options.arms)  # the slowest first
        for minutes in options.minutes
        for seed in options.seeds
    ]
    # A process for each run, since each needs an empty database.
    with ProcessPoolExecutor(options.jobs, max_tasks_per_child=1) as pool:
        results = [x.result() for x in [pool.submit(worker.run, *each) for each in wanted]]
    if "spreadsheet" in options.arms:
        results += [runs.held_to(x) for x in results if x["arm"] in runs.WITH_CASEBOARD]
    for minutes in options.minutes:
        print(f"# With {minutes} minutes a day")
        print(*report.lines(x for x in results if x["minutes"] == minutes), sep="\n")
    differences = any(x["funder"]["differences"] for x in results if "funder" in x)
    raise SystemExit(differences or any(x.get("faults") for x in results))


if __name__ == "__main__":
    main()
