"""One arm of the comparison, for one seed."""

from collections import Counter
from time import process_time

from tests.benchmarks.year.assumptions import DAILY_MINUTES
from tests.benchmarks.year.office import Office
from tests.benchmarks.year.spreadsheet import Spreadsheet
from tests.benchmarks.year.timesheet import Timesheet
from tests.benchmarks.year.world.households import Home

ARMS = {
    "none": "No help",
    "spreadsheet": "Spreadsheet",
    "texting": "Caseboard, texting",
    "no-texting": "Caseboard, no texting",
}
WITH_CASEBOARD = ("texting", "no-texting")


def run(arm, seed, households, days, minutes=DAILY_MINUTES, allowance=None):
    """The arms with Caseboard need Django, and an empty database."""
    began, time = process_time(), Timesheet(allowance, minutes)
    homes = [Home(number, seed) for number in range(households)]
    if arm in WITH_CASEBOARD:
        from tests.benchmarks.year.board.office import WithCaseboard

        office = WithCaseboard(homes, time, texting=arm == "texting")
    else:
        office = {"none": Office, "spreadsheet": Spreadsheet}[arm](homes, time)
    office.run(days)
    lost = [{day for x in home.benefits for day in x.lost} for home in homes]
    gaps = Counter(cause for home in homes for x in home.benefits for cause in x.gaps)
    return {
        "arm": arm,
        "seed": seed,
        "size": [households, days],
        "minutes": minutes,
        "households": sum(map(bool, lost)),
        "days": sum(map(len, lost)),
        "gaps": gaps,
        "mornings": time.mornings,
        "full": len(time.full),
        "seconds": round(process_time() - began),
        **time.counts,
        **office.figures(),
    }


def held_to(result):
    """The spreadsheet, given only the hours that this run used."""
    allowance = sum(result["mornings"]) / len(result["mornings"])
    held = run("spreadsheet", result["seed"], *result["size"], result["minutes"], allowance)
    return held | {"arm": f"held to {result['arm']}"}
