"""The results as tables. Each cell has one figure for each seed."""

from collections import Counter
from statistics import median, quantiles

from tests.benchmarks.year import runs

TITLES = runs.ARMS | {
    "held to texting": "Spreadsheet, in the hours of Caseboard with texting",
    "held to no-texting": "Spreadsheet, in the hours of Caseboard without",
}


def _total(key):
    return lambda x: sum(x[key].values())


def _a_renewal(count):
    return lambda x: f"{count(x) / max(x['renewals'], 1):.1f}"


OF_EVERY_ARM = {
    "Households that lost a day": lambda x: x["households"],
    "Days lost": lambda x: x["days"],
    "Median morning, minutes": lambda x: f"{median(x['mornings']) / 60:.1f}",
    "90th percentile": lambda x: f"{quantiles(x['mornings'], n=10)[-1] / 60:.0f}",
    "Hours in the year": lambda x: f"{sum(x['mornings']) / 3600:.0f}",
    "Mornings that left work": lambda x: x["full"],
}
OF_CASEBOARD = {
    "Renewals completed": lambda x: x["renewals"],
    "Clicks on each": _a_renewal(lambda x: x["answers"]),
    "With logging its calls and letters": _a_renewal(lambda x: x["answers"] + x["logging"]),
    "All the year's clicks, for each": _a_renewal(_total("click")),
    "Calls": _total("call"),
    "Papers": _total("paper"),
    "Texts": _total("texts"),
}
SPENT_ON = {
    "gaps": "Gaps in benefits, by the step that was missed",
    "click": "Clicks",
    "call": "Calls",
    "rang": "Calls to households",
    "paper": "Papers",
    "texts": "Texts",
}
COUNTED = {
    "replies": "Replies and taps",
    "misread": "Letters whose kind she corrected",
    "too late": "Cases left with an end date that is too late",
    "seconds": "Seconds of processor time",
}


def _table(by_arm, columns):
    yield f"| | {' | '.join(columns)} |"
    yield "|---" * (len(columns) + 1) + "|"
    for arm, results in by_arm.items():
        cells = (", ".join(str(figure(x)) for x in results) for figure in columns.values())
        yield f"| {TITLES[arm]} | {' | '.join(cells)} |"
    yield ""


def _breakdown(arm, results):
    yield f"## {TITLES[arm]}, the mean of {len(results)}"
    for key, title in SPENT_ON.items():
        if total := sum((Counter(x.get(key)) for x in results), Counter()):
            yield f"{title}:"
            yield from (f"{n / len(results):7.0f}  {why}" for why, n in total.most_common())
    for key, title in COUNTED.items():
        if key in results[0]:
            yield f"{title}: {', '.join(str(x[key]) for x in results)}"
    for key in ("refused", "faults"):
        yield from (f"{key}, seed {x['seed']}: {line}" for x in results for line in x.get(key, ()))
    yield ""


def _funder(arm, results):
    """The workbook's figure, then the notebook's."""
    found = [x["funder"] for x in results]
    yield f"## {TITLES[arm]}: the funder's workbook against her notebook"
    for name in sorted({name for x in found for name in (*x["workbook"], *x["notebook"])}):
        pairs = (f"{x['workbook'].get(name, 0):4} / {x['notebook'].get(name, 0):<4}" for x in found)
        yield f"{'  '.join(pairs)}  {name}"
    for result, x in zip(results, found, strict=True):
        agree = f"{x['cells'] - len(x['differences'])} of {x['cells']}"
        yield f"Seed {result['seed']}: {agree} totals by program, month, county and worker agree"
        yield from x["differences"]
    yield ""


def lines(results):
    results = sorted(results, key=lambda x: x["seed"])
    by_arm = {arm: own for arm in TITLES if (own := [x for x in results if x["arm"] == arm])}
    yield f"Seeds {', '.join(map(str, sorted({x['seed'] for x in results})))}\n"
    yield from _table(by_arm, OF_EVERY_ARM)
    yield from _table({x: by_arm[x] for x in runs.WITH_CASEBOARD if x in by_arm}, OF_CASEBOARD)
    for arm in (x for x in by_arm if x in runs.ARMS):
        yield from _breakdown(arm, by_arm[arm])
        if all("funder" in x for x in by_arm[arm]):
            yield from _funder(arm, by_arm[arm])
