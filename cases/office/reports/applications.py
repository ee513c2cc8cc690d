"""First applications, which keep nothing and lose nothing, so no renewal's report counts them."""

from collections import Counter

from cases.models import Renewal
from cases.office.reports import counting, reading
from cases.office.reports.counting import Event
from cases.office.reports.tables import Scope, Table, month, month_label
from cases.rules.names import PROGRAMS

DECIDED = {
    Renewal.Outcome.APPROVED.value: "Approved",
    Renewal.Outcome.NOT_APPROVED.value: "Not approved",
    Renewal.Outcome.WITHDRAWN.value: "Withdrawn",
}
_COLUMNS = {"filed": "Filed", **DECIDED}


def applications(scope: Scope) -> Table:
    events = [(x.day, x.program, x.outcome) for x in reading.events(scope) if _counts(x)]
    counts = Counter((month(day), program, what) for day, program, what in events)
    totals = Counter(what for *_, what in events)
    return Table(
        title="New applications",
        method=(
            "First applications, by the month they were filed, and by the month their outcome was "
            "recorded. One that is closed without a denial is withdrawn, filed or not. The other "
            "reports count none of them as a renewal or a loss."
        ),
        headline=f"{totals['filed']:,} filed, {totals[Renewal.Outcome.APPROVED]:,} approved",
        headings=("Month", "Program", *_COLUMNS.values()),
        rows=[
            (key, PROGRAMS[program], *(counts[key, program, what] for what in _COLUMNS))
            for key, program in sorted({found[:2] for found in counts})
        ],
        series=tuple(PROGRAMS.values()),
        bars={
            month_label(key): [counts[key, program, "filed"] for program in PROGRAMS]
            for key in scope.months
        },
    )


def _counts(event: Event) -> bool:
    if event.kind == counting.APPLICATION:
        return event.about == counting.FIRST_APPLICATION
    return event.outcome in DECIDED
