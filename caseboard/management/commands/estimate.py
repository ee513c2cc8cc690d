from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandParser

from caseboard.management.base import CaseboardCommand, read_file
from cases.imports import estimate_file
from cases.imports.estimate_file import Given
from cases.rules import pack
from cases.rules.estimates.estimate import Estimate, estimate
from cases.rules.money import dollars

ANSWERS = {True: "yes", False: "no", None: "cannot tell", "": "no"}


class Command(CaseboardCommand):
    help = "Estimates SNAP, and screens for other programs, for a JSON list of households."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--json", action="store_true")

    def run(self, **options: Any) -> None:
        households = estimate_file.read(read_file(options["file"], estimate_file.MOST_BYTES))
        results = ((given, estimate(given.home, pack.load(given.state))) for given in households)
        if options["json"]:
            self.print_json([_as_json(*result) for result in results])
            return
        for number, (given, found) in enumerate(results, 1):
            self.stdout.write("\n".join(_as_text(number, given, found)) + "\n\n")
        if not households:
            self.stdout.write("The file lists no households.")


def _as_json(given: Given, found: Estimate) -> dict[str, object]:
    snap = found.snap
    steps = {
        line.key: int(line.amount) if line.amount % 1 == 0 else float(line.amount)
        for line in snap.lines
    }
    # A script that reads only `assumed` must still learn that a $0 or a figure is not this year's.
    unsound = snap.out_of_date if snap.lines else (snap.reason,)
    return {
        "snap": snap.benefit,
        "expedited": snap.expedited,
        "liheap": found.liheap,
        "steps": {**steps, "reason": snap.reason, "cautions": [*snap.cautions, *found.cautions]},
        "assumed": [*given.assumed, *snap.assumed, *found.assumed, *unsound],
        "people": [
            {"medicaid": x.medicaid, "wic": x.wic, "time_limit": x.time_limit} for x in found.people
        ],
    }


def _as_text(number: int, given: Given, found: Estimate) -> Iterator[str]:
    snap, rules = found.snap, pack.load(given.state)
    yield f"Household {number}: {given.state or 'federal rules'}, {given.home.on}"
    yield f"{rules.program_name('snap')}: {dollars(snap.benefit)}. {snap.reason}"
    for line in snap.lines:
        label = line.label.upper() if line.total else line.label
        source = f" [{line.source}]" if line.source else ""
        yield f"  {label:<30}{dollars(line.amount):>9}  {line.how}{source}".rstrip()
    yield f"Expedited: {_said(snap.expedited)}"
    yield f"{rules.program_name('liheap')}: {_said(found.liheap)}"
    yield f"School meals: {_said(found.school_meals)}"
    for at, (member, x) in enumerate(zip(given.home.people, found.people, strict=True), 1):
        yield (
            f"Person {at}, aged {member.age}: Medicaid or CHIP {_said(x.medicaid)}; "
            f"WIC {_said(x.wic)}; Medicare Savings {_said(x.medicare_savings)}; "
            f"time limit {_said(x.time_limit)}"
        )
    yield from (
        f"Assumed: {sentence}" for sentence in (*given.assumed, *snap.assumed, *found.assumed)
    )
    yield from (f"Caution: {sentence}" for sentence in (*snap.cautions, *found.cautions))


def _said(answer: bool | str | None) -> str:
    return ANSWERS.get(answer, str(answer))
