"""Measures `caseboard estimate` against households whose results are known.

    python tests/benchmarks/estimates.py FILE... [--differences]

Each file is a JSON list. A row has an `input` in the command's shape and the expected `snap`. It
may have `people`, each with `medicaid`, `chip`, `wic` and `medicaid_category`.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

OUTSIDE_THE_TABLES = ("SSI_RECIPIENT", "SENIOR_OR_DISABLED", "MEDICALLY_NEEDY")


def estimates(rows):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "households.json")
        path.write_text(json.dumps([row["input"] for row in rows]), "utf-8")
        manage = Path(__file__).parents[2] / "manage.py"
        command = [sys.executable, manage, "estimate", path, "--json"]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def comparisons(row, found):
    """Each measure that this household counts towards, and whether the two agree."""
    yield "SNAP within $1", abs(found["snap"] - row["snap"]) <= 1
    yield "SNAP to the dollar", found["snap"] == row["snap"]
    for theirs, ours in zip(row.get("people", ()), found["people"], strict=False):
        yield "WIC, everyone", ours["wic"] == theirs["wic"]
        if theirs["wic"] or ours["wic"]:
            yield "WIC, where either says yes", ours["wic"] == theirs["wic"]
        if theirs["medicaid_category"] in OUTSIDE_THE_TABLES:
            continue
        yield "Medicaid or CHIP, an answer is given", ours["medicaid"] is not None
        if ours["medicaid"] is not None:
            expected = theirs["medicaid"] or theirs["chip"]
            yield "Medicaid or CHIP, the answer agrees", ours["medicaid"] == expected


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--differences", action="store_true", help="print each row that differs")
    options = parser.parse_args()
    for path in options.files:
        rows = json.loads(path.read_bytes())
        agreed, tried = Counter(), Counter()
        print(path.name)
        for number, (row, found) in enumerate(zip(rows, estimates(rows), strict=True), 1):
            results = list(comparisons(row, found))
            tried.update(measure for measure, _ in results)
            agreed.update(measure for measure, agrees in results if agrees)
            failed = {measure for measure, agrees in results if not agrees}
            failed -= {"SNAP to the dollar", "Medicaid or CHIP, an answer is given"}
            if options.differences and failed:
                ours = {key: found[key] for key in ("snap", "steps", "people")}
                print(f"  Row {number}: {sorted(failed)}\n    {row}\n    {ours}")
        for measure, count in tried.items():
            share = agreed[measure] / count
            print(f"  {measure:<40}{agreed[measure]:>5} of {count:<5} {share:.1%}")


if __name__ == "__main__":
    main()
